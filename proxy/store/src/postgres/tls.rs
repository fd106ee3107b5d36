//! Checking the database's certificate as far as `sslmode` asks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::StoreError;
use crate::engine::Result;

#[derive(Clone)]
pub(super) enum Trust {
    /// Encrypted, but open to a man in the middle.
    Anyone,
    /// By an authority in this file, or else by a public one.
    Signed { roots: Option<PathBuf>, checks_name: bool },
}

impl Trust {
    pub(super) fn connector(&self) -> Result<MakeRustlsConnect> {
        let (roots, checks_name) = match self {
            Self::Anyone => (None, false),
            Self::Signed { roots: Some(file), checks_name } => (Some(read(file)?), *checks_name),
            Self::Signed { roots: None, checks_name } => {
                (Some(webpki_roots::TLS_SERVER_ROOTS.iter().cloned().collect()), *checks_name)
            }
        };
        #[expect(deprecated, reason = "ring is in the build already, for the session server")]
        let provider = Arc::new(crypto::ring::default_provider());
        let algorithms = provider.signature_verification_algorithms;
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| StoreError::Database(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier { roots, checks_name, algorithms }))
            .with_no_client_auth();
        Ok(MakeRustlsConnect::new(config))
    }
}

fn read(file: &Path) -> Result<RootCertStore> {
    let fault = |cause| StoreError::Database(format!("sslrootcert {}: {cause}", file.display()));
    let certificates = CertificateDer::pem_file_iter(file).map_err(|it| fault(it.to_string()))?;
    let mut roots = RootCertStore::empty();
    match roots.add_parsable_certificates(certificates.map_while(|it| it.ok())) {
        (0, _) => Err(fault("it holds no certificate in PEM form".to_owned())),
        _ => Ok(roots),
    }
}

#[derive(Debug)]
struct Verifier {
    roots: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

type Verdict<T> = std::result::Result<T, rustls::Error>;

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
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
