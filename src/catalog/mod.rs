//! The dictionaries that a server holds, by name.

mod entry;
mod error;
mod file;
mod folder;
mod loader;
mod name;
mod recipe;
mod tabulator;

use std::sync::{Arc, PoisonError, RwLock};

pub(crate) use entry::{Entry, Snapshot, by_name, sort_first, standby};
pub(crate) use error::LoadError;
use loader::Loader;
pub(crate) use loader::Sources;
pub(crate) use name::{NAME_RULE, is_allowed_name};
pub(crate) use tabulator::Tabulator;

use crate::built_in;

#[derive(Debug)]
struct Current(RwLock<Arc<Snapshot>>);

impl Current {
    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// What is served when no source has a dictionary of the same name.
    base: Snapshot,
    current: Arc<Current>,
    tabulator: Tabulator,
}

impl Catalog {
    /// The built-in dictionaries and `extra`, with `table_bytes` for their distance tables.
    pub(crate) fn new(extra: impl IntoIterator<Item = Entry>, table_bytes: usize) -> Self {
        let named = |entry: Entry| (entry.name().to_owned(), Arc::new(entry));
        let base: Snapshot =
            built_in::LISTS.map(Entry::built_in).into_iter().chain(extra).map(named).collect();
        let current = Arc::new(Current(RwLock::new(Arc::new(base.clone()))));
        Self { tabulator: Tabulator::new(Arc::clone(&current), table_bytes), current, base }
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.current.snapshot()
    }

    pub(crate) fn tabulator(&self) -> Tabulator {
        self.tabulator.clone()
    }

    /// Serves what `sources` give in place of what they gave before: all of it or, on an error,
    /// none. A dictionary that has not changed keeps its indexes. With `wanted`, the catalog
    /// file's other dictionaries may be left unread.
    pub(crate) fn load(
        &self,
        sources: &Sources,
        wanted: Option<&[&str]>,
        warn: &mut dyn FnMut(String),
    ) -> Result<(), LoadError> {
        self.read(sources, wanted, warn).map(|next| self.serve(next))
    }

    /// The first half of [`load`](Self::load), which changes nothing.
    pub(crate) fn read(
        &self,
        sources: &Sources,
        wanted: Option<&[&str]>,
        warn: &mut dyn FnMut(String),
    ) -> Result<Snapshot, LoadError> {
        Loader { before: &self.snapshot(), next: self.base.clone(), warn }.load(sources, wanted)
    }

    pub(crate) fn serve(&self, next: Snapshot) {
        *self.current.0.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(next);
    }
}

#[cfg(test)]
mod tests;
