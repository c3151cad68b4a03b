//! Reads a word file: words and scores, or one error that names the way out.
//!
//! Bytes become `text`, whose first lines tell its `layout`. A list goes straight to the
//! `collector`. A table or JSON first becomes rows, and `table` finds the words and scores in
//! them. Rows are read as they come, so memory follows the words and not the file.
//!
//! A file that can mean only one thing is read in silence. One with two readings is refused with
//! an [`Ambiguity`]. A warning only tells what was plainly left out, such as a title.
//!
//! ```
//! use word_ladder::wordfile::{Options, read};
//!
//! let table = "sequence,count,enrichment\nAAC,900,2.5\n".as_bytes();
//! let mut options = Options::default();
//! let error = read(table, None, &options).unwrap_err();
//! assert_eq!(error.ambiguity().map(|ambiguity| ambiguity.option), Some("score-column"));
//!
//! options.score_column = Some("enrichment".into());
//! assert_eq!(read(table, None, &options)?.words.build().score("aac"), Some(2.5));
//! # Ok::<(), word_ladder::wordfile::FileError>(())
//! ```

mod collector;
mod error;
mod hunspell;
mod json;
mod layout;
mod line;
mod lists;
mod names;
mod number;
mod options;
#[cfg(feature = "cli")]
pub(crate) mod pairs;
mod repeats;
mod rows;
#[cfg(any(feature = "server", test))]
pub(crate) mod settings;
mod table;
mod text;
mod unpack;

use std::io::Read;
use std::path::Path;

pub(crate) use collector::Bounds;
use collector::Collector;
#[cfg(feature = "server")]
pub(crate) use error::Kind;
pub(crate) use error::Origin;
pub use error::{Ambiguity, FileError};
use hunspell::Affixes;
use layout::Layout;
pub use options::{DecimalMark, Format, Options, Repeats, parse_encoding};
use rows::Rows;
use text::Text;
pub(crate) use unpack::name_and_extension;

use crate::engine::DictionaryBuilder;

/// What a file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct WordFile {
    /// Its words and their scores.
    pub words: DictionaryBuilder,
    /// What was left out. Show these to whoever chose the file.
    pub warnings: Vec<String>,
}

/// Reads the file at `path`, which may be gzipped.
pub fn read_path(path: &Path, options: &Options) -> Result<WordFile, FileError> {
    read(unpack::open(path)?, Some(path), options)
}

/// Takes any bytes. `path` gives the extension, which only settles what the content leaves
/// open, and the place of Hunspell's affix file. Without it no file is opened.
pub fn read(
    source: impl Read,
    path: Option<&Path>,
    options: &Options,
) -> Result<WordFile, FileError> {
    read_within(unpack::inflated(source)?, path, options, Bounds::NONE)
}

/// As [`read`], for bytes that are not compressed, and within `bounds`.
pub(crate) fn read_within<'a>(
    source: impl Read + 'a,
    path: Option<&Path>,
    options: &'a Options,
    bounds: Bounds<'a>,
) -> Result<WordFile, FileError> {
    let affixes = Affixes::beside(path, options)?;
    let encoding = options.encoding.or(affixes.as_ref().and_then(|affixes| affixes.encoding));
    let source = (Box::new(source) as Box<dyn Read>).take(unpack::MAX_FILE_BYTES + 1);
    let text = Text::new(source, encoding, (options.origin, "encoding"), bounds.meter)?;
    // The first lines are split in several ways.
    let sampled = text.rest().len().min(layout::SAMPLE_BYTES);
    bounds.meter.spend(512 * sampled).and(bounds.meter.peak(48 * sampled))?;
    let (sample, mut collector) = (layout::sample(text.rest()), Collector::new(options, bounds));
    match layout::of(text.rest(), &sample, options)? {
        Layout::Json(start) => return json::read(text, start, collector),
        Layout::Table(separator) => {
            let mut rows = Rows::new(text, separator)?;
            let mut file = table::read(&mut rows, separator == ' ', options, collector)?;
            file.warnings.extend(rows.warning);
            return Ok(file);
        }
        Layout::Hunspell => hunspell::read(text, affixes, &mut collector)?,
        Layout::List(list) => {
            let extension = path.map(|path| name_and_extension(path).1).unwrap_or_default();
            let top = list.top(&sample, matches!(&*extension, "csv" | "tsv"), options)?;
            list.read(text, top, &mut collector)?;
        }
    }
    collector.finish(Default::default())
}

#[cfg(test)]
mod tests;
