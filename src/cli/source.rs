//! The flags that bring words from this machine, and reading them.

use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::Encoding;

use super::failure::Failure;
use super::output::note;
use crate::catalog::{Catalog, Entry, Sources};
use crate::engine::DictionaryBuilder;
use crate::wordfile::settings::FoldingOptions;
use crate::wordfile::{self, Options};

/// The name of the dictionary that `--words` becomes in-process.
pub(super) const FILE_DICTIONARY: &str = "words";

#[derive(Args, Debug)]
pub(super) struct SourceFlags {
    /// Use the words of this file; "-" is standard input
    #[arg(long, short, value_name = "FILE")]
    pub(super) words: Option<PathBuf>,
    /// Know the dictionaries of this catalog too, in this process
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub(super) catalog: Option<PathBuf>,
    #[command(flatten)]
    file: FileFlags,
}

/// Each is the catalog's key of the same name.
#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "Reading --words")]
struct FileFlags {
    #[command(flatten)]
    reading: Options,
    #[command(flatten)]
    folding: FoldingOptions,
}

impl SourceFlags {
    /// `--encoding`, for a command that reads a file of its own, and so needs no `--words` for it.
    pub(super) fn share_encoding(&mut self) -> Option<&'static Encoding> {
        let encoding = &mut self.file.reading.encoding;
        if self.words.is_some() { *encoding } else { encoding.take() }
    }

    /// The words of `--words`, if it is given.
    pub(super) fn read_words(&self) -> Result<Option<DictionaryBuilder>, Failure> {
        let Some(path) = self.words.as_deref() else {
            let cause = "the flags for reading a file need --words; a named dictionary takes \
                         them from a catalog";
            return if self.file == FileFlags::default() {
                Ok(None)
            } else {
                Err(Failure::error(cause))
            };
        };
        let options = self.file.folding.apply_to(self.file.reading.clone());
        let options = options.map_err(|error| Failure::Error(format!("--{error}")))?;
        let (name, read) = match path == Path::new("-") {
            true => ("standard input".into(), wordfile::read(std::io::stdin(), None, &options)),
            false => (path.display().to_string(), wordfile::read_path(path, &options)),
        };
        let read = read.map_err(|error| Failure::Error(format!("{name}: {error}")))?;
        for warning in read.warnings {
            note(format_args!("warning: {name}: {warning}"));
        }
        Ok(Some(read.words))
    }

    /// The dictionaries of this process. With `only`, the catalog's others may be left unread.
    pub(super) fn load(&self, only: Option<&str>) -> Result<Catalog, Failure> {
        let file = self.read_words()?.map(|words| Entry::new(FILE_DICTIONARY, words));
        let catalog = Catalog::new(file, 0);
        let sources = Sources { folder: None, file: self.catalog.clone() };
        let mut warn = |warning| note(format_args!("warning: {warning}"));
        let wanted = only.as_ref().map(std::slice::from_ref);
        catalog.load(&sources, wanted, &mut warn).map_err(Failure::error)?;
        Ok(catalog)
    }

    /// The words of `--words`, for a command that asks a server.
    pub(super) fn read_for_server(&self) -> Result<Option<DictionaryBuilder>, Failure> {
        match self.catalog {
            Some(_) => Err(Failure::error("with --server, --catalog is the server's to load")),
            None => self.read_words(),
        }
    }
}
