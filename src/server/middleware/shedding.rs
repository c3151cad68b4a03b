//! Keeps refusals from becoming the load.
//!
//! A client that ignores `RetryInfo` asks again the moment that it is refused, and taking its
//! request in costs the cores that admitted calls need. So refusals go out at once only up to
//! a rate. Past it each waits its turn, having already let go of its request.

use std::time::Duration;

use http::Response;
use tonic::body::Body;
use tonic::{Code, Status};

use crate::server::rate::Rate;

const AT_ONCE: u32 = 1000;
const EACH_SECOND: u32 = 500;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Shedder(Rate);

impl Default for Shedder {
    fn default() -> Self {
        Self(Rate::new(AT_ONCE, EACH_SECOND, LONGEST_WAIT))
    }
}

impl Shedder {
    /// Waiting takes memory, so only a call that `is_admitted`, and has reserved some, may wait.
    pub(super) async fn pace(&self, response: Response<Body>, is_admitted: bool) -> Response<Body> {
        let code = response.headers().get(Status::GRPC_STATUS);
        let code = code.map(|code| Code::from_bytes(code.as_bytes()));
        if is_admitted && code == Some(Code::ResourceExhausted) {
            let wait = self.0.take();
            if !wait.is_zero() {
                Box::pin(tokio::time::sleep(wait)).await;
            }
        }
        response
    }
}
