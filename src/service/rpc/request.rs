//! A decoded request, with the words that it names and a solver for them.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use crate::catalog::{Entry, Snapshot, by_name, sort_first, standby};
use crate::engine::words::first_disputed;
use crate::engine::{Answer, Census, Meter, Solver, StringList, WordSource, excerpt};
use crate::field_names::BadField;
use crate::pin::Pin;
use crate::proto::{self, Outcome};
use crate::service::budget::{Job, RequestBody};
use crate::service::report::Phase;
use crate::service::schedule::Schedule;
use crate::service::wire::fields::{Decodable, Field};
use crate::service::wire::{
    Decoded, Encoding, Error, decode, decode_for_trial, from_json, inflate,
};

/// The most dictionaries that an error lists. Clients allow a status only 8 KiB.
const MAX_NAMES_SHOWN: usize = 20;

/// What every handler is given.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) upload: &'a RequestBody,
    /// The dictionaries as they were when the call began.
    pub(crate) dictionaries: &'a Snapshot,
    pub(crate) schedule: &'a Schedule,
    pub(crate) encoding: Encoding,
}

/// Dereferences to the message.
pub(super) struct Request<'a, M> {
    decoded: Decoded<M>,
    pub(super) dictionaries: &'a Snapshot,
    pub(super) schedule: &'a Schedule,
    /// The dictionary, or None for a `word_list`. If it was not found, that error is reported only
    /// once the solver has found nothing wrong with the question itself.
    entry: Result<Option<&'a Arc<Entry>>, Error>,
    /// In a trial, this stands for the `word_list`.
    census: Option<Census>,
    pub(super) job: &'a Job,
}

impl<M> Deref for Request<'_, M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.decoded.message
    }
}

impl<'a, M: Decodable> Request<'a, M> {
    /// Decodes `input`, and has `handler` answer it.
    pub(super) fn handle<T>(
        Input { upload, dictionaries, schedule, encoding }: Input<'a>,
        job: &'a Job,
        handler: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        job.enter(Phase::Decode);
        job.spend(2 * upload.bytes.len())?;
        let limits = job.limits();
        let mut bytes = Cow::Borrowed(&upload.bytes[..]);
        if upload.is_gzip {
            bytes = inflate(&bytes, limits.max_request_bytes, job)?.into();
        }
        if let Some(method) = encoding.json {
            bytes = from_json(&bytes, &method.input(), limits, job)?.into();
        }
        if job.is_trial {
            let (decoded, census) = decode_for_trial(&bytes, limits, job)?.ok_or(Error::Halted)?;
            let (entry, census) = (Ok(None), Some(census));
            return handler(&mut Self { decoded, dictionaries, schedule, entry, census, job });
        }
        let decoded: Decoded<M> = decode(&bytes, limits, job)?;
        drop(bytes);
        let (dictionary, scores) = decoded.message.dictionary_and_scores();
        let entry = match dictionary {
            "" => Ok(None),
            // The template that grpcurl prints has one empty entry.
            _ if !decoded.word_list.text().is_empty() => {
                let cause = "is set together with word_list; use one or the other";
                Err(Error::invalid("dictionary", "TWO_WORD_SOURCES", cause))
            }
            key => look_up(dictionaries, "dictionary", key, job).map(Some),
        };
        let entry =
            entry.and_then(|entry| check_scores(scores, &decoded.word_list, job).map(|()| entry));
        if let (Some(report), Ok(Some(entry))) = (&job.report, &entry) {
            report.findings().dictionary = Some(entry.pin().into());
        }
        if entry.is_ok() {
            job.enter(Phase::Search);
        }
        let mut request = Self { decoded, dictionaries, schedule, entry, census: None, job };
        handler(&mut request).map_err(|error| match (error, request.entry) {
            (Error::Halted, Err(no_words)) => no_words,
            (Error::WordTooLong(cause), _) => {
                Error::too_large(cause, "max-word-bytes", limits.max_word_bytes)
            }
            (error, _) => error,
        })
    }

