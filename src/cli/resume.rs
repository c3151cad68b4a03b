//! An `AllLadders` stream that carries on, exactly, where a broken one stopped.

use std::error::Error;
use std::time::Duration;

use num_bigint::BigUint;
use tonic::metadata::MetadataMap;
use tonic::{Code, Status, Streaming};
use tonic_types::StatusExt;

use super::Failure;
use super::inquiry::{Client, next};
use super::output::note;
use crate::grpc::{DICTIONARY_HEADER, OUTCOME_HEADER};
use crate::proto::{AllLaddersRequest, AllLaddersResponse, Ladder, Outcome};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct ResumingStream {
    client: Client,
    /// Asks for the ladders not yet received, from the words of the first answer.
    request: AllLaddersRequest,
    /// Ladders received but not yet added to the request's offset.
    received: u64,
    stream: Option<Streaming<AllLaddersResponse>>,
    retries: u32,
    failures: u32,
    pub(super) outcome: Outcome,
}

pub(super) fn outcome_of(headers: &MetadataMap) -> Outcome {
    let name = headers.get(OUTCOME_HEADER).and_then(|value| value.to_str().ok());
    name.and_then(Outcome::from_str_name).unwrap_or_default()
}

impl ResumingStream {
    pub(super) fn new(client: Client, request: AllLaddersRequest, retries: u32) -> Self {
        Self {
            client,
            request,
            received: 0,
            stream: None,
            retries,
            failures: 0,
            outcome: Outcome::Unspecified,
        }
    }

    pub(super) async fn next_batch(&mut self) -> Result<Option<Vec<Ladder>>, Failure> {
        loop {
            let status = match self.try_next().await {
                Ok(None) => return Ok(None),
                Ok(Some(message)) => {
                    self.received += message.ladders.len() as u64;
                    self.failures = 0;
                    return Ok(Some(message.ladders));
                }
                Err(status) => status,
            };
            self.stream = None;
            self.skip_received();
            let has_begun = self.outcome != Outcome::Unspecified;
            let advised = status.get_details_retry_info().and_then(|info| info.retry_delay);
            // tonic gives a failed connection various codes, but always a source. A message
            // that was cut short is INTERNAL.
            let was_cut = status.source().is_some() || status.code() == Code::Internal;
            let is_broken = status.code() == Code::Unavailable || has_begun && was_cut;
            let may_retry = (is_broken || advised.is_some()) && self.failures < self.retries;
            match (Failure::from(status), &self.request.offset) {
                (Failure::Error(cause), offset) if may_retry => {
                    note(format_args!("warning: {cause}; resuming at offset {offset}"));
                }
                (Failure::Error(cause), offset) if has_begun => {
                    let cause = format!(
                        "{cause}; the output is incomplete, and goes on at --offset {offset}"
                    );
                    return Err(Failure::Error(cause));
                }
                (failure, _) => return Err(failure),
            }
            let pause = advised.unwrap_or(FIRST_PAUSE * (1 << self.failures.min(16)));
            tokio::time::sleep(pause.min(LONGEST_PAUSE)).await;
            self.failures += 1;
        }
    }

    async fn try_next(&mut self) -> Result<Option<AllLaddersResponse>, Status> {
        let stream = match &mut self.stream {
            Some(stream) => stream,
            None => {
                let response = self.client.all_ladders(self.request.clone()).await?;
                let headers = response.metadata();
                self.outcome = outcome_of(headers);
                if let Some(Ok(pin)) = headers.get(DICTIONARY_HEADER).map(|pin| pin.to_str()) {
                    self.request.dictionary = pin.into();
                }
                self.stream.insert(response.into_inner())
            }
        };
        next(stream).await
    }

    fn skip_received(&mut self) {
        let received = std::mem::take(&mut self.received);
        if received > 0 {
            let offset: BigUint = self.request.offset.parse().unwrap_or_default();
            self.request.offset = (offset + received).to_string();
            self.request.limit = self.request.limit.map(|limit| limit - received as i64);
        }
    }
}
