//! Keeps an older server from ignoring an option in silence.

use std::sync::{Arc, OnceLock};

use http::Response;
use tonic::body::Body;
use tonic::{Code, Status};

use crate::proto::{REVISION, REVISION_HEADER};

/// The first flag or command in use that servers of revision 1 lack. Clones share it.
#[derive(Clone, Debug, Default)]
pub(super) struct RevisionCheck(Arc<OnceLock<&'static str>>);

impl RevisionCheck {
    pub(super) fn needed_for(&self, option: &'static str) {
        self.0.get_or_init(|| option);
    }

    /// `response`, or an error in its place if it may have come of ignoring the option.
    pub(super) fn apply(&self, response: Response<Body>) -> Response<Body> {
        let Some(option) = self.0.get() else {
            return response;
        };
        let given = response.headers().get(REVISION_HEADER);
        let revision = given.and_then(|value| value.to_str().ok()?.parse().ok()).unwrap_or(1);
        // Other failures may be a proxy's, and mean the same at any revision.
        let code =
            Status::from_header_map(response.headers()).map_or(Code::Ok, |status| status.code());
        let is_answer = matches!(code, Code::Ok | Code::InvalidArgument | Code::Unimplemented);
        if revision >= REVISION || !is_answer || !response.status().is_success() {
            return response;
        }
        let cause = format!(
            "the server is too old for {option}: it has revision {revision} of the contract, \
             and that needs {REVISION}"
        );
        Status::failed_precondition(cause).into_http()
    }
}