    pub(super) fn solver(&self) -> Solver<'_, Job> {
        let words = match (&self.entry, &self.census) {
            (_, Some(census)) => WordSource::Counted(census),
            (Ok(Some(entry)), _) => WordSource::Dictionary(entry.dictionary(), entry.name()),
            (Ok(None), _) => {
                WordSource::List(&self.decoded.word_list, self.dictionary_and_scores().1)
            }
            (Err(_), _) => WordSource::Unavailable,
        };
        let max_word_bytes = self.job.limits().max_word_bytes;
        Solver::metered(words, &self.decoded.rules, self.job).max_word_bytes(max_word_bytes)
    }

    /// The dictionary that the request names, if it names one and the server has it.
    pub(super) fn entry(&self) -> Option<&'a Arc<Entry>> {
        *self.entry.as_ref().ok()?
    }

    pub(super) fn shape(&self) -> &proto::Shape {
        &self.decoded.shape
    }

    pub(super) fn take_list(&mut self, field: Field) -> StringList {
        self.decoded.take_list(field)
    }

    /// A second dictionary, if `key` names one. If the server lacks it, the error is kept for
    /// `handle` to report after any fault in the question itself.
    pub(super) fn other_dictionary(&mut self, field: &'static str, key: &str) -> Option<&'a Entry> {
        match look_up(self.dictionaries, field, given(key)?, self.job) {
            Ok(entry) => return Some(entry),
            Err(error) => self.entry = Err(error),
        }
        None
    }

    /// "name@fingerprint", or nothing for a `word_list`.
    pub(super) fn pin(&self) -> String {
        self.entry().map(|entry| entry.pin().into()).unwrap_or_default()
    }

    pub(super) fn has_words(&self) -> bool {
        !matches!(self.entry, Ok(None) if self.decoded.word_list.is_empty())
    }

    pub(super) fn outcome<T>(&self, answer: &Answer<T>) -> Outcome {
        let outcome = outcome(answer, self.has_words());
        self.job.report.iter().for_each(|report| report.findings().outcome = Some(outcome));
        outcome
    }
}

pub(super) fn outcome<T>(answer: &Answer<T>, has_words: bool) -> Outcome {
    match answer {
        Answer::Found(_) => Outcome::Found,
        Answer::NotConnected => Outcome::NotConnected,
        Answer::NoneOfThatShape => Outcome::NoneOfThatShape,
        Answer::EndNotListed if has_words => Outcome::EndNotListed,
        Answer::EndNotListed => Outcome::NoWords,
    }
}

fn check_scores(scores: &[f64], words: &StringList, job: &Job) -> Result<(), Error> {
    if !scores.is_empty() && scores.len() != words.len() {
        let cause = format!(
            "has size {}, but word_list has size {}; give one for each of its entries, or NaN",
            scores.len(),
            words.len()
        );
        return Err(Error::invalid("word_scores", "LENGTH_MISMATCH", cause));
    }
    if let Some(at) = scores.iter().position(|score| score.is_infinite()) {
        let cause = "is infinite; give a finite score, or NaN for none".into();
        let field = BadField { name: "word_scores".into(), index: Some(at), cause, remedy: None };
        return Err(Error::Invalid { reason: "OUT_OF_RANGE", field: field.into() });
    }
    let Some((word, [one, other])) = first_disputed(words, scores, job)? else { return Ok(()) };
    let cause =
        format!("gives {} both {one:?} and {other:?}; give each word one score", excerpt(&word));
    Err(Error::invalid("word_scores", "CONFLICTING_SCORES", cause))
}

/// A string field is unset if it is empty.
pub(super) fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

/// Finds "name" or "name@fingerprint".
pub(super) fn look_up<'a>(
    all: &'a Snapshot,
    field: &'static str,
    key: &str,
    job: &Job,
) -> Result<&'a Arc<Entry>, Error> {
    let Pin { name, fingerprint: pinned } = Pin::parse(key);
    let Some(entry) = all.get(name) else {
        let mut names = by_name(all).map(|entry| entry.name());
        let mut known = names.by_ref().take(MAX_NAMES_SHOWN).collect::<Vec<_>>().join(", ");
        if names.next().is_some() {
            known += " and more (see ListDictionaries)";
        }
        return Err(Error::UnknownDictionary { field, name: excerpt(name), known });
    };
    sort_first([entry], job)?;
    match pinned {
        Some(pinned) if pinned != entry.fingerprint() => standby(all, key).ok_or_else(|| {
            Error::DictionaryChanged { field, pinned: excerpt(pinned), current: entry.pin().into() }
        }),
        _ => Ok(entry),
    }
}
