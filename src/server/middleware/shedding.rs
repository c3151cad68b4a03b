//! Slows refusals down when there are so many that they would overload the server.
//!
//! A client that ignores `RetryInfo` asks again as soon as it is refused, and reading its requests
//! takes CPU time from the calls that were let in. So past a certain rate each refusal is delayed.
//! Its request has been freed by then.

use std::time::Duration;

use http::Response;
use tonic::body::Body;
use tonic::{Code, Status};

use super::watched_body::OpenCall;
use crate::server::rate::Rate;

const AT_ONCE: u32 = 1000;
const EACH_SECOND: u32 = 500;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Shedder(Rate);

impl Default for Shedder {
    fn default() -> Self {
        Self(Rate::new(AT_ONCE, EACH_SECOND, LONGEST_WAIT))
    }
}

impl Shedder {
    /// How long `response` must wait, if it is a refusal past the rate.
    pub(super) fn delay(&self, response: &Response<Body>, call: &OpenCall) -> Option<Duration> {
        let code = Code::from_bytes(response.headers().get(Status::GRPC_STATUS)?.as_bytes());
        // A delayed call still takes memory, so it may wait only if it has reserved that memory and
        // other calls are not short of it.
        let may_wait = code == Code::ResourceExhausted
            && call.memory.is_some()
            && call.service.budget().has_room_to_spare();
        // Waiting at most half the time left lets the refusal arrive before the deadline.
        let wait = may_wait.then(|| self.0.take().min(call.deadline.time_left() / 2));
        wait.filter(|wait| !wait.is_zero())
    }
}
