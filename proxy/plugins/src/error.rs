//! The errors that scripts are given.

use std::fmt::Display;

pub(crate) type Result<T, E = mlua::Error> = std::result::Result<T, E>;

/// An error that is the script's fault.
pub(crate) fn fault(cause: impl Display) -> mlua::Error {
    mlua::Error::runtime(cause)
}
