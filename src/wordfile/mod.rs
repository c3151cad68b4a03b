//! Reads a word file: bytes and options in, words and warnings out.
//!
//! `pick` settles whatever the options leave open, and is the only place that guesses. One of
//! the `readers` then does as it is told. A guess that may be wrong is a warning, or in a
//! catalog an error: no file is misread in silence.
//!
//! ```
//! use word_ladder::wordfile::{Options, read};
//!
//! let mut options = Options::default();
//! options.word_columns = vec!["aa_seq".into()];
//! let file = read("id,aa_seq,fitness\nv1,AAC,2.5\n".as_bytes(), None, &options)?;
//! assert!(file.warnings.is_empty());
//! assert_eq!(file.words.build().score("aac"), Some(2.5));
//! # Ok::<(), word_ladder::wordfile::FileError>(())
//! ```

mod collector;
mod decode;
mod error;
mod line;
mod literal;
mod notes;
mod number;
mod options;
#[cfg(feature = "cli")]
pub(crate) mod pairs;
mod pick;
mod readers;
mod repeats;
mod rows;
mod unpack;

use std::io::Read;
use std::path::Path;

use collector::Collector;
pub use error::FileError;
use notes::Notes;
pub(crate) use options::Origin;
pub use options::{Format, Options, Repeats, parse_encoding};
pub(crate) use unpack::name_and_extension;

use crate::engine::DictionaryBuilder;

/// What a file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct WordFile {
    /// Its words and their scores.
    pub words: DictionaryBuilder,
    /// What was assumed or left out. Show these to whoever chose the file.
    pub warnings: Vec<String>,
}

/// Reads the file at `path`, which may be gzipped.
pub fn read_path(path: &Path, options: &Options) -> Result<WordFile, FileError> {
    read(unpack::open(path)?, Some(path), options)
}

/// Takes any bytes. `path` gives the extension, which only settles what the content leaves
/// open, and the place of Hunspell's affix file.
pub fn read(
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
        Ok(words) => Ok(WordFile {
            words: repeats::merge(words, &mut notes),
            warnings: notes.into_warnings(),
        }),
        Err(error) => Err(notes.explain(error)),
    }
}

#[cfg(test)]
mod tests;
