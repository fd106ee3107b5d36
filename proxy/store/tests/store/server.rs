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

/// A test that needs it is `#[ignore]`d, and `tests/run` asks for those where it is installed.
pub(crate) fn server() -> &'static Server {
    static SERVER: LazyLock<Server> = LazyLock::new(Server::start);
    &SERVER
}

impl Server {
    #[expect(clippy::zombie_processes, reason = "it ends when we do")]
    fn start() -> Self {
        let is_installed = Command::new(SCRIPT).status().is_ok_and(|status| status.success());
        assert!(is_installed, "PostgreSQL is not installed");
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut script = Command::new(SCRIPT);
        script.arg(port.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = script.spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let folder = read_line(&mut output).into();
        Self { port, folder, pipes: Mutex::new((child.stdin.take().unwrap(), output)) }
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
