//! `Solve`.

use super::count::counted;
use super::request::Request;
use crate::engine::Measure;
use crate::proto::{CountResponse, Ladder, SolveRequest, SolveResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<SolveRequest>) -> Result<SolveResponse, Error> {
    let answer = request.about_shape(|message, solver, shape| {
        solver.shaped(&message.begin_word, &message.end_word, shape)
    })?;
    let measure = answer.as_ref().and_then(|ladders| {
        let count = ladders.metered_count(request.job);
        count.map(|count| Some(Measure { length: ladders.length(), count: Some(count) }))
    })?;
    let CountResponse { count, length, outcome, dictionary } = counted(request, &measure)?;
    let best = answer.found().map(|ladders| ladders.metered_best(request.job)).transpose()?;
    let lowest_score = best.as_ref().and_then(|best| best.lowest_score);
    let ladder = best.map(|best| Ladder { words: best.words });
    Ok(SolveResponse { count, length, outcome, dictionary, ladder, lowest_score })
}
