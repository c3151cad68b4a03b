//! Why dictionaries cannot be loaded.

use std::io;
use std::path::PathBuf;

use super::name::NAME_RULE;
use crate::wordfile::FileError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("cannot read {0:?}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0:?} is not a regular file; move it, or hide it with a leading dot")]
    NotAFile(PathBuf),
    #[error("{0:?} cannot name a dictionary; rename it: {NAME_RULE}")]
    BadName(PathBuf),
    #[error("{0:?} and {1:?} would both be the dictionary \"{2}\"; rename one")]
    SameName(PathBuf, PathBuf, String),
    #[error("\"{0}\" is a standby of \"{1}\", which is no dictionary; check its name")]
    LoneStandby(String, String),
    /// A word file or the catalog file.
    #[error("{0:?}: {1}")]
    BadFile(PathBuf, FileError),
}
