//! The console of a proxy that has no terminal: a socket that only its own user can reach.
//! A connection carries one command, and then its reply: `done` or `refused`, and its lines.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};
use tokio::time::timeout;
use vestibule_host::Folder;

use super::{Console, Reply};
use crate::limits;

const DONE: &str = "done";
const REFUSED: &str = "refused";

/// Gives a command to the proxy that is running in `folder`. `None` if there is none.
pub fn ask_running_proxy(folder: &Folder, line: &str) -> io::Result<Option<Reply>> {
    let mut socket = match std::os::unix::net::UnixStream::connect(path(folder)) {
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) =>
        {
            return Ok(None);
        }
        socket => socket?,
    };
    writeln!(socket, "{}", line.replace('\n', " "))?;
    let mut answer = String::new();
    socket.read_to_string(&mut answer)?;
    let mut lines = answer.lines().map(str::to_owned);
    let outcome = lines.next().ok_or_else(|| io::Error::other("the proxy gave no answer"))?;
    Ok(Some(Reply { is_refusal: outcome != DONE, lines: lines.collect() }))
}

/// Answers on the socket from now on, until the proxy stops.
pub(crate) fn listen(console: Console) {
    match bind(path(&console.0.loader().folder)) {
        Ok(listener) => drop(tokio::spawn(serve(listener, console))),
        Err(error) => tracing::warn!(%error, "`vestibule console` cannot reach this proxy"),
    }
}

fn bind(path: PathBuf) -> io::Result<UnixListener> {
    // A socket is open to all from its making until its mode is set, so its folder guards it.
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    let _left_by_the_last_run = fs::remove_file(&path);
    UnixListener::bind(path)
}

async fn serve(listener: UnixListener, console: Console) {
    loop {
        match listener.accept().await {
            Ok((socket, _)) => drop(tokio::spawn(answer(socket, console.clone()))),
            Err(_) => tokio::time::sleep(limits::HANDSHAKE).await,
        }
    }
}

async fn answer(mut socket: UnixStream, console: Console) -> io::Result<()> {
    let mut line = String::new();
    let mut reader = BufReader::new((&mut socket).take(limits::CONSOLE_LINE));
    timeout(limits::HANDSHAKE, reader.read_line(&mut line)).await??;
    let Reply { lines, is_refusal } = match line.ends_with('\n') {
        true => console.run(&line).await,
        false => Reply { lines: vec!["That command is too long.".to_owned()], is_refusal: true },
    };
    let answer = format!("{}\n{}", if is_refusal { REFUSED } else { DONE }, lines.join("\n"));
    timeout(limits::HANDSHAKE, socket.write_all(answer.as_bytes())).await?
}

fn path(folder: &Folder) -> PathBuf {
    folder.data().join("console").join("socket")
}
