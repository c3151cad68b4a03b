//! A dictionary with its name and fingerprint.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, Weak};

use sha2::{Digest, Sha256};

use crate::built_in::{self, Facts, Parts};
use crate::engine::{
    Dictionary, DictionaryBuilder, Folding, GraphKey, Halt, Host, Meter, SearchIndex, SharedWork,
    WorkHandle,
};
use crate::pin::Pin;

const FINGERPRINT_BYTES: usize = 8;

/// The dictionaries at one moment. A call keeps the one it began with.
///
/// A key such as "words@next" holds a *standby*: another version of "words", which answers only
/// the calls that give its fingerprint.
pub(crate) type Snapshot = BTreeMap<String, Arc<Entry>>;

/// The dictionaries that answer to their names alone.
pub(crate) fn by_name(all: &Snapshot) -> impl Iterator<Item = &Arc<Entry>> {
    all.iter().filter(|(key, entry)| *key == entry.name()).map(|(_, entry)| entry)
}

/// The standby that `pin`, a "name@fingerprint", stands for.
pub(crate) fn standby<'a>(all: &'a Snapshot, pin: &str) -> Option<&'a Arc<Entry>> {
    let mut standbys = all.iter().filter(|(key, entry)| *key != entry.name());
    standbys.find(|(_, entry)| entry.pin() == pin).map(|(_, entry)| entry)
}

#[derive(Debug)]
pub(crate) struct Entry {
    name: String,
    pub(crate) facts: Facts,
    /// The pin, "name@fingerprint", and the words.
    sorted: OnceLock<(String, Dictionary)>,
    /// A built-in list is read and sorted only when it is first needed.
    built_in: Parts,
}

/// Users keep fingerprints, so this may never change: the start of the SHA-256 of one line for
/// each word, in code-point order. A line is the word; then, if it has a score, a tab and the
/// score's eight IEEE 754 bytes, big-endian; then a line feed. The lines of a folding come first.
fn sort(name: &str, words: DictionaryBuilder) -> (String, Dictionary) {
    let mut hasher = Sha256::new();
    hasher.update(words.folding().describe());
    let dictionary = words.build_observed(|word, score| {
        hasher.update(word);
        if let Some(score) = score {
            hasher.update("\t");
            hasher.update(score.to_be_bytes());
        }
        hasher.update("\n");
    });
    let digest = hasher.finalize();
    let fingerprint: String =
        digest[..FINGERPRINT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect();
    (Pin::new(name, &fingerprint).to_string(), dictionary)
}

impl Entry {
    pub(crate) fn new(name: &str, words: DictionaryBuilder) -> Self {
        let (sorted, mut entry) = (sort(name, words), Self::built_in((name, &[])));
        entry.facts.polite_score.take_if(|_| !sorted.1.is_scored());
        Self { sorted: sorted.into(), ..entry }
    }

    pub(crate) fn built_in((name, list): (&str, Parts)) -> Self {
        Self {
            name: name.into(),
            facts: built_in::facts(name),
            sorted: OnceLock::new(),
            built_in: list,
        }
    }

    fn sorted(&self) -> &(String, Dictionary) {
        self.sorted.get_or_init(|| sort(&self.name, built_in::read(self.built_in)))
    }

    /// False for a dictionary of the user's, even one that takes a built-in list's name.
    pub(crate) fn is_built_in(&self) -> bool {
        !self.built_in.is_empty()
    }

    pub(crate) fn is_sorted(&self) -> bool {
        self.sorted.get().is_some()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn dictionary(&self) -> &Dictionary {
        &self.sorted().1
    }

    /// A built-in list has no folding, so this never has to read one.
    pub(crate) fn folding(&self) -> &Folding {
        self.sorted.get().map_or(Folding::NONE, |(_, dictionary)| dictionary.folding())
    }

    pub(crate) fn pin(&self) -> &str {
        &self.sorted().0
    }

    pub(crate) fn fingerprint(&self) -> &str {
        Pin::parse(self.pin()).fingerprint.unwrap_or_default()
    }

    /// The indexes that have been built, each with the key of its graph.
    pub(super) fn built_indexes(&self) -> impl Iterator<Item = (GraphKey, Weak<SearchIndex>)> {
        self.sorted.get().into_iter().flat_map(|(_, dictionary)| dictionary.built_indexes())
    }
}

impl SharedWork for Entry {
    fn run(&self, _: &dyn Meter) -> Result<WorkHandle, Halt> {
        self.sorted();
        Ok(Arc::new(()))
    }
}

/// Has the host read and sort those of `entries` that are built-in lists not yet in use.
pub(crate) fn sort_first<'a>(
    entries: impl IntoIterator<Item = &'a Arc<Entry>>,
    host: &dyn Host,
) -> Result<(), Halt> {
    let unsorted = entries.into_iter().filter(|entry| !entry.is_sorted());
    let work: Vec<_> = unsorted.map(|entry| Arc::clone(entry) as _).collect();
    if work.is_empty() { Ok(()) } else { host.finish_first(work) }
}
