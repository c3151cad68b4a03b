//! `word-ladder health`.

use std::time::Duration;

use clap::Args;
use serde_json::json;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::cli::connection;
use crate::cli::failure::Failure;
use crate::cli::options::Remote;
use crate::cli::output::Output;
use crate::client::{Call, UnaryCall};

const LOCAL_SERVER: &str = "127.0.0.1:50051";
const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args, Debug)]
#[command(mut_arg("retries", |arg| arg.default_value("0")))]
pub(super) struct Flags {
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    remote: Remote,
}

impl UnaryCall for HealthCheckRequest {}

impl Call for HealthCheckRequest {
    type Response = HealthCheckResponse;
    const PATH: &str = "/grpc.health.v1.Health/Check";
    const IS_STANDARD: bool = true;
}

/// Always asks a server: in-process, the answer could only be yes.
pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.remote.timeout.get_or_insert(HEALTH_TIMEOUT);
    let server = flags.remote.server.as_deref().unwrap_or(LOCAL_SERVER);
    let client = connection::remote(server, &flags.remote).await?;
    let status = client.call(HealthCheckRequest::default()).await?.status();
    out.result(|| status.as_str_name(), || json!({"status": status.as_str_name()}))?;
    match status {
        ServingStatus::Serving => Ok(()),
        _ => Err(Failure::No("the server is not serving".into())),
    }
}
