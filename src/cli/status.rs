//! The commands that ask about the service itself.

use std::time::Duration;

use serde_json::json;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use super::args::{Dictionaries, Health};
use super::connection::Connection;
use super::inquiry::{FILE_DICTIONARY, client, read_words};
use super::{Failure, Output};
use crate::catalog::Entry;
use crate::proto::ListDictionariesRequest;

const LOCAL_SERVER: &str = "127.0.0.1:50051";
const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) async fn dictionaries(mut args: Dictionaries, out: &mut Output) -> Result<(), Failure> {
    let words = args.words.as_deref().map(read_words).transpose()?;
    let file = words.map(|words| Entry::new(FILE_DICTIONARY, words));
    let only_file = file.is_some();
    args.remote.server.take_if(|_| only_file);
    let mut client = client(&args.remote, file).await?;
    let answer = client.list_dictionaries(ListDictionariesRequest {}).await?;
    for entry in answer.into_inner().dictionaries {
        if only_file && entry.name != FILE_DICTIONARY {
            continue;
        }
        let scores = if entry.scored() { "scored" } else { "unscored" };
        let text =
            || format!("{}\t{}\t{}\t{scores}", entry.name, entry.fingerprint, entry.word_count);
        let json = || {
            json!({
                "name": entry.name,
                "fingerprint": entry.fingerprint,
                "wordCount": entry.word_count,
                "scored": entry.scored(),
            })
        };
        out.result(text, json)?;
    }
    Ok(())
}

/// Always asks a server: in-process, the answer could only be yes.
pub(super) async fn health(mut args: Health, out: &mut Output) -> Result<(), Failure> {
    args.remote.timeout.get_or_insert(HEALTH_TIMEOUT);
    let server = args.remote.server.as_deref().unwrap_or(LOCAL_SERVER);
    let mut client = HealthClient::new(Connection::remote(server, &args.remote).await?);
    let answer = client.check(HealthCheckRequest::default()).await?;
    let status = answer.into_inner().status();
    out.result(|| status.as_str_name(), || json!({"status": status.as_str_name()}))?;
    match status {
        ServingStatus::Serving => Ok(()),
        _ => Err(Failure::No("the server is not serving".into())),
    }
}
