//! The flags that bring words from this machine, and reading them.

use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::Encoding;

use super::failure::Failure;
use super::output::note;
use crate::catalog::{Catalog, Entry, Sources};
use crate::engine::{DictionaryBuilder, Folding, FoldingSpec};
use crate::wordfile::{self, Format, Options, Repeats, parse_encoding};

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
    /// Its format [default: told from its content]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
    /// Its encoding, such as utf-8 or windows-1251 [default: told from its content]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// Whether it has a header [default: told from its content]
    #[arg(long, value_name = "BOOL")]
    header: Option<bool>,
    /// The name or number of the column of words, or a JSON key; may be repeated
    #[arg(long, value_name = "COLUMN")]
    word_column: Vec<String>,
    /// The same for the scores, or "none"
    #[arg(long, value_name = "COLUMN")]
    score_column: Option<String>,
    /// Read only rows with this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = parse_pair)]
    conditions: Vec<(String, String)>,
    /// Read only this part of a JSON value, as data.words
    #[arg(long, value_name = "KEYS")]
    within: Option<String>,
    /// The score of a word whose rows have several [default: highest, with a warning]
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    repeats: Option<Repeats>,
    /// Lower-case by this language's rules, such as tr
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Drop the accents of Latin and Greek letters
    #[arg(long)]
    ignore_accents: bool,
    /// But not those of these letters
    #[arg(long, value_name = "LETTERS")]
    keep_letters: Option<String>,
    /// Replace letters, as in ß=ss; may be repeated
    #[arg(long = "replace", value_name = "FROM=TO", value_parser = parse_pair)]
    replacements: Vec<(String, String)>,
}

fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text.split_once('=').ok_or("it has no \"=\"")?;
    Ok((left.into(), right.into()))
}

impl FileFlags {
    fn options(&self) -> Result<Options, Failure> {
        let folding = Folding::new(&FoldingSpec {
            language: self.language.clone(),
            ignore_accents: self.ignore_accents,
            keep_letters: self.keep_letters.clone().unwrap_or_default(),
            replace: self.replacements.clone(),
        });
        let mut options = Options {
            format: self.format,
            encoding: self.encoding,
            header: self.header,
            word_columns: self.word_column.clone(),
            score_column: self.score_column.clone(),
            within: self.within.clone(),
            repeats: self.repeats,
            folding: folding.map_err(|error| Failure::Error(format!("--{error}")))?,
            ..Options::default()
        };
        for (column, value) in self.conditions.iter().cloned() {
            options.conditions.entry(column).or_default().push(value);
        }
        Ok(options)
    }
}

impl SourceFlags {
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
        let options = self.file.options()?;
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
