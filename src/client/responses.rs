//! One call, over all its tries.

use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use tonic::metadata::MetadataMap;
use tonic::{Code, Status, Streaming};
use tonic_types::{ErrorDetails, StatusExt};

use super::retry::{self, Resume};
use super::{Call, Client};
use crate::proto::{
    DICTIONARY_HEADER, ERROR_DOMAIN, OUTCOME_HEADER, Outcome, REVISION, REVISION_HEADER,
};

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
    /// Tries that have failed since the last message came.
    failures: u32,
    has_messages: bool,
    is_finished: bool,
    /// The response headers of the last try that the server accepted.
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

    /// Reads the next message, and starts a try first if none is open. It does not retry.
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
            // A server that is too old may refuse a good request, having ignored a part of it.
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

    /// Fails if the server is so old that it ignores the fields that it does not know.
    fn check_revision(&self, headers: &MetadataMap) -> Result<(), Status> {
        // A proxy's own error page says nothing of the server.
        if !header(headers, "content-type").starts_with("application/grpc") {
            return Ok(());
        }
        let revision = header(headers, REVISION_HEADER).parse().unwrap_or(1);
        self.client.revision.store(revision, Ordering::Relaxed);
        if revision >= REVISION || R::IS_STANDARD {
            return Ok(());
        }
        let metadata = [("revision", revision), ("needed", REVISION)]
            .map(|(key, value)| (key.to_owned(), value.to_string()));
        Err(Status::with_error_details(
            Code::Unimplemented,
            format!(
                "the server is too old: it has revision {revision}, and this client needs {REVISION}; upgrade the server"
            ),
            ErrorDetails::with_error_info("SERVER_TOO_OLD", ERROR_DOMAIN, metadata),
        ))
    }
}
