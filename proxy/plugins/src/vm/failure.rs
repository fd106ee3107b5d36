//! Words an error for a plugin's author: its file and line, its cause, and the calls that led there.

use mlua::{Error, Lua};
use vestibule_api::ConfigError;

use crate::package::FOLDER;
use crate::usage::one_line;

/// How many calls of a trace are shown, and looked through for a script.
const FRAMES: usize = 12;

pub(crate) struct Failure {
    pub(crate) description: String,
    pub(crate) is_over_limit: bool,
}

impl Failure {
    /// `trace` is what `debug.traceback` gives.
    pub(super) fn new(error: &Error, trace: &str, is_late: bool) -> Self {
        let is_out_of_memory = matches!(root(error), Error::MemoryError(_));
        let frames = trace.lines().filter(|line| line.starts_with(FOLDER)).take(FRAMES);
        let frames = Vec::from_iter(frames.map(one_line));
        let cause = match is_out_of_memory {
            true => "the plugin needs more memory than `memory-mib` gives it".to_owned(),
            false => one_line(&cause(error)),
        };
        let mut description = match frames.first().and_then(|it| it.split(" function").next()) {
            Some(place) if !cause.starts_with(FOLDER) => format!("{place}: {cause}"),
            _ => cause,
        };
        // A trace of one call would only repeat the place.
        if !matches!(&frames[..], [only] if description.starts_with(&format!("{only}: "))) {
            description.extend(frames.iter().map(|frame| format!("\n    at {frame}")));
        }
        Self { description, is_over_limit: is_late || is_out_of_memory }
    }

    /// As a fault at its own place, or in `file` if it has none.
    pub(crate) fn into_fault(self, file: &str) -> ConfigError {
        match self.description.split_once(": ") {
            Some((place, cause)) if place.starts_with(FOLDER) => ConfigError::new(place, cause),
            _ => ConfigError::new(file, self.description),
        }
    }
}

/// An error of the host's, with the place in the script that caused it, as Luau's own have.
pub(crate) fn located(lua: &Lua, error: Error) -> Error {
    match (&error, scripts_on_stack(lua).next()) {
        (Error::RuntimeError(cause), Some((file, line))) if !cause.starts_with(FOLDER) => {
            Error::runtime(format!("{file}:{line}: {cause}"))
        }
        _ => error,
    }
}

/// The file and line of each call that is under way in a plugin's script, the innermost first.
pub(super) fn scripts_on_stack(lua: &Lua) -> impl Iterator<Item = (String, usize)> {
    let frames = (0..FRAMES).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            let file = frame.source().source?.strip_prefix('=')?.to_owned();
            file.starts_with(FOLDER).then_some((file, frame.current_line()?))
        })
    });
    frames.flatten()
}

fn root(error: &Error) -> &Error {
    if let Error::CallbackError { cause, .. } = error { root(cause) } else { error }
}

fn cause(error: &Error) -> String {
    match root(error) {
        Error::RuntimeError(message) => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}
