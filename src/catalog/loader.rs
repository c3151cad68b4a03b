//! Makes the next snapshot from a folder and a catalog file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::{Entry, Snapshot};
use super::error::LoadError;
use super::file::{self, Recipes};
use super::folder;
use super::name::name_in;
use crate::wordfile::{self, FileError, Options, Origin};

/// Where dictionaries come from, besides the built-in ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub(crate) folder: Option<PathBuf>,
    pub(crate) file: Option<PathBuf>,
}

impl Sources {
    pub(crate) fn is_empty(&self) -> bool {
        self.folder.is_none() && self.file.is_none()
    }
}

pub(super) struct Loader<'a> {
    pub(super) before: &'a Snapshot,
    pub(super) next: Snapshot,
    pub(super) warn: &'a mut dyn FnMut(String),
}

impl Loader<'_> {
    pub(super) fn load(
        mut self,
        sources: &Sources,
        wanted: Option<&[&str]>,
    ) -> Result<Snapshot, LoadError> {
        let file = sources.file.as_deref().unwrap_or(Path::new(""));
        let in_file = |error| LoadError::BadFile(file.into(), error);
        let recipes = sources.file.as_deref().map(file::read).transpose().map_err(in_file)?;
        let recipes = recipes.unwrap_or_default();

        if let Some(folder) = &sources.folder {
            let parts = recipes.values().flat_map(|recipe| recipe.parts()).map(|part| &*part.path);
            let taken: Vec<_> = parts.chain([file]).flat_map(Path::canonicalize).collect();
            for (name, path) in folder::list(folder, &taken)? {
                // A recipe may take the name of its own base.
                if recipes.get(&name).is_some_and(|recipe| recipe.base() != Some(&name)) {
                    return Err(LoadError::SameName(path, file.into(), name));
                }
                self.add_file(&name, &path)?;
            }
        }

        // An unknown name gets an error that lists the known ones, so then all are needed.
        let is_known = |name: &&str| recipes.contains_key(*name) || self.next.contains_key(*name);
        let all = || recipes.keys().map(String::as_str).collect();
        let wanted = wanted.filter(|names| names.iter().all(is_known)).map_or_else(all, Vec::from);
        for name in bases_first(&recipes, &wanted).map_err(in_file)? {
            let (recipe, is_known) =
                (&recipes[name], |n: &str| recipes.contains_key(n) || self.next.contains_key(n));
            let mut entry =
                Entry::new(name_in(name), recipe.make(&self.next, self.warn).map_err(in_file)?);
            recipe.state_facts(&mut entry, &self.next, is_known).map_err(in_file)?;
            self.add(name, entry);
        }
        match self.next.iter().find(|(_, entry)| !self.next.contains_key(entry.name())) {
            Some((key, entry)) if !recipes.contains_key(entry.name()) => {
                Err(LoadError::LoneStandby(key.clone(), entry.name().into()))
            }
            _ => Ok(self.next),
        }
    }

    fn add_file(&mut self, name: &str, path: &Path) -> Result<(), LoadError> {
        let options = Options { origin: Origin::Folder, ..Options::default() };
        let file = wordfile::read_path(path, &options);
        let file = file.map_err(|error| LoadError::BadFile(path.into(), error))?;
        file.warnings.iter().for_each(|warning| (self.warn)(format!("{path:?}: {warning}")));
        self.add(name, Entry::new(name_in(name), file.words));
        Ok(())
    }

    /// Words that were served before keep their indexes, also when they become a standby or stop
    /// being one.
    fn add(&mut self, key: &str, entry: Entry) {
        let is_same = |old: &&Arc<Entry>| {
            old.name() == entry.name() && old.pin() == entry.pin() && old.facts == entry.facts
        };
        let unchanged = self.before.values().find(is_same).cloned();
        self.next.insert(key.into(), unchanged.unwrap_or_else(|| Arc::new(entry)));
    }
}

/// The recipes that `wanted` needs, each after its base.
fn bases_first<'a>(recipes: &'a Recipes, wanted: &[&'a str]) -> Result<Vec<&'a str>, FileError> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    for &name in wanted {
        let start = order.len();
        let mut next = Some(name);
        while let Some((name, recipe)) = next.and_then(|name| Some((name, recipes.get(name)?))) {
            if order[start..].contains(&name) {
                let cause = format!("\"{name}\" is a base of its own base; break the circle");
                return Err(FileError::at(recipe.line, cause));
            }
            if !seen.insert(name) {
                break;
            }
            order.push(name);
            next = recipe.base().filter(|&base| base != name);
        }
        order[start..].reverse();
    }
    Ok(order)
}
