//! AES-128 in CFB8 mode, with the shared secret as both key and IV: one AES block for each byte.

use aes::cipher::{BlockEncrypt, BlockEncryptMut, KeyInit, KeyIvInit, inout::InOutBuf};
use aes::{Aes128Enc, Block};

use super::SharedSecret;

const BLOCK: usize = 16;
const BATCH: usize = 64;

/// Encrypts one direction of a connection.
pub struct Encryptor(cfb8::Encryptor<Aes128Enc>);

impl Encryptor {
    /// Starts the stream.
    pub fn new(secret: &SharedSecret) -> Self {
        Self(cfb8::Encryptor::new(&secret.0.into(), &secret.0.into()))
    }

    /// Encrypts the next bytes of the stream in place.
    pub fn encrypt(&mut self, bytes: &mut [u8]) {
        let (one_byte_blocks, _) = InOutBuf::from(bytes).into_chunks();
        self.0.encrypt_blocks_inout_mut(one_byte_blocks);
    }
}

/// Decrypts one direction of a connection.
///
/// A byte's key depends only on the 16 bytes of ciphertext before it, all known in advance. So the
/// blocks go through AES in batches that the processor pipelines, which the `cfb8` crate's do not.
pub struct Decryptor {
    aes: Aes128Enc,
    /// The last block of ciphertext, then room for a batch.
    window: [u8; BLOCK + BATCH],
}

impl Decryptor {
    /// Starts the stream.
    pub fn new(secret: &SharedSecret) -> Self {
        let mut window = [0; BLOCK + BATCH];
        window[..BLOCK].copy_from_slice(&secret.0);
        Self { aes: Aes128Enc::new(&secret.0.into()), window }
    }

    /// Decrypts the next bytes of the stream in place.
    pub fn decrypt(&mut self, bytes: &mut [u8]) {
        let mut keys = [Block::default(); BATCH];
        for batch in bytes.chunks_mut(BATCH) {
            let length = batch.len();
            let keys = &mut keys[..length];
            self.window[BLOCK..][..length].copy_from_slice(batch);
            for (key, preceding) in keys.iter_mut().zip(self.window.windows(BLOCK)) {
                key.copy_from_slice(preceding);
            }
            self.aes.encrypt_blocks(keys);
            for (byte, key) in batch.iter_mut().zip(keys) {
                *byte ^= key[0];
            }
            self.window.copy_within(length..length + BLOCK, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    #[test]
    fn matches_openssl() {
        let mut bytes = *b"a proxy with plugins";
        Encryptor::new(&SharedSecret(*b"0123456789abcdef")).encrypt(&mut bytes);
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, "1362044c34c558978d51f633b8cc308dc81f8cc3");
    }

    proptest! {
        #[test]
        fn decrypts_whatever_the_split(
            secret: [u8; 16],
            plain in vec(any::<u8>(), 0..300),
            (sent, received) in (1..150usize, 1..150usize),
        ) {
            let secret = SharedSecret(secret);
            let (mut encryptor, mut decryptor) = (Encryptor::new(&secret), Decryptor::new(&secret));
            let mut bytes = plain.clone();
            bytes.chunks_mut(sent).for_each(|piece| encryptor.encrypt(piece));
            bytes.chunks_mut(received).for_each(|piece| decryptor.decrypt(piece));
            prop_assert_eq!(bytes, plain);
        }
    }
}
