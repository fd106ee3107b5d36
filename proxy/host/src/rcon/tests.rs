//! The service against a socket that each test answers by hand.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use vestibule_api::{RconCommand, RconReply, RconStatus, rcon};

use super::*;

struct Game(TcpStream);

impl Game {
    async fn accept(listener: &TcpListener) -> Self {
        let mut game = Self(listener.accept().await.unwrap().0);
        let (id, password) = game.read().await;
        assert_eq!(password, "sesame");
        game.write(id, "").await;
        game.show_storage("{}").await;
        let (id, _) = game.read().await;
        game.write(id, "Unknown or incomplete command").await;
        game
    }

    async fn show_storage(&mut self, contents: &str) {
        let (id, query) = self.read().await;
        let storage = query.strip_prefix("data get storage ").unwrap();
        self.write(id, &format!("Storage {storage} has the following contents: {contents}")).await;
    }

    async fn answer_any(&mut self, start: &str, reply: &str) {
        let (id, command) = self.read().await;
        assert!(command.starts_with(start), "{command}");
        self.write(id, reply).await;
    }

    /// As the game does it: one read, which must be one whole request.
    async fn read(&mut self) -> (i32, String) {
        let mut bytes = [0; 1460];
        let size = self.0.read(&mut bytes).await.unwrap();
        let number = |at: usize| i32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        assert_eq!(number(0) as usize, size - 4);
        (number(4), String::from_utf8(bytes[12..size - 2].to_vec()).unwrap())
    }

    async fn write(&mut self, id: i32, text: &str) {
        let head = [text.len() as i32 + 10, id, 0].map(i32::to_le_bytes).concat();
        self.0.write_all(&[&head, text.as_bytes(), &[0, 0]].concat()).await.unwrap();
    }

    async fn answer(&mut self, expected: &str, reply: &str) -> i32 {
        let (id, command) = self.read().await;
        assert_eq!(command, expected);
        self.write(id, reply).await;
        id
    }
}

async fn start() -> (Rcon, TcpListener) {
    start_with_timeout(limits::RCON_REPLY).await
}

async fn start_with_timeout(reply_timeout: Duration) -> (Rcon, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string().parse().unwrap();
    (
        Rcon::with_timeout(RconLogin { address, password: "sesame".to_owned() }, reply_timeout),
        listener,
    )
}

fn run(rcon: &Rcon, command: RconCommand) -> oneshot::Receiver<RconReply> {
    let (sender, reply) = oneshot::channel();
    rcon.send(RconRequest::new(command, |reply| drop(sender.send(reply))));
    reply
}

#[tokio::test]
async fn commands_go_one_at_a_time_and_in_order() {
    let (rcon, listener) = start().await;
    let (first, second) = (run(&rcon, rcon!("seed")), run(&rcon, rcon!("list")));
    let mut game = Game::accept(&listener).await;
    game.answer("seed", "7").await;
    game.answer("list", "").await;
    assert_eq!(first.await.unwrap().unwrap(), "7");
    assert_eq!(second.await.unwrap().unwrap(), "");
}

#[tokio::test]
async fn one_players_many_commands_do_not_all_go_before_anothers() {
    let (rcon, listener) = start().await;
    for (player, command) in [(1, rcon!("a")), (1, rcon!("b")), (1, rcon!("c")), (2, rcon!("x"))] {
        let mut request = RconRequest::new(command, drop);
        request.asker = uuid::Uuid::from_u128(player);
        rcon.send(request);
    }
    let mut game = Game::accept(&listener).await;
    for expected in ["a", "x", "b", "c"] {
        game.answer(expected, "").await;
    }
}

#[tokio::test]
async fn a_split_reply_is_joined_even_if_its_last_part_is_full() {
    let (rcon, listener) = start().await;
    let mut game = Game::accept(&listener).await;
    let full = "ñ".repeat(4096);
    for rest in [vec![], vec![full.as_str()], vec![full.as_str(), "end"]] {
        let reply = run(&rcon, rcon!("help"));
        let id = game.answer("help", &full).await;
        for part in &rest {
            game.write(id, part).await;
        }
        game.answer("", "Unknown request c8").await;
        assert_eq!(reply.await.unwrap().unwrap(), full.clone() + &rest.concat());
    }
}

#[tokio::test]
async fn a_command_that_was_cut_off_is_unknown_and_is_not_sent_again() {
    let (rcon, listener) = start().await;
    let (sent, behind) = (run(&rcon, rcon!("first")), run(&rcon, rcon!("second")));
    Game::accept(&listener).await.read().await;
    assert_eq!(sent.await.unwrap(), Err(RconError::Unknown));
    assert_eq!(behind.await.unwrap(), Err(RconError::NotSent));

    let mut game = Game::accept(&listener).await;
    let later = run(&rcon, rcon!("third"));
    game.answer("third", "done").await;
    assert_eq!(later.await.unwrap().unwrap(), "done");
}

#[tokio::test]
async fn closing_leaves_unknown_only_the_command_that_was_sent() {
    let (rcon, listener) = start().await;
    let (sent, behind) = (run(&rcon, rcon!("first")), run(&rcon, rcon!("second")));
    let mut game = Game::accept(&listener).await;
    game.read().await;
    rcon.close();
    assert_eq!(sent.await.unwrap(), Err(RconError::Unknown));
    assert_eq!(behind.await.unwrap(), Err(RconError::NotSent));
    assert_eq!(run(&rcon, rcon!("third")).await.unwrap(), Err(RconError::NotSent));
}

#[tokio::test]
async fn a_reply_that_never_comes_has_a_deadline() {
    let (rcon, listener) = start_with_timeout(Duration::from_millis(1)).await;
    let reply = run(&rcon, rcon!("save-all"));
    let mut game = Game::accept(&listener).await;
    game.read().await;
    assert_eq!(reply.await.unwrap(), Err(RconError::Unknown));
}

#[tokio::test]
async fn a_receipt_is_read_until_the_reply_is_ours_and_is_unknown_if_it_never_is() {
    let (rcon, listener) = start().await;
    let mut game = Game::accept(&listener).await;
    for (spoiled, expected) in [
        (limits::RCON_READS - 1, Ok(RconStatus::Succeeded(3))),
        (limits::RCON_READS, Err(RconError::Unknown)),
    ] {
        let (sender, report) = oneshot::channel();
        rcon.send(RconRequest::checked(rcon!("clear Ana"), |report| drop(sender.send(report))));
        game.answer_any("execute store", "Removed 64 item(s) from player Bea").await;
        for _ in 0..spoiled {
            game.answer_any("data get storage", "Saved the game").await;
        }
        if expected.is_ok() {
            game.show_storage("{r: {ok: 1b, n: 3}}").await;
        }
        assert_eq!(report.await.unwrap().map(|report| report.status), expected);
        game.answer_any("data remove storage", "").await;
    }
}

#[tokio::test]
async fn a_full_queue_refuses_at_once() {
    let (rcon, _listener) = start().await;
    let mut replies: Vec<_> = (0..=limits::RCON_QUEUE).map(|_| run(&rcon, rcon!("x"))).collect();
    assert_eq!(replies.pop().unwrap().try_recv(), Ok(Err(RconError::NotSent)));
    assert!(replies.pop().unwrap().try_recv().is_err());
}
