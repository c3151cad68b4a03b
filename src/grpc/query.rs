//! Turns a request's fields into what the engine takes, or says what is wrong with them.

use std::borrow::Cow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::decode::{Scope, check_word_size};
use super::work::Job;
use super::{Error, Limits};
use crate::catalog::{Catalog, Entry, Snapshot};
use crate::engine::{Board, Dictionary, Meter, WordError, word};
use crate::excerpt::excerpt;

/// Keeps a status well inside the 8 KiB that clients allow for trailers.
const MAX_NAMES_SHOWN: usize = 20;

/// All that a handler has besides its own fields.
pub(super) struct Query<'a> {
    pub(super) scope: Scope,
    pub(super) limits: &'a Limits,
    pub(super) catalog: &'a Catalog,
    /// The dictionaries as they were when the call began.
    pub(super) dictionaries: &'a Snapshot,
    pub(super) job: &'a mut Job,
}

/// A normalised word, and the field that it came from.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) field: &'static str,
    pub(super) text: Cow<'a, str>,
    pub(super) letters: usize,
}

/// The board for a request, and the dictionary that it came from.
pub(super) struct Opened {
    pub(super) board: Board,
    pub(super) entry: Option<Arc<Entry>>,
}

impl Opened {
    /// "name@fingerprint", or nothing for a `word_list`.
    pub(super) fn pin(&self) -> String {
        let entry = self.entry.as_ref();
        entry.map_or_else(String::new, |entry| entry.pin().into())
    }
}

impl Query<'_> {
    pub(super) fn word<'t>(&self, field: &'static str, text: &'t str) -> Result<Word<'t>, Error> {
        check_word_size(field, text, self.limits)?;
        let text = word::normalise(text).map_err(|error| match error {
            WordError::Empty => Error::invalid(field, "EMPTY_WORD", error),
            _ => Error::invalid(field, "NOT_A_WORD", format!("{} {error}", excerpt(text))),
        })?;
        Ok(Word { field, letters: word::letter_count(&text), text })
    }

    pub(super) fn optional_word<'t>(
        &self,
        field: &'static str,
        text: &'t str,
    ) -> Result<Option<Word<'t>>, Error> {
        (!text.is_empty()).then(|| self.word(field, text)).transpose()
    }

    pub(super) fn offset(&mut self, text: &str) -> Result<BigUint, Error> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            let cause = format!("{} is not a number in decimal digits", excerpt(text));
            return Err(Error::invalid("offset", "BAD_OFFSET", cause));
        }
        let (digits, limit) = (text.trim_start_matches('0'), self.limits.max_count_digits);
        if digits.len() > limit {
            let cause = format!("offset: has {} digits", digits.len());
            return Err(Error::too_large(cause, "max-count-digits", limit));
        }
        self.job.spend((digits.len() / 16).saturating_pow(2))?;
        Ok(BigUint::parse_bytes(digits.as_bytes(), 10).unwrap_or_default())
    }

    pub(super) fn has_words(&self) -> bool {
        !self.scope.word_list.is_empty() || !self.scope.dictionary.is_empty()
    }

    /// Looks up "name" or "name@fingerprint".
    pub(super) fn dictionary(&self, field: &'static str, key: &str) -> Result<Arc<Entry>, Error> {
        let (name, pinned) = key.split_once('@').map_or((key, None), |(n, f)| (n, Some(f)));
        let Some(entry) = self.dictionaries.get(name) else {
            let shown = self.dictionaries.keys().take(MAX_NAMES_SHOWN);
            let mut known = shown.map(String::as_str).collect::<Vec<_>>().join(", ");
            if self.dictionaries.len() > MAX_NAMES_SHOWN {
                known += " and more (see ListDictionaries)";
            }
            let name = excerpt(name);
            return Err(Error::UnknownDictionary { field, name, known });
        };
        match pinned {
            Some(pinned) if pinned != entry.fingerprint() => Err(Error::DictionaryChanged {
                field,
                pinned: excerpt(pinned),
                current: entry.pin().into(),
            }),
            _ => Ok(Arc::clone(entry)),
        }
    }

    /// The request's words of `letters` letters, under its rules.
    pub(super) fn open(&mut self, letters: usize) -> Result<Opened, Error> {
        let scope = &self.scope;
        if !scope.word_list.is_empty() && !scope.dictionary.is_empty() {
            let cause = "is set together with word_list; use one or the other";
            return Err(Error::invalid("dictionary", "TWO_WORD_SOURCES", cause));
        }
        let named = (!scope.dictionary.is_empty()).then_some(&scope.dictionary);
        let entry = (named.map(|key| self.dictionary("dictionary", key))).transpose()?;
        self.check_score_rules(entry.as_deref())?;
        let shelf = match &entry {
            Some(entry) => entry.dictionary.shelf(letters),
            None => Dictionary::of_length(&scope.word_list, letters, self.job)?.shelf(letters),
        };
        let board = Board::new(shelf, &scope.rules, self.job)?;
        if let Some(entry) = &entry {
            self.catalog.index_in_background(entry, board.shelf());
        }
        Ok(Opened { board, entry })
    }

    /// As [`open`](Self::open), for the calls that have no outcome to report "no words" in.
    pub(super) fn open_with_words(&mut self, letters: usize) -> Result<Opened, Error> {
        if !self.has_words() {
            let cause = "the request gives no words; set word_list or dictionary";
            return Err(Error::invalid("word_list", "NO_WORDS", cause));
        }
        self.open(letters)
    }

    fn check_score_rules(&self, entry: Option<&Entry>) -> Result<(), Error> {
        let field = match self.scope.rules.min_score {
            Some(score) if score.is_nan() => {
                return Err(Error::invalid("rules.min_score", "OUT_OF_RANGE", "is not a number"));
            }
            Some(_) => "rules.min_score",
            None if self.scope.rules.uphill => "rules.uphill",
            None => return Ok(()),
        };
        let words = match entry {
            Some(entry) if entry.dictionary.is_scored() => return Ok(()),
            Some(entry) => entry.name(),
            None => "a word_list",
        };
        let cause = format!("needs a dictionary with scores, and {words} has none");
        Err(Error::invalid(field, "NO_SCORES", cause))
    }
}

