//! `Climb`.

use super::reply::Stream;
use super::request::{Request, given};
use crate::engine::{Choice, Climb, ClimbSpec, LikelyLadder};
use crate::proto::{ClimbRequest, climb_request, climb_response};
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::fields::climb_response::{LADDERS, VISITS};
use crate::service::wire::{Error, Framer, Head, write_message};

pub(super) fn answer(request: &mut Request<ClimbRequest>) -> Result<Stream<ClimbStream>, Error> {
    let climb = request.solver().climb(&ClimbSpec {
        begin_word: given(&request.begin_word),
        end_word: given(&request.end_word),
        choice: choice(request.choice)?,
        max_ladders: request.max_ladders,
        max_words: request.max_words,
    })?;
    let has_heavy_word = climb.visits.iter().any(|visit| visit.word.len() >= HEAVY_ITEM_BYTES);
    let stream = ClimbStream {
        has_heavy_word,
        climb,
        next_visit: 0,
        ladder_count: 0,
        setup_memory: request.job.held(),
    };
    Ok((Head { pin: request.pin(), outcome: None }, Some(stream)))
}

fn choice(number: i32) -> Result<Choice, Error> {
    use climb_request::Choice as Sent;
    match Sent::try_from(number) {
        Ok(Sent::Unspecified | Sent::ByGain) => Ok(Choice::ByGain),
        Ok(Sent::Equal) => Ok(Choice::Equal),
        Ok(Sent::Greedy) => Ok(Choice::Greedy),
        Err(_) => {
            let cause =
                format!("is {number}, and must be CHOICE_BY_GAIN, CHOICE_EQUAL or CHOICE_GREEDY");
            Err(Error::invalid("choice", "OUT_OF_RANGE", cause))
        }
    }
}

pub(super) struct ClimbStream {
    climb: Climb,
    next_visit: usize,
    has_heavy_word: bool,
    /// The ladders written and not yet counted in the metric.
    ladder_count: u64,
    /// Includes the index of a `word_list`, which the stream keeps alive.
    setup_memory: usize,
}

impl ClimbStream {
    fn write_ladder(&mut self, out: &mut Vec<u8>, job: &Job) -> Result<bool, Error> {
        let Some(LikelyLadder { words, chance }) = self.climb.ladders.metered_next(job)? else {
            return Ok(false);
        };
        write_message(LADDERS, &climb_response::LikelyLadder { words, chance: Some(chance) }, out);
        self.ladder_count += 1;
        Ok(!job.has_lingered())
    }

    fn write_visit(&mut self, out: &mut Vec<u8>) -> bool {
        let Some(visit) = self.climb.visits.get(self.next_visit) else { return false };
        let (word, score, chance) = (visit.word.into(), Some(visit.score), Some(visit.chance));
        write_message(
            VISITS,
            &climb_response::Visit { word, score, chance, stops: visit.stops },
            out,
        );
        self.next_visit += 1;
        true
    }
}

impl Messages for ClimbStream {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        match self.climb.ladders.has_more() {
            true => out.items(job, |out| self.write_ladder(out, job))?,
            false => out.items(job, |out| Ok(self.write_visit(out)))?,
        }
        Ok(self.climb.ladders.has_more() || self.next_visit < self.climb.visits.len())
    }

    fn is_heavy(&self) -> bool {
        self.climb.ladders.has_more() || self.has_heavy_word
    }

    fn memory(&self) -> usize {
        self.setup_memory + self.climb.ladders.gained_memory()
    }

    fn take_ladder_count(&mut self) -> u64 {
        std::mem::take(&mut self.ladder_count)
    }
}
