//! TLS for the listener, checked before anything is served.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use tonic::transport::{Certificate, Identity, Server, ServerTlsConfig};

use super::{Config, Failure};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn secure(transport: Server, config: &Config) -> Result<Server, Failure> {
    let (Some(cert), Some(key)) = (&config.tls_cert, &config.tls_key) else {
        return Ok(transport);
    };
    let cert = read_pem("--tls-cert", cert, "CERTIFICATE")?;
    let key = read_pem("--tls-key", key, "PRIVATE KEY")?;
    let identity = Identity::from_pem(cert, key);
    let mut tls = ServerTlsConfig::new().identity(identity).timeout(HANDSHAKE_TIMEOUT);
    if let Some(authority) = &config.tls_client_ca {
        let authority = read_pem("--tls-client-ca", authority, "CERTIFICATE")?;
        tls = tls.client_ca_root(Certificate::from_pem(authority));
    }
    let failure = |error: tonic::transport::Error| error.source().unwrap_or(&error).to_string();
    (transport.tls_config(tls)).map_err(|error| Failure::Tls(failure(error)))
}

/// Reads a file that must hold a PEM section of the given kind.
pub(crate) fn read_pem(flag: &'static str, path: &Path, kind: &str) -> Result<Vec<u8>, Failure> {
    let pem = std::fs::read(path).map_err(|error| Failure::file(flag, path, error))?;
    if !String::from_utf8_lossy(&pem).contains(&format!("{kind}-----")) {
        let cause = format!("holds no {} in PEM form", kind.to_lowercase());
        return Err(Failure::file(flag, path, cause));
    }
    Ok(pem)
}
