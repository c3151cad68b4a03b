//! `Sample`.

use super::request::Request;
use crate::proto::{Ladder, SampleRequest, SampleResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<SampleRequest>) -> Result<SampleResponse, Error> {
    let answer = request.about_shape(|message, solver, shape| {
        let limit = message.limit.unwrap_or(1);
        solver.sample(&message.begin_word, &message.end_word, shape, limit, message.seed)
    })?;
    let outcome = request.outcome(&answer).into();
    let sample = answer.found().unwrap_or_default();
    Ok(SampleResponse {
        ladders: sample.ladders.into_iter().map(|words| Ladder { words }).collect(),
        estimated_count: Some(sample.estimated_count),
        standard_error: Some(sample.standard_error),
        length: Some(sample.length as i32),
        outcome,
        dictionary: request.pin(),
    })
}
