//! How one dictionary of a catalog file is made.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::entry::{Entry, Snapshot};
use crate::engine::{DictionaryBuilder, Folding, excerpt};
use crate::wordfile::{self, FileError, Options};

#[derive(Debug)]
pub(super) struct Recipe {
    /// Where it is in the catalog file.
    pub(super) line: usize,
    pub(super) start: Start,
    pub(super) add: Vec<Part>,
    pub(super) set_scores: Vec<Part>,
    pub(super) remove: Vec<Part>,
    /// With its line. Words that score less, or have no score, are left out.
    pub(super) min_score: Option<(usize, f64)>,
    /// None takes that of the base.
    pub(super) folding: Option<Folding>,
    /// Each with its line. None takes that of the built-in list of the same name, or of the base.
    pub(super) ends_dictionary: Option<(usize, String)>,
    pub(super) polite_score: Option<(usize, f64)>,
}

#[derive(Debug)]
pub(super) enum Start {
    File(Box<Part>),
    Base(String),
}

/// A word file, and how to read it.
#[derive(Debug)]
pub(super) struct Part {
    /// Where the catalog file names it.
    pub(super) line: usize,
    pub(super) path: PathBuf,
    pub(super) options: Options,
}

impl Part {
    fn read(
        &self,
        folding: &Folding,
        warn: &mut dyn FnMut(String),
    ) -> Result<DictionaryBuilder, FileError> {
        let Self { line, path, options } = self;
        // A pipe could hold a reload up for ever.
        if path.metadata().is_ok_and(|kind| !kind.is_file()) {
            return Err(FileError::at(*line, format!("{path:?} is not a regular file; name one")));
        }
        let options = Options { folding: folding.clone(), ..options.clone() };
        let file = wordfile::read_path(path, &options)
            .map_err(|error| FileError::at(*line, format!("{path:?}: {error}")))?;
        file.warnings.iter().for_each(|warning| warn(format!("{path:?}: {warning}")));
        Ok(file.words)
    }

    /// Its words, folded as `words` are, each with its score.
    fn scores(
        &self,
        words: &DictionaryBuilder,
        warn: &mut dyn FnMut(String),
    ) -> Result<BTreeMap<String, Option<f64>>, FileError> {
        let mut scores = BTreeMap::new();
        self.read(words.folding(), warn)?
            .each_sorted(|word, score| _ = scores.insert(word.into(), score));
        Ok(scores)
    }

    fn warn_of<'a>(
        &self,
        mut words: impl Iterator<Item = &'a str>,
        what: &str,
        warn: &mut dyn FnMut(String),
    ) {
        if let Some(first) = words.next() {
            warn(format!(
                "{:?}: {what}: {}, such as {}",
                self.path,
                1 + words.count(),
                excerpt(first)
            ));
        }
    }
}

impl Recipe {
    pub(super) fn base(&self) -> Option<&str> {
        match &self.start {
            Start::Base(name) => Some(name),
            Start::File(_) => None,
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        let file = match &self.start {
            Start::File(part) => Some(&**part),
            Start::Base(_) => None,
        };
        file.into_iter().chain(&self.add).chain(&self.set_scores).chain(&self.remove)
    }

    pub(super) fn state_facts(
        &self,
        entry: &mut Entry,
        bases: &Snapshot,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<(), FileError> {
        let (is_scored, facts) = (entry.dictionary().is_scored(), &mut entry.facts);
        if let Some(base) = self.base().and_then(|name| bases.get(name)) {
            facts.polite_score =
                base.facts.polite_score.or(facts.polite_score).filter(|_| is_scored);
            if facts.ends_dictionary.is_empty() {
                facts.ends_dictionary.clone_from(&base.facts.ends_dictionary);
            }
        }
        if let Some((line, name)) = &self.ends_dictionary {
            if !name.is_empty() && !is_known(name) {
                let cause =
                    format!("ends-dictionary {} is no dictionary; check its name", excerpt(name));
                return Err(FileError::at(*line, cause));
            }
            facts.ends_dictionary.clone_from(name);
        }
        if let Some((line, score)) = self.polite_score {
            if !is_scored {
                return Err(FileError::at(line, "polite-score needs a dictionary with scores"));
            }
            facts.polite_score = Some(score);
        }
        Ok(())
    }

    /// Removing comes last, so a word that is both added and removed is not there.
    pub(super) fn make(
        &self,
        bases: &Snapshot,
        warn: &mut dyn FnMut(String),
    ) -> Result<DictionaryBuilder, FileError> {
        let mut words = match &self.start {
            Start::File(part) => part.read(&self.folding.clone().unwrap_or_default(), warn)?,
            Start::Base(name) => {
                let cause =
                    || format!("the base {} is no dictionary; check its name", excerpt(name));
                let base = bases.get(name).ok_or_else(|| FileError::at(self.line, cause()))?;
                let base = base.dictionary();
                let folding = self.folding.as_ref().unwrap_or(base.folding());
                let mut words = DictionaryBuilder::folded(folding.clone());
                base.words().for_each(|(word, score)| _ = words.add(word, score));
                words
            }
        };
        for part in &self.add {
            let added = part.scores(&words, warn)?;
            let is_lower = |&(word, old): &(&str, f64)| {
                added.get(word).copied().flatten().is_some_and(|new| new < old)
            };
            let kept: BTreeSet<&str> =
                words.scored().filter(is_lower).map(|(word, _)| word).collect();
            part.warn_of(
                kept.into_iter(),
                "words that keep their higher score, which only set-scores can lower",
                warn,
            );
            added.iter().for_each(|(word, &score)| _ = words.add(word, score));
        }
        for part in &self.set_scores {
            let mut scores = part.scores(&words, warn)?;
            if !scores.is_empty() && scores.values().all(Option::is_none) {
                let way_out = "give a word one, or name their column with score-column, \
                    which in a JSON object is \"value\"";
                let cause = format!("{:?} has no scores to set; {way_out}", part.path);
                return Err(FileError::at(part.line, cause));
            }
            words = words.rescored(|word, old| Some(scores.remove(word).unwrap_or(old)));
            part.warn_of(
                scores.keys().map(String::as_str),
                "words that are not in the dictionary, and are not added",
                warn,
            );
        }
        for part in &self.remove {
            let removed = part.scores(&words, warn)?;
            words = words.rescored(|word, score| (!removed.contains_key(word)).then_some(score));
        }
        if let Some((line, least)) = self.min_score {
            words = words.rescored(|_, score| (score >= Some(least)).then_some(score));
            if words.is_empty() {
                return Err(FileError::at(line, "min-score leaves no words; none scores so much"));
            }
        }
        match words.is_empty() {
            true => Err(FileError::at(self.line, "leaves the dictionary no words; remove fewer")),
            false => Ok(words),
        }
    }
}
