//! `ReadWords`.

use std::collections::HashMap;

use prost::Message;

use super::reply::Stream;
use super::request::Request;
use crate::engine::{Meter, StringList, excerpt};
use crate::proto::{ReadWordsRequest, ReadWordsResponse};
use crate::service::Limits;
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::{Error, Framer, Head};
use crate::wordfile::settings::{self, FoldingOptions};
use crate::wordfile::{self, Bounds, FileError, Kind, Options, Origin};

/// These bound the work that options add to each row.
const MAX_OPTION_BYTES: usize = 4 << 10;
const MAX_VALUES: usize = 64;

pub(super) fn answer(request: &mut Request<ReadWordsRequest>) -> Result<Stream<Words>, Error> {
    let (job, options) = (request.job, options(&request.options)?);
    let Limits { max_words, max_word_bytes, .. } = *job.limits();
    let bounds = Bounds { meter: job, max_words, max_word_bytes };
    // With no path, the reader has no file to open.
    let file = wordfile::read_within(request.text.as_bytes(), None, &options, bounds)
        .map_err(|error| refusal(error, job.limits()))?;

    let (mut words, mut scores, is_scored) =
        (StringList::new(), Vec::new(), file.words.is_scored());
    job.hold(2 * file.words.memory())?;
    file.words.each_sorted_within(job, |word, score| {
        words.push(word);
        scores.extend(is_scored.then_some(score.unwrap_or(f64::NAN)));
    })?;
    let is_heavy = words.longest() >= HEAVY_ITEM_BYTES;
    let item = ReadWordsResponse { notes: file.warnings, ..Default::default() };
    Ok((Head::default(), Some(Words { words, scores, next: 0, item, is_heavy })))
}

/// A value is one text, or a JSON array of texts for an option that takes a list.
fn options(given: &HashMap<String, String>) -> Result<Options, Error> {
    let refuse = |cause: String| Error::invalid("options", "BAD_OPTION", cause);
    let mut known = [settings::names::<Options>(), settings::names::<FoldingOptions>()].concat();
    known.retain(|name| name != "encoding");
    let mut given: Vec<_> = given.iter().collect();
    given.sort_unstable();
    let mut stated = Vec::new();
    for (name, value) in given {
        if !known.contains(name) {
            return Err(refuse(format!(
                "{} is no option; use {}",
                excerpt(name),
                known.join(", ")
            )));
        }
        let values = (value.len() <= MAX_OPTION_BYTES)
            .then(|| serde_json::from_str(value).unwrap_or_else(|_| vec![value.clone()]));
        let Some(values) = values.filter(|values| values.len() <= MAX_VALUES) else {
            let limit = format!("{MAX_OPTION_BYTES} bytes or {MAX_VALUES} values");
            return Err(refuse(format!("{name}: has over {limit}; give fewer")));
        };
        stated.push((&**name, values));
    }
    let blame = |(name, cause)| refuse(format!("{name}: {cause}"));
    let options = Options { origin: Origin::Call, ..settings::parse(&stated).map_err(blame)? };
    let folding: FoldingOptions = settings::parse(&stated).map_err(blame)?;
    folding.apply_to(options).map_err(|error| refuse(error.to_string()))
}

fn refusal(error: FileError, limits: &Limits) -> Error {
    let as_json = |values: &[String]| serde_json::json!(values).to_string();
    match &error.kind {
        Kind::Fault => Error::invalid("text", "UNREADABLE_TEXT", error),
        Kind::Ambiguous(ambiguity) => {
            let value = |choice: &Vec<String>| match &choice[..] {
                [one] if !one.starts_with('[') => one.clone(),
                values => as_json(values),
            };
            let choices: Vec<String> = ambiguity.choices.iter().map(value).collect();
            let (cause, option) = (error.to_string(), ambiguity.option);
            Error::AmbiguousText { cause, option, choices: as_json(&choices) }
        }
        Kind::Halted => Error::Halted,
        Kind::TooManyWords => Error::too_many_entries(limits.max_words),
        &Kind::WordTooLong(bytes) => Error::word_too_long("text", bytes, limits.max_word_bytes),
    }
}

pub(super) struct Words {
    words: StringList,
    /// One for each word, or none at all.
    scores: Vec<f64>,
    next: usize,
    /// Room for one word and its score. The notes are in it until the first is sent.
    item: ReadWordsResponse,
    is_heavy: bool,
}

impl Messages for Words {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        let Self { words, scores, next, item, .. } = self;
        item.word_list.resize(1, String::new());
        out.items(job, |out| {
            if *next == words.len() {
                return Ok(false);
            }
            words.get(*next).clone_into(&mut item.word_list[0]);
            item.word_scores.clear();
            item.word_scores.extend(scores.get(*next));
            item.encode(out).expect("a vector grows");
            item.notes.clear();
            *next += 1;
            Ok(true)
        })?;
        Ok(*next < words.len())
    }

    fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    fn memory(&self) -> usize {
        self.words.memory() + size_of_val(&self.scores[..])
    }
}
