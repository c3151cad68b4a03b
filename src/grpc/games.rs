//! The calls that a game makes while it is played.

use super::Error;
use super::chunk::{HEAVY_ITEM_BYTES, Items, Source};
use super::decode::check_word_size;
use super::ladder_items::FIRST_FIELD;
use super::query::{Query, at_least};
use super::service::Streamed;
use super::work::Job;
use crate::engine::{Fault, Meter, Rings, word};
use crate::proto::check_ladder_response::{self, fault::Reason};
use crate::proto::{self, WordDistance};

pub(super) fn neighbors(
    request: &proto::NeighborsRequest,
    query: &mut Query,
) -> Result<proto::NeighborsResponse, Error> {
    let word = query.word("word", &request.word)?;
    let end = query.optional_word("end_word", &request.end_word)?;
    end.iter().try_for_each(|end| end.check_as_long_as(&word))?;
    let opened = query.open_with_words(word.letters)?;
    let board = &opened.board;
    word.check_scored(board)?;
    end.iter().try_for_each(|end| end.check_is_end(board))?;

    let end = end.as_ref().map(|end| &*end.text);
    let hints = board.hints(&word.text, end, query.job)?.into_iter();
    let neighbors = hints.map(|(word, steps)| WordDistance {
        word: word.into(),
        steps: steps.map(|steps| steps as i32),
    });
    Ok(proto::NeighborsResponse { neighbors: neighbors.collect(), dictionary: opened.pin() })
}

pub(super) fn check_ladder(
    request: &proto::CheckLadderRequest,
    query: &mut Query,
) -> Result<proto::CheckLadderResponse, Error> {
    let Some((first, moves)) = request.words.split_first() else {
        let cause = "is empty; give at least the begin word";
        return Err(Error::invalid("words", "EMPTY_WORD", cause));
    };
    let begin = query.word("words[0]", first)?;
    let end = query.optional_word("end_word", &request.end_word)?;
    end.iter().try_for_each(|end| end.check_as_long_as(&begin))?;
    let opened = query.open_with_words(begin.letters)?;
    let board = &opened.board;
    begin.check_scored(board)?;
    if let Some(end) = end.as_ref().filter(|end| end.text != begin.text) {
        end.check_is_end(board)?;
    }

    let end = end.as_ref().map(|end| &*end.text);
    let mut faults = Vec::new();
    let mut last = begin.text.to_string();
    for (entry, index) in moves.iter().zip(1..) {
        check_word_size("words", entry, query.limits)?;
        query.job.spend(128 + 32 * entry.len())?;
        let next = word::fold(entry);
        if let Some(fault) = board.fault(&last, &next, [Some(&begin.text), end]) {
            let reason = match fault {
                Fault::NotOneLetterApart => Reason::NotOneLetterApart,
                Fault::NotListed => Reason::NotListed,
                Fault::NotUphill => Reason::NotUphill,
            };
            let reason = reason.into();
            faults.push(check_ladder_response::Fault { index, reason });
        }
        last = next;
    }
    let shortest = end.map(|end| board.length(&begin.text, end, query.job));
    Ok(proto::CheckLadderResponse {
        valid: Some(faults.is_empty()),
        complete: end.map(|end| faults.is_empty() && last == end),
        shortest_length: (shortest.transpose()?).map(|answer| answer.found().unwrap_or(0) as i32),
        faults,
        dictionary: opened.pin(),
    })
}

pub(super) fn distances(
    request: &proto::DistancesRequest,
    query: &mut Query,
) -> Result<Streamed<DistanceItems>, Error> {
    let end = query.word("end_word", &request.end_word)?;
    let max_steps = at_least("max_steps", request.max_steps.unwrap_or(i32::MAX), 0)?;
    let opened = query.open_with_words(end.letters)?;
    end.check_is_end(&opened.board)?;
    let rings = (opened.board).rings(&end.text, max_steps as usize, query.job)?;
    let is_heavy = rings.words.iter().any(|word| word.len() >= HEAVY_ITEM_BYTES);
    let items = DistanceItems { is_heavy, rings, next: 0, item: WordDistance::default() };
    Ok(Streamed { pin: opened.pin(), outcome: None, source: Some(Source::all(items)) })
}

/// The words of `DistancesResponse`.
pub(super) struct DistanceItems {
    rings: Rings,
    next: usize,
    /// The last item written, whose buffer and steps carry over.
    item: WordDistance,
    is_heavy: bool,
}

impl Items for DistanceItems {
    fn write_next(&mut self, out: &mut Vec<u8>, _: &mut Job) -> Result<bool, Error> {
        if self.next == self.rings.words.len() {
            return Ok(false);
        }
        let steps = self.item.steps.get_or_insert(0);
        *steps += i32::from(self.next == self.rings.ends[*steps as usize]);
        (self.rings.words.get(self.next)).clone_into(&mut self.item.word);
        prost::encoding::message::encode(FIRST_FIELD, &self.item, out);
        self.next += 1;
        Ok(true)
    }

    fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    fn memory(&self) -> usize {
        self.rings.words.memory() + 8 * self.rings.ends.len()
    }
}
