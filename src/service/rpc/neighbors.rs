//! `Neighbors`.

use super::distances::message;
use super::request::{Request, given};
use crate::built_in::scored_twin;
use crate::catalog::sort_first;
use crate::engine::{Familiarity, Halt};
use crate::proto::{NeighborsRequest, NeighborsResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<NeighborsRequest>) -> Result<NeighborsResponse, Error> {
    let solver = request.solver();
    let found = solver.neighbors(&request.word, given(&request.end_word))?;
    let suggestions = match found.is_listed {
        true => Vec::new(),
        false => solver.suggestions(&request.word, familiarity(request)?)?,
    };
    Ok(NeighborsResponse {
        neighbors: found.moves.iter().map(message).collect(),
        dictionary: request.pin(),
        word: found.word,
        listed: Some(found.is_listed),
        suggestions,
    })
}

/// What the dictionary's facts say of which words are familiar and polite.
fn familiarity<'a>(request: &Request<'a, NeighborsRequest>) -> Result<Familiarity<'a>, Halt> {
    let Some(entry) = request.entry() else { return Ok(Familiarity::default()) };
    let twin = scored_twin(entry.name()).filter(|_| !entry.dictionary().is_scored());
    let twin = twin.and_then(|name| request.dictionaries.get(name));
    let ends = request.dictionaries.get(&entry.facts.ends_dictionary).filter(|_| twin.is_none());
    sort_first(twin.into_iter().chain(ends), request.job)?;
    Ok(Familiarity {
        scores: twin.map(|twin| twin.dictionary()),
        polite_score: twin.unwrap_or(entry).facts.polite_score,
        common_words: ends.map(|ends| ends.dictionary()),
    })
}
