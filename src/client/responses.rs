//! One call, over all its tries.

use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use tonic::metadata::MetadataMap;
use tonic::{Code, Status, Streaming};

use super::retry::{self, Resume};
use super::{Call, Client};
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, Outcome, REVISION_HEADER};

/// The most that `grpc-timeout` can say in seconds: over three years.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(99_999_999);

/// The messages of one call. Nothing is sent until the first is asked for, and dropping this
/// cancels the call.
pub struct Responses<R: Call> {
    client: Client,
    /// What the next try sends.
    pub(super) request: R,
    stream: Option<Streaming<R::Response>>,
    deadline: Option<Instant>,
    /// In a row, with nothing received between them.
    failures: u32,
    has_messages: bool,
    is_finished: bool,
    /// Of the last try that the server took.
    pub(super) headers: Option<MetadataMap>,
}

fn header<'a>(headers: &'a MetadataMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

impl<R: Call> Responses<R> {
    pub(super) fn new(client: &Client, request: R) -> Self {
        let deadline = client.timeout.map(|timeout| Instant::now() + timeout.min(LONGEST_TIMEOUT));
        let (stream, failures, has_messages, is_finished, headers) = Default::default();
        Self {
            client: client.clone(),
            request,
            stream,
            deadline,
            failures,
            has_messages,
            is_finished,
            headers,
        }
    }

    /// The next message, or none once the server has said that the stream is whole.
    pub async fn next(&mut self) -> Result<Option<R::Response>, Status> {
        loop {
            match self.receive().await {
                Err(status) if !self.has_messages => self.back_off(status, Resume::Start).await?,
                received => return received,
            }
        }
    }

    /// Whether there is a ladder, for the streams that say so, once the server has answered.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::from_str_name(header(self.headers.as_ref()?, OUTCOME_HEADER))
    }

    /// Reads on, or starts a try if none is open. It makes no second one.
    pub(super) async fn receive(&mut self) -> Result<Option<R::Response>, Status> {
        if self.is_finished {
            return Ok(None);
        }
        if self.stream.is_none() {
            self.stream = Some(self.open().await?);
        }
        let stream = self.stream.as_mut().expect("it is open");
        let read = async {
            let message = stream.message().await?;
            // tonic takes a stream that just stops, as a proxy may leave it, for a whole one.
            if message.is_none() && stream.trailers().await?.is_none() {
                return Err(Status::unavailable("the stream ended without a status"));
            }
            Ok(message)
        };
        let late =
            |_| Status::deadline_exceeded("the deadline passed before the call was finished");
        let message = match self.deadline {
            Some(deadline) => timeout_at(deadline, read).await.map_err(late)??,
            None => read.await?,
        };
        (self.failures, self.is_finished) = (0, message.is_none());
        self.has_messages |= message.is_some();
        Ok(message)
    }

    /// Makes the next `receive` start a try.
    pub(super) fn restart(&mut self) {
        (self.stream, self.is_finished) = (None, false);
    }

    /// Waits until the next try, or gives the error that ends the call.
    pub(super) async fn back_off(
        &mut self,
        status: Status,
        resume: Resume<'_>,
    ) -> Result<(), Status> {
        self.restart();
        let pause = retry::pause(&status, self.failures, self.client.revision().is_some());
        let Some(pause) = pause.filter(|_| self.failures < self.client.retries) else {
            return Err(status);
        };
        if self.deadline.is_some_and(|deadline| pause >= deadline - Instant::now()) {
            let cause = format!("no time is left to try again after: {}", status.message());
            return Err(Status::deadline_exceeded(cause));
        }
        self.failures += 1;
        (self.client.on_retry)(&status, resume);
        tokio::time::sleep(pause).await;
        Ok(())
    }

    async fn open(&mut self) -> Result<Streaming<R::Response>, Status> {
        let mut request = tonic::Request::new(self.request.clone());
        self.deadline.inspect(|&deadline| request.set_timeout(deadline - Instant::now()));
        if let Some(bearer) = self.client.bearer.clone() {
            request.metadata_mut().insert("authorization", bearer);
        }
        let (grpc, path) = (&mut self.client.grpc, http::uri::PathAndQuery::from_static(R::PATH));
        grpc.ready().await?;
        // On the wire, a call with one answer is a stream of one message.
        let answer = grpc.server_streaming(request, path, tonic_prost::ProstCodec::default()).await;
        let (headers, stream, _) = match answer {
            Ok(response) => response.into_parts(),
            // An older server gives these for a call that it lacks or half understands.
            Err(status) if matches!(status.code(), Code::InvalidArgument | Code::Unimplemented) => {
                return self.check_revision(status.metadata()).and(Err(status));
            }
            Err(status) => return Err(status),
        };
        self.check_revision(&headers)?;
        Some(header(&headers, DICTIONARY_HEADER))
            .filter(|pin| !pin.is_empty())
            .inspect(|pin| self.request.pin(pin));
        self.headers = Some(headers);
        Ok(stream)
    }

    /// A proxy's own page of error says nothing of the server's revision.
    fn check_revision(&self, headers: &MetadataMap) -> Result<(), Status> {
        if !header(headers, "content-type").starts_with("application/grpc") {
            return Ok(());
        }
        let revision = header(headers, REVISION_HEADER).parse().unwrap_or(1);
        self.client.revision.store(revision, Ordering::Relaxed);
        let newer = self.request.parts_in_use().into_iter().find(|part| part.1 > revision);
        newer.map_or(Ok(()), |(part, needed)| Err(super::call::too_old(part, needed, revision)))
    }
}
