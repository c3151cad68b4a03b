//! TLS for the listener, checked before anything is served with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};
use x509_cert::Certificate;
use x509_cert::der::Decode;

use super::error::Cause;
use crate::options::Options;

/// The TLS setup for new connections. Each reload makes a new one with an empty session cache, so a
/// client whose authority was withdrawn cannot get in by resuming a session.
#[derive(Clone, Debug)]
pub(super) struct Tls {
    pub(super) config: Arc<ServerConfig>,
    pub(super) expiry: Option<SystemTime>,
    client_authorities: Arc<[CertificateDer<'static>]>,
}

impl Tls {
    /// True if every client that `earlier` let in is still welcome.
    pub(super) fn trusts_all_of(&self, earlier: &Self) -> bool {
        earlier.client_authorities.iter().all(|one| self.client_authorities.contains(one))
    }
}

#[derive(Clone, Debug)]
pub(super) struct TlsFiles {
    cert: PathBuf,
    key: PathBuf,
    client_ca: Option<PathBuf>,
    has_http1: bool,
}

impl TlsFiles {
    pub(super) fn of(options: &Options) -> Option<Self> {
        Some(Self {
            cert: options.tls_cert.clone()?,
            key: options.tls_key.clone()?,
            client_ca: options.tls_client_ca.clone(),
            has_http1: !options.no_web,
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = PathBuf> {
        [&self.cert, &self.key].into_iter().chain(&self.client_ca).cloned()
    }

    pub(super) fn read(&self) -> Result<Tls, Cause> {
        let chain = certificates("--tls-cert", &self.cert)?;
        let own = chain.first().and_then(|own| Certificate::from_der(own).ok());
        let expiry = own.map(|own| {
            SystemTime::UNIX_EPOCH + own.tbs_certificate().validity().not_after.to_unix_duration()
        });
        let bad_key = |cause: &dyn std::fmt::Display| Cause::file("--tls-key", &self.key, cause);
        let private =
            PrivateKeyDer::from_pem_slice(&read_pem("--tls-key", &self.key, "PRIVATE KEY")?)
                .map_err(|_| bad_key(&"the private key is damaged or has a passphrase"))?;

        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let provider = Arc::new(ring::default_provider());
        let (mut clients, mut authorities) = (WebPkiClientVerifier::no_client_auth(), Vec::new());
        if let Some(path) = &self.client_ca {
            let bad = |cause: &dyn std::fmt::Display| Cause::file("--tls-client-ca", path, cause);
            let mut roots = RootCertStore::empty();
            authorities = certificates("--tls-client-ca", path)?;
            for authority in &authorities {
                roots.add(authority.clone()).map_err(|error| bad(&error))?;
            }
            let builder =
                WebPkiClientVerifier::builder_with_provider(roots.into(), Arc::clone(&provider));
            clients = builder.build().map_err(|error| bad(&error))?;
        }
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|builder| {
                builder.with_client_cert_verifier(clients).with_single_cert(chain, private)
            })
            .map_err(|error| bad_key(&format!("cannot be used with --tls-cert: {error}")))?;
        config.alpn_protocols = vec![b"h2".into()];
        config.alpn_protocols.extend(self.has_http1.then(|| b"http/1.1".into()));
        Ok(Tls { config: config.into(), expiry, client_authorities: authorities.into() })
    }

    pub(super) fn check_expiry(&self, tls: &Tls) -> Result<(), Cause> {
        tls.expiry.filter(|&expiry| expiry < SystemTime::now()).map_or(Ok(()), |expiry| {
            let cause = format!("expired at {}", humantime::format_rfc3339_seconds(expiry));
            Err(Cause::file("--tls-cert", &self.cert, cause))
        })
    }
}

fn certificates(flag: &'static str, path: &Path) -> Result<Vec<CertificateDer<'static>>, Cause> {
    let pem = read_pem(flag, path, "CERTIFICATE")?;
    let parsed: Result<_, _> = CertificateDer::pem_slice_iter(&pem).collect();
    parsed.map_err(|_| Cause::file(flag, path, "a certificate is damaged"))
}

/// Reads a file that must hold a PEM section of the given kind.
pub(crate) fn read_pem(flag: &'static str, path: &Path, kind: &str) -> Result<Vec<u8>, Cause> {
    let pem = std::fs::read(path).map_err(|error| Cause::file(flag, path, error))?;
    if !String::from_utf8_lossy(&pem).contains(&format!("{kind}-----")) {
        let cause = format!("holds no {} in PEM form", kind.to_lowercase());
        return Err(Cause::file(flag, path, cause));
    }
    Ok(pem)
}
