//! Finds the word files in a folder, and names them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::DictionaryBuilder;
use crate::wordfile::{self, FileError};

const MAX_NAME_BYTES: usize = 64;
pub(crate) const NAME_RULE: &str =
    "a name is up to 64 of a-z, 0-9, \".\", \"_\" and \"-\", and starts with a letter or digit";

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderError {
    #[error("cannot read {0:?}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0:?} is not a regular file; move it, or hide it with a leading dot")]
    NotAFile(PathBuf),
    #[error("{0:?} cannot name a dictionary; rename it: {NAME_RULE}")]
    BadName(PathBuf),
    #[error("{0:?} and {1:?} would both be the dictionary \"{2}\"; rename one")]
    SameName(PathBuf, PathBuf, String),
    #[error("{0:?}: {1}")]
    BadFile(PathBuf, FileError),
}

/// The word files of `folder`, by dictionary name.
pub(super) fn list(folder: &Path) -> Result<BTreeMap<String, PathBuf>, FolderError> {
    let unreadable = |path: &Path| {
        let path = path.to_owned();
        move |error| FolderError::Unreadable(path, error)
    };
    let entries = std::fs::read_dir(folder).map_err(unreadable(folder))?;
    let paths: io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(unreadable(folder))?;
    paths.sort();

    let mut files = BTreeMap::new();
    for path in paths {
        if (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        let (name, extension) = wordfile::name_and_extension(&path);
        // This follows symbolic links, of which a Kubernetes ConfigMap mount is made.
        let kind = std::fs::metadata(&path).map_err(unreadable(&path))?;
        if kind.is_dir() || extension == "aff" {
            tracing::info!("{path:?} is not a word file, and is skipped");
        } else if !kind.is_file() {
            return Err(FolderError::NotAFile(path));
        } else if !is_allowed_name(&name) {
            return Err(FolderError::BadName(path));
        } else if let Some(first) = files.insert(name.clone(), path.clone()) {
            return Err(FolderError::SameName(first, path, name));
        }
    }
    Ok(files)
}

pub(crate) fn is_allowed_name(name: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(plain)
        && name.chars().all(|c| plain(c) || "._-".contains(c))
}

/// Reads one file, and logs its warnings.
pub(super) fn read(path: &Path) -> Result<DictionaryBuilder, FolderError> {
    let read =
        wordfile::read_path(path).map_err(|error| FolderError::BadFile(path.into(), error))?;
    for warning in read.warnings {
        tracing::warn!("{path:?}: {warning}");
    }
    Ok(read.words)
}
