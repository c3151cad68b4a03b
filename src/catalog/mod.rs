//! The dictionaries that a server holds, by name.

mod built_in;
mod entry;
mod folder;
mod tabulator;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

pub(crate) use entry::Entry;
pub(crate) use folder::{FolderError, NAME_RULE, is_allowed_name};
pub(crate) use tabulator::Tabulator;

/// The dictionaries at one moment. A call keeps the one it began with.
pub(crate) type Snapshot = BTreeMap<String, Arc<Entry>>;

#[derive(Debug)]
struct Current(RwLock<Arc<Snapshot>>);

impl Current {
    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// What is served when the folder has no file of the same name.
    base: Snapshot,
    current: Arc<Current>,
    tabulator: Tabulator,
}

impl Catalog {
    /// The built-in dictionaries and `extra`, with `table_bytes` for their distance tables.
    pub(crate) fn new(extra: impl IntoIterator<Item = Entry>, table_bytes: usize) -> Self {
        let named = |entry: Entry| (entry.name().to_owned(), Arc::new(entry));
        let base: Snapshot = built_in::all().into_iter().chain(extra).map(named).collect();
        let current = Arc::new(Current(RwLock::new(Arc::new(base.clone()))));
        Self { tabulator: Tabulator::new(Arc::clone(&current), table_bytes), current, base }
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.current.snapshot()
    }

    pub(crate) fn tabulator(&self) -> Tabulator {
        self.tabulator.clone()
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
        *self.current.0.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(next);
        Ok(())
    }
}
