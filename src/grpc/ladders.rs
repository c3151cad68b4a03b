//! The calls about the shortest ladders between two words.

use super::Error;
use super::chunk::Source;
use super::ladder_items::{LadderItems, NodeItems};
use super::query::{Query, at_least};
use super::service::Streamed;
use crate::engine::{Answer, Board, Halt, Meter};
use crate::proto::{self, Outcome};

struct Solved<T> {
    found: Option<T>,
    outcome: Outcome,
    pin: String,
}

impl<T> Solved<T> {
    fn stream<I>(
        self,
        source: impl FnOnce(T) -> Result<Source<I>, Error>,
    ) -> Result<Streamed<I>, Error> {
        Ok(Streamed {
            pin: self.pin,
            outcome: Some(self.outcome),
            source: self.found.map(source).transpose()?,
        })
    }
}

/// Validates a pair of ends and puts `question` to the engine.
fn solve<T>(
    query: &mut Query,
    begin: &str,
    end: &str,
    question: impl FnOnce(&Board, &str, &str, &mut dyn Meter) -> Result<Answer<T>, Halt>,
) -> Result<Solved<T>, Error> {
    let (begin, end) = (query.word("begin_word", begin)?, query.word("end_word", end)?);
    end.check_as_long_as(&begin)?;
    let opened = query.open(begin.letters)?;
    let board = &opened.board;
    if begin.text != end.text {
        begin.check_scored(board)?;
        end.check_scored_as_end(board)?;
    }
    let answer = question(board, &begin.text, &end.text, query.job)?;
    Ok(Solved {
        outcome: match answer {
            Answer::Found(_) => Outcome::Found,
            Answer::NotConnected => Outcome::NotConnected,
            Answer::EndNotListed if query.has_words() => Outcome::EndNotListed,
            Answer::EndNotListed => Outcome::NoWords,
        },
        found: answer.found(),
        pin: opened.pin(),
    })
}

pub(super) fn length(
    request: &proto::LengthRequest,
    query: &mut Query,
) -> Result<proto::LengthResponse, Error> {
    let solved = solve(query, &request.begin_word, &request.end_word, Board::length)?;
    Ok(proto::LengthResponse {
        length: Some(solved.found.unwrap_or(0) as i32),
        outcome: solved.outcome.into(),
        dictionary: solved.pin,
    })
}

pub(super) fn count(
    request: &proto::CountRequest,
    query: &mut Query,
) -> Result<proto::CountResponse, Error> {
    let solved = solve(query, &request.begin_word, &request.end_word, Board::ladders)?;
    let (count, length) = match solved.found {
        Some(ladders) => (ladders.decimal_count(query.job)?, ladders.length()),
        None => ("0".into(), 0),
    };
    Ok(proto::CountResponse {
        count,
        length: Some(length as i32),
        outcome: solved.outcome.into(),
        dictionary: solved.pin,
    })
}

pub(super) fn all_ladders(
    request: &proto::AllLaddersRequest,
    query: &mut Query,
) -> Result<Streamed<LadderItems>, Error> {
    let offset = query.offset(&request.offset)?;
    let limit = (request.limit.map(|limit| at_least("limit", limit, 0))).transpose()?;
    let batch = at_least("batch_size", request.batch_size, 0)?.max(1) as usize;
    let solved = solve(query, &request.begin_word, &request.end_word, Board::ladders)?;
    solved.stream(|ladders| {
        let items = LadderItems::new(ladders.seek(&offset, query.job)?, query.job)?;
        Ok(Source::new(items, limit, batch))
    })
}

pub(super) fn ladder_graph(
    request: &proto::LadderGraphRequest,
    query: &mut Query,
) -> Result<Streamed<NodeItems>, Error> {
    let solved = solve(query, &request.begin_word, &request.end_word, Board::ladders)?;
    solved.stream(|ladders| Ok(Source::all(NodeItems::new(ladders, query.job)?)))
}