impl Word<'_> {
    fn invalid(&self, reason: &'static str, cause: impl std::fmt::Display) -> Error {
        Error::invalid(self.field, reason, format!("{} {cause}", excerpt(&self.text)))
    }

    pub(super) fn check_as_long_as(&self, other: &Word) -> Result<(), Error> {
        if self.letters == other.letters {
            return Ok(());
        }
        let cause = format!(
            "has length {}, but {} has length {}; a step never adds or drops a letter",
            self.letters, other.field, other.letters
        );
        Err(self.invalid("LENGTH_MISMATCH", cause))
    }

    pub(super) fn check_scored(&self, board: &Board) -> Result<(), Error> {
        match board.lacks_score(&self.text) {
            true => Err(self.invalid("NO_SCORES", "has no score, which rules.uphill needs")),
            false => Ok(()),
        }
    }

    /// An end word that is neither in the list nor accepted is unlisted, and not unscored.
    pub(super) fn check_scored_as_end(&self, board: &Board) -> Result<(), Error> {
        match self.check_scored(board) {
            Err(_) if !board.lists(&self.text) && !board.accepts_end(&self.text) => Ok(()),
            checked => checked,
        }
    }

    /// For the calls that have no outcome to report an unlisted end word in.
    pub(super) fn check_is_end(&self, board: &Board) -> Result<(), Error> {
        self.check_scored_as_end(board)?;
        let cause = "is not in the list, or the rules exclude it; see rules.allow_unlisted_end";
        match board.accepts_end(&self.text) {
            true => Ok(()),
            false => Err(self.invalid("END_NOT_LISTED", cause)),
        }
    }
}

/// `value` as a size, if it is at least `least`.
pub(super) fn at_least(
    field: &'static str,
    value: impl Into<i64>,
    least: u64,
) -> Result<u64, Error> {
    let value = value.into();
    let in_range = u64::try_from(value).ok().filter(|&value| value >= least);
    in_range.ok_or_else(|| {
        let cause = match least {
            0 => format!("is {value}, and must not be negative"),
            _ => format!("is {value}, and must be at least {least}"),
        };
        Error::invalid(field, "OUT_OF_RANGE", cause)
    })
}
