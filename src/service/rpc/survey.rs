//! `Survey`.

use std::collections::BTreeMap;

use super::request::Request;
use crate::proto::survey_response::Tally;
use crate::proto::{Ladder, SurveyRequest, SurveyResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<SurveyRequest>) -> Result<SurveyResponse, Error> {
    let survey = request.solver().survey(request.letters, request.max_examples)?;
    Ok(SurveyResponse {
        word_count: Some(survey.word_count as i64),
        link_count: Some(survey.link_count as i64),
        component_sizes: greatest_first(survey.component_sizes),
        degrees: greatest_first(survey.degrees),
        isolated_words: survey.isolated_words,
        busiest_words: survey.busiest_words,
        hardest: survey.hardest.map(|words| Ladder { words }),
        dictionary: request.pin(),
    })
}

fn greatest_first(counts: BTreeMap<usize, usize>) -> Vec<Tally> {
    let tally = |(value, count)| Tally { value: Some(value as i64), count: Some(count as i64) };
    counts.into_iter().rev().map(tally).collect()
}
