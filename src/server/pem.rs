//! Certificates and keys in PEM files. Each fault is laid on the file that has it.

use std::path::{Path, PathBuf};

use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::sign::CertifiedKey;
use tokio_rustls::rustls::{Error as TlsError, InconsistentKeys};
use x509_cert::der::{AnyRef, Decode};

use super::error::Cause;

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
pub(super) fn cryptography() -> CryptoProvider {
    ring::default_provider()
}

pub(crate) struct PemFile {
    /// The flag or variable that names the file.
    option: String,
    path: PathBuf,
    text: String,
}

impl PemFile {
    pub(crate) fn read(option: &str, path: &Path) -> Result<Self, Cause> {
        let bytes = std::fs::read(path).map_err(|error| Cause::file(option, path, error))?;
        // A chain that was joined from several files can have a byte-order mark before each.
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\u{feff}', "");
        Ok(Self { option: option.into(), path: path.into(), text })
    }

    pub(super) fn fault(&self, cause: impl ToString) -> Cause {
        Cause::file(&self.option, &self.path, cause)
    }

    /// At least one, and each of them whole.
    pub(super) fn certificates(&self) -> Result<Vec<CertificateDer<'static>>, Cause> {
        let damaged = |which: &str| self.fault(format!("{which} is damaged, or lacks some lines"));
        let mut all = Vec::new();
        for (section, number) in CertificateDer::pem_slice_iter(self.text.as_bytes()).zip(1..) {
            // DER begins with its own length, so this notices a lost line.
            let whole = section.ok().filter(|der| AnyRef::from_der(der).is_ok());
            all.push(whole.ok_or_else(|| damaged(&format!("certificate {number}")))?);
        }
        // The parser passes over a certificate that has lost its first line.
        if self.text.matches("-----END CERTIFICATE-----").count() > all.len() {
            return Err(damaged("a certificate"));
        }
        if all.is_empty() {
            return Err(self.fault("holds no certificate in PEM form"));
        }
        Ok(all)
    }

    fn private_key(&self) -> Result<PrivateKeyDer<'static>, Cause> {
        PrivateKeyDer::from_pem_slice(self.text.as_bytes()).map_err(|_| {
            self.fault(if self.text.contains("ENCRYPTED") {
                "the private key has a passphrase; `openssl pkey` writes a copy that has none"
            } else if self.text.contains("PRIVATE KEY-----") {
                "the private key is damaged"
            } else {
                "holds no private key in PEM form"
            })
        })
    }
}

/// A chain of certificates, with the private key of its first.
pub(super) fn identity(chain: &PemFile, key: &PemFile) -> Result<CertifiedKey, Cause> {
    let certificates = chain.certificates()?;
    let signer = cryptography().key_provider.load_private_key(key.private_key()?);
    let signer = signer.map_err(|_| {
        key.fault("the private key is damaged, or is not RSA, P-256, P-384 or Ed25519")
    })?;
    let from = |first: usize| CertifiedKey::new(certificates[first..].into(), signer.clone());
    match from(0).keys_match() {
        Ok(()) | Err(TlsError::InconsistentKeys(InconsistentKeys::Unknown)) => Ok(from(0)),
        Err(_) if (1..certificates.len()).any(|later| from(later).keys_match().is_ok()) => {
            Err(chain.fault("the chain is out of order: the key's own certificate must be first"))
        }
        Err(TlsError::InconsistentKeys(_)) => {
            Err(key.fault(format!("is not the key of {} {:?}", chain.option, chain.path)))
        }
        Err(error) => Err(chain.fault(format!("certificate 1 cannot be used: {error}"))),
    }
}

/// TLS for a client that trusts `authority`, or else the system's, and shows `own`: a chain and its
/// key.
#[cfg(any(feature = "cli", feature = "traces"))]
pub(crate) fn client_tls(
    authority: Option<PemFile>,
    own: Option<(PemFile, PemFile)>,
) -> Result<tonic::transport::ClientTlsConfig, Cause> {
    use tonic::transport::{Certificate, ClientTlsConfig, Identity};

    let mut tls = ClientTlsConfig::new();
    tls = match authority {
        Some(file) => {
            file.certificates()?;
            tls.ca_certificate(Certificate::from_pem(file.text))
        }
        None => tls.with_native_roots(),
    };
    if let Some((chain, key)) = own {
        identity(&chain, &key)?;
        tls = tls.identity(Identity::from_pem(chain.text, key.text));
    }
    Ok(tls)
}
