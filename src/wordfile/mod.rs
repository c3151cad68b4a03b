//! Reads a word file in whatever form it was saved.
//!
//! `unpack` gives its bytes and `decode` its text. `json` or `layout` then tells the form,
//! and `lists` or `table` passes the entries to a `Collector`. Whatever is assumed or left
//! out is a warning, and whatever is ambiguous is an error: no file is misread in silence.

mod collector;
mod columns;
mod decode;
mod header;
mod json;
mod layout;
mod lists;
mod number;
mod rows;
mod table;
mod unpack;
mod warnings;

use std::fmt;
use std::io::Read;
use std::path::Path;

use collector::Collector;
use layout::Layout;

use crate::engine::DictionaryBuilder;

#[derive(Debug)]
pub(crate) struct WordFile {
    pub(crate) words: DictionaryBuilder,
    pub(crate) warnings: Vec<String>,
}

/// The cause, with the way out, and the line if there is one to blame.
#[derive(Debug, thiserror::Error)]
pub(crate) struct FileError {
    line: Option<usize>,
    cause: String,
}

impl FileError {
    fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }
}

/// A file's lower-cased name, split before its extension, with any `.gz` dropped.
pub(crate) fn name_and_extension(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.into(), extension.into())
}

pub(crate) fn read_path(path: &Path) -> Result<WordFile, FileError> {
    let file = std::fs::File::open(path)?;
    unpack::check_size(file.metadata()?.len())?;
    read(file, &name_and_extension(path).1)
}

/// The content decides the form. `extension` only settles what the content leaves open.
pub(crate) fn read(source: impl Read, extension: &str) -> Result<WordFile, FileError> {
    let mut collector = Collector::default();
    let mut text = decode::text(unpack::bytes(source)?, &mut collector.warnings)?;
    layout::uncomment_header(&mut text);
    if json::read(&text, &mut collector)? {
        collector.trust_punctuation();
    } else {
        match layout::detect(&text, extension)? {
            Layout::Lines { has_header } => lists::lines(&text, has_header, &mut collector),
            Layout::Hunspell { has_count } => lists::hunspell(&text, has_count, &mut collector),
            Layout::Run(separator) => lists::run(&text, separator, &mut collector),
            Layout::Table(separator) => table::read(&text, separator, &mut collector)?,
        }
    }
    collector.finish()
}

#[cfg(test)]
mod tests;
