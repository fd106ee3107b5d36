//! A running server holds a lock on its world's `session.lock`.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};

/// No server can start on the world while the result is kept. `None` if none ever has.
pub(super) fn take(world: &Path) -> anyhow::Result<Option<File>> {
    let path = world.join("session.lock");
    let file = match File::options().write(true).open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.with_context(|| format!("cannot open {}", path.display()))?,
    };
    let is_ours = try_lock(&file).with_context(|| format!("cannot lock {}", path.display()))?;
    ensure!(is_ours, "the server is running, since {} is locked; stop it first", path.display());
    Ok(Some(file))
}

/// Java locks with `fcntl`, which the standard library's `flock` does not see.
#[cfg(unix)]
fn try_lock(file: &File) -> std::io::Result<bool> {
    use nix::errno::Errno;
    use nix::fcntl::{FcntlArg, fcntl};
    match fcntl(file, FcntlArg::F_SETLK(&whole_file())) {
        Ok(_) => Ok(true),
        Err(Errno::EAGAIN | Errno::EACCES) => Ok(false),
        Err(error) => Err(error.into()),
    }
}

#[cfg(unix)]
fn whole_file() -> nix::libc::flock {
    use nix::libc::{F_WRLCK, SEEK_SET, flock};
    flock {
        l_type: F_WRLCK as _,
        l_whence: SEEK_SET as _,
        l_start: 0,
        l_len: 0,
        l_pid: 0,
        #[cfg(target_os = "freebsd")]
        l_sysid: 0,
    }
}

#[cfg(not(unix))]
fn try_lock(file: &File) -> std::io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(std::fs::TryLockError::WouldBlock) => Ok(false),
        Err(std::fs::TryLockError::Error(error)) => Err(error),
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use nix::fcntl::{FcntlArg, fcntl};

    use super::*;

    #[test]
    fn a_world_is_free_only_once_its_server_has_let_go() {
        let world = tempfile::tempdir().unwrap();
        let server = File::create(world.path().join("session.lock")).unwrap();
        // Unlike Java's own kind, this one also holds against its own process.
        fcntl(&server, FcntlArg::F_OFD_SETLK(&whole_file())).unwrap();
        assert!(take(world.path()).unwrap_err().to_string().contains("is running"));
        drop(server);
        assert!(take(world.path()).unwrap().is_some());
    }
}
