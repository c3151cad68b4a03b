//! `Count`.

use super::request::Request;
use crate::engine::{Answer, Measure, decimal};
use crate::proto::{CountRequest, CountResponse};
use crate::service::wire::Error;
use crate::service::wire::fields::Decodable;

pub(super) fn answer(request: &mut Request<CountRequest>) -> Result<CountResponse, Error> {
    let answer = request.about_shape(|message, solver, shape| {
        solver.count(&message.begin_word, &message.end_word, shape)
    })?;
    counted(request, &answer)
}

pub(super) fn counted(
    request: &Request<impl Decodable>,
    answer: &Answer<Measure>,
) -> Result<CountResponse, Error> {
    let (count, length) = match answer {
        Answer::Found(Measure { length, count: Some(count) }) => {
            (decimal(count, request.job)?, *length)
        }
        _ => ("0".into(), 0),
    };
    Ok(CountResponse {
        count,
        length: Some(length as i32),
        outcome: request.outcome(answer).into(),
        dictionary: request.pin(),
    })
}
