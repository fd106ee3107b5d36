//! Checking the database's certificate as far as `sslmode` asks.

use std::error::Error;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{
    CertificateDer, PrivateKeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};
use tokio_postgres_rustls::MakeRustlsConnect;
use webpki::RawPublicKeyEntity;
use x509_cert::Certificate;
use x509_cert::der::{Decode, Encode};

use crate::StoreError;
use crate::error::Result;

#[derive(Clone)]
pub(super) struct TlsSettings {
    /// With none, the connection is encrypted but open to a man in the middle.
    pub(super) authorities: Option<Authorities>,
    pub(super) checks_name: bool,
    /// The files of our own certificate and its key.
    pub(super) identity: Option<(PathBuf, PathBuf)>,
}

/// Who may have signed the database's certificate.
#[derive(Clone)]
pub(super) enum Authorities {
    File(PathBuf),
    /// Those that this machine trusts.
    System,
    /// Those, and the public ones that browsers trust.
    Any,
}

impl TlsSettings {
    pub(super) fn connector(&self) -> Result<MakeRustlsConnect> {
        let roots = self.authorities.as_ref().map(Authorities::load).transpose()?;
        #[expect(deprecated, reason = "ring is in the build already, for the session server")]
        let provider = Arc::new(crypto::ring::default_provider());
        let algorithms = provider.signature_verification_algorithms;
        let verifier = Verifier { roots, checks_name: self.checks_name, algorithms };
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| StoreError::Database(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            None => config.with_no_client_auth(),
            Some((file, key)) => {
                let chain = read_certificates("sslcert", file)?;
                let key =
                    PrivateKeyDer::from_pem_file(key).map_err(|it| fault("sslkey", key, it))?;
                config.with_client_auth_cert(chain, key).map_err(|it| {
                    fault("sslcert", file, format!("{it}; it must be of version 3, and fit sslkey"))
                })?
            }
        };
        // `sslnegotiation=direct` needs it, and servers before version 17 ignore it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

impl Authorities {
    fn load(&self) -> Result<RootCertStore> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(match self {
            Self::File(file) => read_certificates("sslrootcert", file)?,
            Self::System | Self::Any => rustls_native_certs::load_native_certs().certs,
        });
        if let Self::Any = self {
            roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
        }
        let none = "sslrootcert gives no authority that can be used; name a PEM file that has \
            one, or for `system` install the package ca-certificates";
        if roots.is_empty() { Err(StoreError::Database(none.to_owned())) } else { Ok(roots) }
    }
}

fn read_certificates(option: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
    let certificates: Vec<_> = certificates.map_err(|it| fault(option, file, it))?;
    match certificates.is_empty() {
        true => Err(fault(option, file, "it holds no certificate in PEM form")),
        false => Ok(certificates),
    }
}

fn fault(option: &str, file: &Path, cause: impl Display) -> StoreError {
    StoreError::Database(format!("{option} {}: {cause}", file.display()))
}

/// What to change, if `error` is a failed handshake. OpenSSL, and so `psql`, accepts more.
pub(super) fn advice(error: &(dyn Error + 'static)) -> Option<&'static str> {
    use CertificateError::{NotValidForName, NotValidForNameContext, Other, UnknownIssuer};
    Some(match error.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref::<rustls::Error>()? {
        rustls::Error::InvalidCertificate(UnknownIssuer) => {
            "Set sslrootcert to the PEM file of the authority that signed the database's certificate."
        }
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            "The host must be in the certificate's subjectAltName; its common name does not count. \
            Connect by such a name, issue it again with subjectAltName=DNS:<host>, or use \
            sslmode=verify-ca."
        }
        rustls::Error::InvalidCertificate(Other(_)) => {
            "A certificate of version 1, or one that is an authority too, cannot be verified. Issue \
            it again with the extensions basicConstraints=CA:false and subjectAltName=DNS:<host>, \
            or use sslmode=require and no sslrootcert."
        }
        _ => {
            "The database needs TLS 1.2 or later, and a current certificate that is signed with \
            SHA-2, for a key of RSA (2,048 bits or more), P-256, P-384 or Ed25519. On a network \
            that you trust, sslmode=disable needs none."
        }
    })
}

#[derive(Debug)]
struct Verifier {
    roots: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

type Verdict<T> = Result<T, rustls::Error>;

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Verdict<ServerCertVerified> {
        if let Some(roots) = &self.roots {
            let (certificate, all) =
                (ParsedCertificate::try_from(certificate)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&certificate, roots, chain, now, all)?;
            if self.checks_name {
                verify_server_name(&certificate, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        let key = public_key(certificate)?;
        let key = RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        let schemes = self.algorithms.mapping.iter().filter(|(it, _)| *it == signature.scheme);
        let mut algorithms = schemes.flat_map(|(_, algorithms)| *algorithms);
        match algorithms.any(|it| key.verify_signature(*it, message, signature.signature()).is_ok())
        {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        let key = public_key(certificate)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// rustls reads the key only from a certificate of version 3, and `openssl x509 -req` makes 1.
fn public_key(certificate: &CertificateDer<'_>) -> Verdict<SubjectPublicKeyInfoDer<'static>> {
    let parsed = Certificate::from_der(certificate);
    let key = parsed.and_then(|it| it.tbs_certificate.subject_public_key_info.to_der());
    Ok(key.map_err(|_| CertificateError::BadEncoding)?.into())
}
