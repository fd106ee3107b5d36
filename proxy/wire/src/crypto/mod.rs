//! The login's key exchange, and the stream cipher that follows it.

mod cipher;
mod key;

pub use cipher::{Decryptor, Encryptor};
pub use key::{KeyError, ServerKey, SharedSecret, VerifyToken};
