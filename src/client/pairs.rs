//! Cuts any number of pairs into `BatchLength` requests that fit the server's limits.

use std::mem::take;

use prost::Message;
use tonic::Status;
use tonic_types::StatusExt;

use super::{Client, Responses, Resume};
use crate::bad_request::BadRequest;
use crate::proto::{BatchLengthRequest, BatchLengthResponse};

const MOST_PAIRS: usize = 100_000;

/// The answers to any number of pairs, in their order and all from one dictionary.
pub struct PairAnswers {
    responses: Responses<BatchLengthRequest>,
    /// Begin words and end words. A side with one word serves every pair.
    sides: [Vec<String>; 2],
    /// The pairs of the request that is open.
    asked: std::ops::Range<usize>,
    /// How many of all the pairs have an answer.
    answered: usize,
    /// The most pairs to put in one request.
    most: usize,
}

impl Client {
    /// Sends up to 100,000 pairs at a time, and fewer if the server finds that too large.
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
                Err(status) => match self.pairs_that_may_fit(&status) {
                    Some(fewer) => self.most = fewer,
                    None => {
                        let status = self.with_index_among_all(status);
                        self.responses.back_off(status, Resume::Pair(self.answered)).await?;
                    }
                },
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

    /// The server counts a bad pair's index within one request. The caller counts from the first pair.
    fn with_index_among_all(&self, status: Status) -> Status {
        let Some(mut bad) = BadRequest::of(&status) else { return status };
        let side = ["begin_words", "end_words"].iter().position(|&name| name == bad.field.name);
        if side.is_none_or(|side| self.sides[side].len() == 1) {
            return status;
        }
        bad.field.index = bad.field.index.map(|index| self.asked.start + index);
        bad.into()
    }

    /// If `status` says that the request was too large, how many pairs to try instead. None if fewer
    /// would not help, as when the list of words alone is past the limit.
    fn pairs_that_may_fit(&self, status: &Status) -> Option<usize> {
        let facts = status.get_details_error_info().filter(|info| info.reason == "LIMIT_EXCEEDED");
        let facts = facts.filter(|_| status.get_details_retry_info().is_none())?.metadata;
        let (request, limit) =
            (&self.responses.request, facts.get("limit")?.parse::<usize>().ok()?);
        // A side with one word is sent whole, however few the pairs are.
        let sides =
            [&request.begin_words, &request.end_words].into_iter().filter(|side| side.len() > 1);
        let (count, words) = (self.asked.len(), sides.flatten());
        let bytes: usize = words.clone().map(|word| 2 + word.len()).sum();
        // What the whole request has of what the limit counts, and what the pairs have of it.
        let (in_all, in_pairs) = match &**facts.get("flag")? {
            "--max-words" => {
                let avoided = request.rules.as_ref().map_or(0, |rules| rules.avoid.len());
                let lists = [&request.begin_words, &request.end_words, &request.word_list];
                (avoided + lists.map(Vec::len).iter().sum::<usize>(), words.count())
            }
            "--max-request-bytes" => (request.encoded_len(), bytes),
            // Only the server knows what a request takes of its memory.
            "--max-memory-bytes" if 8 * bytes > request.encoded_len() => return Some(count / 2),
            _ => return None,
        };
        let room = limit.checked_sub(in_all - in_pairs)?;
        let fitting = (count as u64 * room as u64).checked_div(in_pairs as u64)? as usize;
        Some(fitting).filter(|fitting| (1..count).contains(fitting))
    }
}
