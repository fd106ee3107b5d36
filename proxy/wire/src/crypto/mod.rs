//! The login's key exchange, and the stream cipher that follows it.

#[cfg(target_arch = "x86_64")]
mod aes_ni;
mod cipher;
mod key;
mod portable;

pub use cipher::{Decryptor, Encryptor};
pub use key::{KeyError, ServerKey, SharedSecret, VerifyToken};
