use std::fmt;

use rsa::rand_core::{OsRng, RngCore};
use rsa::{Pkcs1v15Encrypt, RsaPrivateKey, pkcs8::EncodePublicKey};
use sha1::{Digest, Sha1};

use crate::EncryptionResponse;

/// The size that the game's servers use.
const KEY_BITS: usize = 1024;

/// The proxy's RSA key pair, made anew at each start.
pub struct ServerKey {
    private: RsaPrivateKey,
    public_der: Vec<u8>,
}

/// The random bytes that a client must send back under the server's key.
pub type VerifyToken = [u8; 4];

/// The AES key that a client chose.
#[derive(Clone, PartialEq, Eq)]
pub struct SharedSecret(pub(super) [u8; 16]);

/// A failure of the key exchange.
#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    /// No key pair could be made.
    #[error("cannot generate an RSA key: {0}")]
    Generate(#[from] rsa::Error),
    /// One error for every cause, so that a client learns nothing about the padding.
    #[error("the encryption response does not match the request")]
    BadResponse,
}

impl ServerKey {
    /// Makes a key pair, which takes tens of milliseconds.
    pub fn generate() -> Result<Self, KeyError> {
        let private = RsaPrivateKey::new(&mut OsRng, KEY_BITS)?;
        let der = private.to_public_key().to_public_key_der();
        let public_der = der.map_err(|error| rsa::Error::Pkcs8(error.into()))?.into_vec();
        Ok(Self { private, public_der })
    }

    /// A fresh token for one login.
    pub fn new_token() -> VerifyToken {
        OsRng.next_u32().to_be_bytes()
    }

    /// The public key as the client receives it.
    pub fn public_der(&self) -> &[u8] {
        &self.public_der
    }

    /// Checks that the client returned `token`, and recovers its secret. Takes about a millisecond.
    pub fn accept(
        &self,
        response: &EncryptionResponse,
        token: VerifyToken,
    ) -> Result<SharedSecret, KeyError> {
        let decrypt = |bytes| self.private.decrypt_blinded(&mut OsRng, Pkcs1v15Encrypt, bytes).ok();
        let (secret, returned) = (decrypt(&response.secret), decrypt(&response.token));
        secret
            .filter(|_| returned.is_some_and(|returned| returned == token))
            .and_then(|secret| secret.try_into().ok())
            .map(SharedSecret)
            .ok_or(KeyError::BadResponse)
    }

    /// The `serverId` to ask the session server about.
    pub fn server_id(&self, secret: &SharedSecret) -> String {
        signed_hex(
            Sha1::new().chain_update(secret.0).chain_update(&self.public_der).finalize().into(),
        )
    }
}

impl From<[u8; 16]> for SharedSecret {
    fn from(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(..)")
    }
}

/// Prints a digest as Java prints a two's-complement `BigInteger`.
fn signed_hex(mut digest: [u8; 20]) -> String {
    let negative = digest[0] >= 0x80;
    if negative {
        let mut carry = true;
        for byte in digest.iter_mut().rev() {
            (*byte, carry) = (!*byte).overflowing_add(carry.into());
        }
    }
    format!("{}{:x}", if negative { "-" } else { "" }, rsa::BigUint::from_bytes_be(&digest))
}

#[cfg(test)]
mod tests {
    use rsa::{RsaPublicKey, pkcs8::DecodePublicKey};

    use super::*;

    #[test]
    fn digests_print_as_in_java() {
        let hash = |name| signed_hex(Sha1::digest(name).into());
        assert_eq!(hash("Notch"), "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48");
        assert_eq!(hash("jeb_"), "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1");
        assert_eq!(hash("simon"), "88e16a1019277b15d58faf0541e11910eb756f6");
    }

    #[test]
    fn only_the_right_token_and_a_whole_secret_are_accepted() {
        let key = ServerKey::generate().unwrap();
        let public = RsaPublicKey::from_public_key_der(key.public_der()).unwrap();
        let seal = |bytes: &[u8]| public.encrypt(&mut OsRng, Pkcs1v15Encrypt, bytes).unwrap();
        let accept = |secret, token| key.accept(&EncryptionResponse { secret, token }, [1; 4]).ok();

        assert_eq!(accept(seal(&[7; 16]), seal(&[1; 4])), Some(SharedSecret([7; 16])));
        assert_eq!(accept(seal(&[7; 16]), seal(&[2; 4])), None);
        assert_eq!(accept(seal(&[7; 15]), seal(&[1; 4])), None);
        assert_eq!(accept(vec![0xff; 128], Vec::new()), None);
    }
}
