//! The dictionaries that a server holds, by name.

mod entry;
pub(crate) mod file;
mod folder;
mod indexer;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

pub(crate) use entry::Entry;
pub(crate) use folder::FolderError;
use indexer::Indexer;

use crate::engine::{DictionaryBuilder, Shelf};

const BUILT_IN: [(&str, &str); 2] = [
    ("en", include_str!("../../data/en.txt")),
    ("en-common", include_str!("../../data/en-common.txt")),
];

/// The dictionaries at one moment. A call keeps the one it began with.
pub(crate) type Snapshot = BTreeMap<String, Arc<Entry>>;

#[derive(Debug)]
pub(crate) struct Catalog {
    /// What is served when the folder has no file of the same name.
    base: Snapshot,
    current: RwLock<Arc<Snapshot>>,
    indexer: Indexer,
}

impl Catalog {
    /// The built-in dictionaries and `extra`, with `index_bytes` for their distance tables.
    pub(crate) fn new(extra: Option<Entry>, index_bytes: usize) -> Self {
        let built_in = BUILT_IN.into_iter().map(|(name, text)| {
            let mut words = DictionaryBuilder::default();
            for line in text.lines() {
                words.add(line, None).expect("built-in lists hold only words");
            }
            Entry::new(name, words)
        });
        let named = |entry: Entry| (entry.name().to_owned(), Arc::new(entry));
        let base: Snapshot = built_in.chain(extra).map(named).collect();
        Self {
            current: RwLock::new(Arc::new(base.clone())),
            base,
            indexer: Indexer::new(index_bytes),
        }
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Serves the files of `folder` in place of those before: all of them or, on an error,
    /// none. A dictionary whose words have not changed keeps its indexes.
    pub(crate) fn load(&self, folder: &Path) -> Result<(), FolderError> {
        let before = self.snapshot();
        let mut next = self.base.clone();
        for (name, path) in folder::list(folder)? {
            let entry = Entry::new(&name, folder::read(&path)?);
            let unchanged = before.get(&name).filter(|old| old.pin() == entry.pin());
            next.insert(name, unchanged.cloned().unwrap_or_else(|| Arc::new(entry)));
        }
        let next = Arc::new(next);
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = next;
        Ok(())
    }

    /// Sees to the distance table of a shelf of `entry`, the first time that it is asked for.
    pub(crate) fn index_in_background(&self, entry: &Entry, shelf: &Arc<Shelf>) {
        if shelf.claim_table() {
            self.indexer.enqueue(entry.pin(), shelf);
        }
    }
}
