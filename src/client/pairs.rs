//! Cuts any number of pairs into `BatchLength` requests that fit the server's limits.

use std::mem::take;

use tonic::Status;
use tonic_types::{ErrorDetails, StatusExt};

use super::{Client, Responses, Resume};
use crate::proto::{BatchLengthRequest, BatchLengthResponse};

const MOST_PAIRS: usize = 100_000;
const SIZE_LIMITS: [&str; 3] = ["--max-words", "--max-request-bytes", "--max-memory-bytes"];

/// The answers to any number of pairs, in their order and all from one dictionary.
pub struct PairAnswers {
    responses: Responses<BatchLengthRequest>,
    /// Begin words and end words. A side with one word serves every pair.
    sides: [Vec<String>; 2],
    /// The pairs of the request that is open, and how many of all pairs have an answer.
    asked: std::ops::Range<usize>,
    answered: usize,
    most: usize,
}

impl Client {
    /// Sends up to 100,000 pairs at a time, and half as many if the server finds that too large.
    /// The error for a bad pair gives its index among all of them.
    pub fn batch_length(&self, mut request: BatchLengthRequest) -> PairAnswers {
        let sides = [take(&mut request.begin_words), take(&mut request.end_words)];
        let responses = self.stream(request);
        let mut answers =
            PairAnswers { responses, sides, asked: 0..0, answered: 0, most: MOST_PAIRS };
        answers.ask_for_more();
        answers
    }
}

impl PairAnswers {
    /// The answers to the next pairs, or none once all have one.
    pub async fn next(&mut self) -> Result<Option<BatchLengthResponse>, Status> {
        loop {
            match self.responses.receive().await {
                Ok(Some(message)) => {
                    self.answered += message.lengths.len();
                    return Ok(Some(message));
                }
                Ok(None) if self.answered != self.asked.end => {
                    return Err(Status::data_loss("the server left pairs out"));
                }
                Ok(None) | Err(_) if self.answered == self.pair_count() && self.has_begun() => {
                    return Ok(None);
                }
                Ok(None) => {}
                Err(status) if is_too_large(&status) && self.asked.len() > 1 => {
                    self.most = self.asked.len() / 2
                }
                Err(status) => {
                    let status = self.with_index_among_all(status);
                    self.responses.back_off(status, Resume::Pair(self.answered)).await?;
                }
            }
            self.ask_for_more();
        }
    }

    /// The dictionary, as a pin once the server has answered.
    pub fn dictionary(&self) -> &str {
        &self.responses.request.dictionary
    }

    /// True once the server has taken a request.
    pub fn has_begun(&self) -> bool {
        self.responses.headers.is_some()
    }

    fn pair_count(&self) -> usize {
        let [begins, ends] = self.sides.each_ref().map(Vec::len);
        if begins == 1 { ends } else { begins }
    }

    fn ask_for_more(&mut self) {
        let count = self.pair_count();
        self.asked = self.answered.min(count)..count.min(self.answered + self.most);
        // Sides of two sizes go whole, for the server to refuse.
        let is_even = self.sides.iter().all(|side| side.len() == 1 || side.len() == count);
        let part = |side: &Vec<String>| {
            side[if is_even && side.len() > 1 { self.asked.clone() } else { 0..side.len() }]
                .to_vec()
        };
        let request = &mut self.responses.request;
        [request.begin_words, request.end_words] = self.sides.each_ref().map(part);
        self.responses.restart();
    }

    /// Counts an index such as that of "end_words[3]" from the first of all pairs.
    fn with_index_among_all(&self, status: Status) -> Status {
        let Some(mut info) = status.get_details_error_info() else { return status };
        let index =
            |field: &String| field.strip_suffix(']')?.split_once('[')?.1.parse::<usize>().ok();
        let Some(index) = info.metadata.get("field").and_then(index) else { return status };
        let sides = ["begin_words", "end_words"].into_iter().zip(&self.sides);
        let shift = |text: &str| {
            sides.clone().filter(|side| side.1.len() > 1).fold(
                text.to_owned(),
                |text, (name, _)| {
                    text.replace(
                        &format!("{name}[{index}]"),
                        &format!("{name}[{}]", self.asked.start + index),
                    )
                },
            )
        };
        info.metadata.values_mut().for_each(|value| *value = shift(value));
        let details = ErrorDetails::with_error_info(info.reason, info.domain, info.metadata);
        Status::with_error_details(status.code(), shift(status.message()), details)
    }
}

/// True if a smaller request may fit where this one never will.
fn is_too_large(status: &Status) -> bool {
    let flag = status.get_details_error_info().and_then(|mut info| info.metadata.remove("flag"));
    flag.is_some_and(|flag| SIZE_LIMITS.contains(&&*flag))
        && status.get_details_retry_info().is_none()
}
