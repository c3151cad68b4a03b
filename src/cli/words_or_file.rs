//! The value of a flag such as `--avoid`: words with commas between them, or a word file.

use std::path::Path;

use super::output::note;
use crate::engine::{Folding, FoldingSpec};
use crate::wordfile::{self, Options, Repeats};

/// The words of one value. As an alias, clap does not take it for a list of values.
pub(super) type WordsOrFile = Vec<String>;

/// A value with a dot or a slash is a file, so a mistyped path is an error and not a ban on a word.
pub(super) fn words_or_file(value: &str) -> Result<WordsOrFile, String> {
    let path = Path::new(value);
    let is_path = value.contains(|c| c == '.' || std::path::is_separator(c));
    match (is_path, path.is_file()) {
        (false, true) => Err(format!(
            "it is both a word and a file; write ./{value} for the file, or \"{value},\" for the word"
        )),
        (true, _) if path.exists() => read(path),
        (true, _) if !value.contains(',') => {
            Err("there is no such file; if it is a word, put a comma after it".into())
        }
        _ => Ok(value.split(',').map(Into::into).collect()),
    }
}

fn read(path: &Path) -> Result<WordsOrFile, String> {
    // The dictionary folds them in its own way, so they must reach it as they are written.
    let as_written = FoldingSpec { keep_case: true, ..Default::default() };
    let options = Options {
        folding: Folding::new(&as_written).map_err(|error| error.to_string())?,
        repeats: Some(Repeats::Highest),
        may_be_empty: true,
        ..Default::default()
    };
    let file = wordfile::read_path(path, &options).map_err(|error| match error.ambiguity() {
        Some(_) => format!(
            "{error}. This flag takes no such options, so make a plain list first: \
             word-ladder words --words FILE OPTIONS > plain.txt"
        ),
        None => error.to_string(),
    })?;
    for warning in file.warnings {
        note(format_args!("warning: {}: {warning}", path.display()));
    }
    let mut words = Vec::new();
    file.words.each_sorted(|word, _| words.push(word.to_owned()));
    Ok(words)
}
