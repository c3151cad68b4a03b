//! `Length`.

use super::request::Request;
use crate::proto::{LengthRequest, LengthResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<LengthRequest>) -> Result<LengthResponse, Error> {
    let answer = request.solver().length(&request.begin_word, &request.end_word)?;
    Ok(LengthResponse {
        length: Some(answer.found().unwrap_or(0) as i32),
        outcome: request.outcome(&answer).into(),
        dictionary: request.pin(),
    })
}
