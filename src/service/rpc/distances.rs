//! `Distances`.

use super::reply::Stream;
use super::request::Request;
use crate::engine::{WordDistance, WordsByDistance};
use crate::proto::{self, DistancesRequest};
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::fields::distances_response::WORDS;
use crate::service::wire::{Error, Framer, Head, write_message};

pub(super) fn answer(request: &mut Request<DistancesRequest>) -> Result<Stream<Words>, Error> {
    let words = request.solver().distances(&request.end_word, request.max_steps)?;
    let is_heavy = words.iter().any(|entry| entry.word.len() >= HEAVY_ITEM_BYTES);
    Ok((Head { pin: request.pin(), outcome: None }, Some(Words { words, next: 0, is_heavy })))
}

pub(super) fn message(entry: WordDistance) -> proto::WordDistance {
    proto::WordDistance {
        word: entry.word.into(),
        steps: entry.steps.map(|steps| steps as i32),
        score: entry.score,
    }
}

pub(super) struct Words {
    words: WordsByDistance,
    next: usize,
    is_heavy: bool,
}

impl Messages for Words {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        out.items(job, |out| {
            let entry = self.words.get(self.next).inspect(|_| self.next += 1);
            Ok(entry.map(|entry| write_message(WORDS, &message(entry), out)).is_some())
        })?;
        Ok(self.next < self.words.len())
    }

    fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    fn memory(&self) -> usize {
        self.words.memory()
    }
}
