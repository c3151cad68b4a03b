//! How one dictionary of a catalog file is made.

use std::collections::HashSet;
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
    pub(super) remove: Vec<Part>,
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
        file.into_iter().chain(&self.add).chain(&self.remove)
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
            if facts.ends_dictionary.is_empty() && !base.facts.ends_dictionary.is_empty() {
                (facts.ends_dictionary, facts.ends_inherited) =
                    (base.facts.ends_dictionary.clone(), true);
            }
        }
        if let Some((line, name)) = &self.ends_dictionary {
            if !name.is_empty() && !is_known(name) {
                let cause =
                    format!("ends-dictionary {} is no dictionary; check its name", excerpt(name));
                return Err(FileError::at(*line, cause));
            }
            (facts.ends_dictionary, facts.ends_inherited) = (name.clone(), false);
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
        let folding = words.folding().clone();
        for part in &self.add {
            part.read(&folding, warn)?.each_sorted(|word, score| _ = words.add(word, score));
        }
        let mut removed = HashSet::new();
        for part in &self.remove {
            part.read(&folding, warn)?.each_sorted(|word, _| _ = removed.insert(word.to_owned()));
        }
        if !removed.is_empty() {
            let all = std::mem::replace(&mut words, DictionaryBuilder::folded(folding));
            all.each_sorted(|word, score| {
                if !removed.contains(word) {
                    _ = words.add(word, score);
                }
            });
        }
        match words.is_empty() {
            true => Err(FileError::at(self.line, "leaves the dictionary no words; remove fewer")),
            false => Ok(words),
        }
    }
}
