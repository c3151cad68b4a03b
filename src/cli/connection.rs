//! The way to the service that the flags describe: a server's address, or this process.

use std::path::PathBuf;
use std::time::Duration;

use http::Uri;
use tonic::transport::ClientTlsConfig;

use super::failure::{Failure, root_cause};
use super::options::Remote;
use super::output::note;
use crate::catalog::Catalog;
use crate::client::{Client, Resume};
use crate::server::{PemFile, client_tls, read_tokens};
use crate::service::Limits;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn in_process(catalog: Catalog, options: &Remote) -> Result<Client, Failure> {
    if options.tls_ca.is_some() || options.tls_cert.is_some() || options.token_file.is_some() {
        return Err(Failure::error("the TLS and token options need --server"));
    }
    let mut limits = Limits::defaults();
    limits.max_puzzle_steps = options.max_puzzle_steps.unwrap_or(limits.max_puzzle_steps);
    limits.max_memory_bytes = options.max_memory_bytes.unwrap_or(limits.max_memory_bytes);
    configure(Client::of_catalog(catalog, limits), options)
}

pub(super) async fn remote(server: &str, options: &Remote) -> Result<Client, Failure> {
    let fail =
        |cause: &dyn std::fmt::Display| Failure::Error(format!("--server {server}: {cause}"));
    let has_tls_options = options.tls_ca.is_some() || options.tls_cert.is_some();
    let url = match (server.contains("://"), has_tls_options) {
        (true, _) => server.to_owned(),
        (false, true) => format!("https://{server}"),
        (false, false) => format!("http://{server}"),
    };
    let url: Uri = url.parse().map_err(|error| fail(&error))?;
    let endpoint = Client::endpoint(url.clone());
    let endpoint = match url.scheme_str() {
        Some("https") => endpoint.tls_config(tls(options)?).map_err(|e| fail(&root_cause(&e)))?,
        Some("http") if has_tls_options => return Err(fail(&"the TLS options need https://")),
        Some("http") => endpoint,
        _ => return Err(fail(&"must start with http:// or https://")),
    };
    let channel = endpoint.connect().await;
    let channel = channel.map_err(|e| fail(&format!("cannot connect: {}", root_cause(&e))))?;
    configure(Client::new(channel), options)
}

fn configure(mut client: Client, options: &Remote) -> Result<Client, Failure> {
    if let Some(path) = &options.token_file {
        let tokens = read_tokens(path).map_err(Failure::error)?;
        client = client.token(&tokens[0]).map_err(Failure::error)?;
    }
    let client = if options.compress { client.gzip() } else { client };
    Ok(client.timeout(options.timeout).retries(options.retries).on_retry(|status, resume| {
        let cause = Failure::cause_of(status);
        match resume {
            Resume::Offset(offset) => {
                note(format_args!("warning: {cause}; resuming at offset {offset}"))
            }
            Resume::After(_) => {
                note(format_args!("warning: {cause}; resuming after the last ladder"))
            }
            _ => note(format_args!("warning: {cause}; trying again")),
        }
    }))
}

fn tls(options: &Remote) -> Result<ClientTlsConfig, Failure> {
    let read = |flag, path: &Option<PathBuf>| {
        path.as_ref().map(|path| PemFile::read(flag, path)).transpose().map_err(Failure::error)
    };
    let own = read("--tls-cert", &options.tls_cert)?.zip(read("--tls-key", &options.tls_key)?);
    let tls = client_tls(read("--tls-ca", &options.tls_ca)?, own).map_err(Failure::error)?;
    Ok(tls.timeout(HANDSHAKE_TIMEOUT))
}
