//! An INVALID_ARGUMENT status, written by the service and read by the client from the same parts.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::field_names::BadField;
use crate::proto::ERROR_DOMAIN;

#[derive(Debug)]
pub(crate) struct BadRequest {
    pub(crate) reason: String,
    pub(crate) field: BadField,
}

impl BadRequest {
    /// None for any other error.
    pub(crate) fn of(status: &Status) -> Option<Self> {
        let mut info = status.get_details_error_info()?;
        let violation = status.get_details_bad_request()?.field_violations.pop()?;
        let index = info.metadata.get("index").and_then(|index| index.parse().ok());
        let list = index.and_then(|index| violation.field.strip_suffix(&format!("[{index}]")));
        let (name, remedy) = (list.unwrap_or(&violation.field).into(), info.metadata.remove("see"));
        let field = BadField { name, index, cause: violation.description, remedy };
        Some(Self { reason: info.reason, field })
    }
}

impl From<BadRequest> for Status {
    fn from(BadRequest { reason, field }: BadRequest) -> Self {
        let mut metadata = HashMap::from([("field".to_owned(), field.path())]);
        metadata.extend(field.index.map(|index| ("index".into(), index.to_string())));
        metadata.extend(field.remedy.clone().map(|remedy| ("see".into(), remedy)));
        let mut details = ErrorDetails::with_error_info(reason, ERROR_DOMAIN, metadata);
        details.add_bad_request_violation(field.path(), &field.cause);
        Self::with_error_details(Code::InvalidArgument, field.to_string(), details)
    }
}
