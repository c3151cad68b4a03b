//! `word-ladder health`.

use std::time::Duration;

use clap::Args;
use serde_json::json;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::cli::connection::Connection;
use crate::cli::failure::Failure;
use crate::cli::options::Remote;
use crate::cli::output::Output;

const LOCAL_SERVER: &str = "127.0.0.1:50051";
const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    remote: Remote,
}

/// Always asks a server: in-process, the answer could only be yes.
pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.remote.timeout.get_or_insert(HEALTH_TIMEOUT);
    let server = flags.remote.server.as_deref().unwrap_or(LOCAL_SERVER);
    let mut client = HealthClient::new(Connection::remote(server, &flags.remote).await?);
    let answer = client.check(HealthCheckRequest::default()).await?;
    let status = answer.into_inner().status();
    out.result(|| status.as_str_name(), || json!({"status": status.as_str_name()}))?;
    match status {
        ServingStatus::Serving => Ok(()),
        _ => Err(Failure::No("the server is not serving".into())),
    }
}
