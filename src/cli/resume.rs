//! An `AllLadders` stream that carries on, exactly, where a broken one stopped.

use num_bigint::BigUint;
use tonic::{Status, Streaming};

use super::client::{Stub, next, outcome_of, pin_of};
use super::failure::Failure;
use super::output::note;
use super::retry::Retries;
use super::unpack::Unpacker;
use crate::proto::{AllLaddersRequest, AllLaddersResponse, Outcome};

pub(super) struct ResumingStream {
    stub: Stub,
    /// Asks for the ladders not yet received, from the words of the first answer.
    request: AllLaddersRequest,
    /// Ladders received but not yet added to the request's offset.
    received: u64,
    stream: Option<Streaming<AllLaddersResponse>>,
    unpacker: Unpacker,
    retries: Retries,
    pub(super) outcome: Outcome,
}

impl ResumingStream {
    pub(super) fn new(stub: Stub, request: AllLaddersRequest, retries: u32) -> Self {
        Self {
            stub,
            request,
            received: 0,
            stream: None,
            unpacker: Unpacker::default(),
            retries: Retries::new(retries),
            outcome: Outcome::Unspecified,
        }
    }

    pub(super) async fn next_batch(&mut self) -> Result<Option<&Unpacker>, Failure> {
        loop {
            let status = match self.try_next().await {
                Ok(None) => return Ok(None),
                Ok(Some(message)) => {
                    self.unpacker.read(message)?;
                    self.received += self.unpacker.len() as u64;
                    self.retries.made_progress();
                    return Ok(Some(&self.unpacker));
                }
                Err(status) => status,
            };
            (self.stream, self.unpacker) = Default::default();
            self.skip_received();
            let has_begun = self.outcome != Outcome::Unspecified;
            let pause = self.retries.pause_after(&status, has_begun);
            match (Failure::from(status), &self.request.offset) {
                (Failure::Error(cause), offset) if pause.is_some() => {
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
            tokio::time::sleep(pause.unwrap_or_default()).await;
        }
    }

    async fn try_next(&mut self) -> Result<Option<AllLaddersResponse>, Status> {
        let stream = match &mut self.stream {
            Some(stream) => stream,
            None => {
                let response = self.stub.all_ladders(self.request.clone()).await?;
                let headers = response.metadata();
                self.outcome = outcome_of(headers);
                if let Some(pin) = pin_of(headers) {
                    self.request.dictionary = pin;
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
