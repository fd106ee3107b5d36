//! AES-128 in CFB8 mode: one AES block for each byte.

use std::cmp::Reverse;

#[cfg(target_arch = "x86_64")]
use super::aes_ni;
use super::portable;

/// What one direction of a connection is encrypted with.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("StreamKey(..)")]
pub struct StreamKey {
    pub(super) key: [u8; 16],
    pub(super) iv: [u8; 16],
}

/// A secret that is both key and IV.
impl From<[u8; 16]> for StreamKey {
    fn from(secret: [u8; 16]) -> Self {
        Self { key: secret, iv: secret }
    }
}

/// Encrypts one direction of a connection.
pub struct Encryptor(Engine);

/// Decrypts one direction of a connection.
pub struct Decryptor(Engine);

enum Engine {
    #[cfg(target_arch = "x86_64")]
    AesNi(aes_ni::Cfb8),
    Portable(Box<portable::Cfb8>),
}

impl Encryptor {
    /// Starts the stream.
    pub fn new(secret: &StreamKey) -> Self {
        Self(Engine::fastest(secret))
    }

    /// Encrypts the next bytes of the stream in place.
    pub fn encrypt(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            #[cfg(target_arch = "x86_64")]
            Engine::AesNi(stream) => stream.encrypt(bytes),
            Engine::Portable(stream) => stream.encrypt(bytes),
        }
    }

    /// Encrypts the next bytes of several streams in place. With AES-NI, eight take little longer
    /// than the longest of them alone.
    pub fn encrypt_together(mut streams: Vec<(&mut Self, &mut [u8])>) {
        // A long stream that began last would end alone.
        streams.sort_unstable_by_key(|(_, bytes)| Reverse(bytes.len()));
        #[cfg(target_arch = "x86_64")]
        aes_ni::encrypt_together(streams.iter_mut().filter_map(|(Self(engine), bytes)| {
            let Engine::AesNi(stream) = engine else { return None };
            Some((stream, std::mem::take(bytes)))
        }));
        for (encryptor, bytes) in streams.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
            encryptor.encrypt(bytes);
        }
    }
}

impl Decryptor {
    /// Starts the stream.
    pub fn new(secret: &StreamKey) -> Self {
        Self(Engine::fastest(secret))
    }

    /// Decrypts the next bytes of the stream in place.
    pub fn decrypt(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            #[cfg(target_arch = "x86_64")]
            Engine::AesNi(stream) => stream.decrypt(bytes),
            Engine::Portable(stream) => stream.decrypt(bytes),
        }
    }
}

impl Engine {
    fn fastest(secret: &StreamKey) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(stream) = aes_ni::Cfb8::new(&secret.key, &secret.iv) {
            return Self::AesNi(stream);
        }
        Self::portable(secret)
    }

    fn portable(secret: &StreamKey) -> Self {
        Self::Portable(Box::new(portable::Cfb8::new(&secret.key, &secret.iv)))
    }
}

#[cfg(test)]
mod tests {
    use aes::cipher::{AsyncStreamCipher, KeyIvInit};
    use proptest::{collection::vec, prelude::*};

    use super::*;

    #[derive(Debug)]
    struct Stream {
        secret: StreamKey,
        plain: Vec<u8>,
        is_portable: bool,
    }

    impl Stream {
        fn any() -> impl Strategy<Value = Self> {
            (any::<[[u8; 16]; 2]>(), vec(any::<u8>(), 0..200), prop::bool::weighted(0.2)).prop_map(
                |([key, iv], plain, is_portable)| Self {
                    secret: StreamKey { key, iv },
                    plain,
                    is_portable,
                },
            )
        }

        fn engine(&self) -> Engine {
            if self.is_portable {
                Engine::portable(&self.secret)
            } else {
                Engine::fastest(&self.secret)
            }
        }

        fn by_rust_crypto(&self) -> Vec<u8> {
            let (StreamKey { key, iv }, mut bytes) = (&self.secret, self.plain.clone());
            cfb8::Encryptor::<aes::Aes128Enc>::new(key.into(), iv.into()).encrypt(&mut bytes);
            bytes
        }
    }

    #[test]
    fn matches_openssl() {
        let mut bytes = *b"a proxy with plugins";
        Encryptor::new(&StreamKey::from(*b"0123456789abcdef")).encrypt(&mut bytes);
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, "1362044c34c558978d51f633b8cc308dc81f8cc3");
    }

    proptest! {
        #[test]
        fn one_stream_matches_rust_crypto_whatever_the_split(
            stream in Stream::any(),
            (sent, received) in (1..150usize, 1..150usize),
        ) {
            let (mut encryptor, mut decryptor) = (Encryptor(stream.engine()), Decryptor(stream.engine()));
            let mut bytes = stream.plain.clone();
            bytes.chunks_mut(sent).for_each(|piece| encryptor.encrypt(piece));
            prop_assert_eq!(&bytes, &stream.by_rust_crypto());
            bytes.chunks_mut(received).for_each(|piece| decryptor.decrypt(piece));
            prop_assert_eq!(bytes, stream.plain);
        }

        #[test]
        fn interleaved_streams_match_rust_crypto(streams in vec(Stream::any(), 0..20), step in 1..250usize) {
            let mut encryptors: Vec<_> = streams.iter().map(|it| Encryptor(it.engine())).collect();
            let mut texts: Vec<_> = streams.iter().map(|it| it.plain.clone()).collect();
            let mut pieces: Vec<_> = texts.iter_mut().map(|text| text.chunks_mut(step)).collect();
            for _ in (0..200).step_by(step) {
                let next = pieces.iter_mut().map(|pieces| pieces.next().unwrap_or_default());
                Encryptor::encrypt_together(encryptors.iter_mut().zip(next).collect());
            }
            prop_assert_eq!(texts, streams.iter().map(Stream::by_rust_crypto).collect::<Vec<_>>());
        }
    }
}
