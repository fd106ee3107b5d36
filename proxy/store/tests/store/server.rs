//! A throw-away PostgreSQL. It stops by itself when this process ends.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/support/postgres.sh");

pub(crate) struct Server {
    pub(crate) port: u16,
    pub(crate) folder: PathBuf,
    pipes: Mutex<(ChildStdin, BufReader<ChildStdout>)>,
}

/// `None` where PostgreSQL is not installed, and the test must be skipped.
pub(crate) fn server() -> Option<&'static Server> {
    static SERVER: LazyLock<Option<Server>> = LazyLock::new(Server::start);
    SERVER.as_ref()
}

impl Server {
    #[expect(clippy::zombie_processes, reason = "it ends when we do")]
    fn start() -> Option<Self> {
        if !Command::new(SCRIPT).status().is_ok_and(|status| status.success()) {
            assert!(std::env::var_os("VESTIBULE_REQUIRE_POSTGRES").is_none(), "no PostgreSQL");
            writeln!(std::io::stderr(), "SKIPPED: the tests that need PostgreSQL").unwrap();
            return None;
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut script = Command::new(SCRIPT);
        script.arg(port.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = script.spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let folder = read_line(&mut output).into();
        Some(Self { port, folder, pipes: Mutex::new((child.stdin.take().unwrap(), output)) })
    }

    pub(crate) fn sql(&self, database: &str, sql: &str) -> String {
        let (input, output) = &mut *self.pipes.lock().unwrap();
        writeln!(input, "{database} {}", sql.replace('\n', " ")).unwrap();
        let answer = read_line(output);
        assert!(!answer.contains("ERROR"), "{sql}: {answer}");
        answer
    }
}

fn read_line(output: &mut impl BufRead) -> String {
    let mut line = String::new();
    assert_ne!(output.read_line(&mut line).unwrap(), 0, "PostgreSQL did not start");
    line.trim().to_owned()
}
