//! `Count`.

use super::request::Request;
use crate::engine::{Answer, Ladders};
use crate::proto::{CountRequest, CountResponse};
use crate::service::wire::Error;
use crate::service::wire::fields::Decodable;

pub(super) fn answer(request: &mut Request<CountRequest>) -> Result<CountResponse, Error> {
    let answer = request.ladders(|message| [&message.begin_word, &message.end_word])?;
    counted(request, &answer)
}

pub(super) fn counted(
    request: &Request<impl Decodable>,
    answer: &Answer<Ladders>,
) -> Result<CountResponse, Error> {
    let (count, length) = match answer {
        Answer::Found(ladders) => (ladders.decimal_count(request.job)?, ladders.length()),
        _ => ("0".into(), 0),
    };
    Ok(CountResponse {
        count,
        length: Some(length as i32),
        outcome: request.outcome(answer).into(),
        dictionary: request.pin(),
    })
}
