//! Keeps refusals from becoming the load.
//!
//! A client that ignores `RetryInfo` asks again the moment that it is refused, and taking its
//! request in costs the cores that admitted calls need. So refusals go out at once only up to
//! a rate. Past it each waits its turn, having already let go of its request.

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
        // Waiting takes memory, so a call must have reserved some that others can do without.
        let may_wait = code == Code::ResourceExhausted
            && call.memory.is_some()
            && call.service.budget().has_room_to_spare();
        // The caller is to hear the refusal, and not that its deadline has passed.
        let wait = may_wait.then(|| self.0.take().min(call.deadline.time_left() / 2));
        wait.filter(|wait| !wait.is_zero())
    }
}
