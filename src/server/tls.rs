//! TLS for the listener, checked before anything is served with it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::sign::SingleCertAndKey;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};
use x509_cert::Certificate;
use x509_cert::der::Decode;

use super::error::Cause;
use super::pem::{PemFile, cryptography, identity};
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
        let chain = PemFile::read("--tls-cert", &self.cert)?;
        let own = identity(&chain, &PemFile::read("--tls-key", &self.key)?)?;
        let expiry = Certificate::from_der(&own.cert[0]).ok().map(|own| {
            SystemTime::UNIX_EPOCH + own.tbs_certificate().validity().not_after.to_unix_duration()
        });

        let provider = Arc::new(cryptography());
        let (mut clients, mut authorities) = (WebPkiClientVerifier::no_client_auth(), Vec::new());
        if let Some(path) = &self.client_ca {
            let file = PemFile::read("--tls-client-ca", path)?;
            let mut roots = RootCertStore::empty();
            authorities = file.certificates()?;
            for authority in &authorities {
                roots.add(authority.clone()).map_err(|error| file.fault(error))?;
            }
            let builder =
                WebPkiClientVerifier::builder_with_provider(roots.into(), Arc::clone(&provider));
            clients = builder.build().map_err(|error| file.fault(error))?;
        }
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .expect("ring has ciphers for them")
            .with_client_cert_verifier(clients)
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(own)));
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
