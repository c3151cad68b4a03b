//! Reads a word file: bytes and options in, words and warnings out.
//!
//! `pick` settles whatever the options leave open, and is the only place that guesses. One of
//! the `readers` then does as it is told. A guess that may be wrong is a warning, or in a
//! catalog an error: no file is misread in silence.

mod collector;
mod decode;
mod error;
mod line;
mod literal;
mod notes;
mod number;
mod options;
mod pick;
mod readers;
mod rows;
mod unpack;

use std::io::Read;
use std::path::Path;

use collector::Collector;
pub(crate) use error::FileError;
use notes::Notes;
pub(crate) use options::{Format, Options, Origin, parse_encoding};
pub(crate) use unpack::name_and_extension;

use crate::engine::DictionaryBuilder;

#[derive(Debug)]
pub(crate) struct WordFile {
    pub(crate) words: DictionaryBuilder,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn read_path(path: &Path, options: &Options) -> Result<WordFile, FileError> {
    read(unpack::open(path)?, Some(path), options)
}

/// Takes any bytes. `path` gives the extension, which only settles what the content leaves
/// open, and the place of Hunspell's affix file.
pub(crate) fn read(
    source: impl Read,
    path: Option<&Path>,
    options: &Options,
) -> Result<WordFile, FileError> {
    let mut notes = Notes::new(options);
    let affixes = pick::affixes(path, options)?;
    let mut text = pick::text(unpack::bytes(source)?, affixes.as_ref(), &mut notes)?;
    let words = pick::reader(&mut text, path, affixes, &mut notes).and_then(|(reader, text)| {
        let mut collector = Collector::new(options);
        reader.read(text, &mut collector)?;
        collector.finish(&mut notes)
    });
    match words {
        Ok(words) => Ok(WordFile { words, warnings: notes.into_warnings() }),
        Err(error) => Err(notes.explain(error)),
    }
}

#[cfg(test)]
mod tests;
