//! TLS for the listener, checked before anything is served.

use std::path::Path;
use std::sync::Arc;

use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};

use super::config::Config;
use super::error::Cause;

pub(super) fn configure(config: &Config) -> Result<Option<ServerConfig>, Cause> {
    let (Some(cert), Some(key)) = (&config.tls_cert, &config.tls_key) else {
        return Ok(None);
    };
    let chain = certificates("--tls-cert", cert)?;
    let bad_key = |cause: &dyn std::fmt::Display| Cause::file("--tls-key", key, cause);
    let private = PrivateKeyDer::from_pem_slice(&read_pem("--tls-key", key, "PRIVATE KEY")?)
        .map_err(|_| bad_key(&"the private key is damaged or has a passphrase"))?;

    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let provider = Arc::new(ring::default_provider());
    let clients = match &config.tls_client_ca {
        None => WebPkiClientVerifier::no_client_auth(),
        Some(path) => {
            let bad = |cause: &dyn std::fmt::Display| Cause::file("--tls-client-ca", path, cause);
            let mut roots = RootCertStore::empty();
            for authority in certificates("--tls-client-ca", path)? {
                roots.add(authority).map_err(|error| bad(&error))?;
            }
            let builder =
                WebPkiClientVerifier::builder_with_provider(roots.into(), Arc::clone(&provider));
            builder.build().map_err(|error| bad(&error))?
        }
    };
    let mut tls = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .and_then(|builder| {
            builder.with_client_cert_verifier(clients).with_single_cert(chain, private)
        })
        .map_err(|error| bad_key(&format!("cannot be used with --tls-cert: {error}")))?;
    tls.alpn_protocols = vec![b"h2".into()];
    tls.alpn_protocols.extend((!config.no_web).then(|| b"http/1.1".into()));
    Ok(Some(tls))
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
