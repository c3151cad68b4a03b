//! What a user may state about a file, and how a message tells them to.

use std::collections::BTreeMap;

use encoding_rs::Encoding;

use crate::engine::{Folding, excerpt};

/// The `score_column` that asks for no scores.
pub(super) const NO_SCORES: &str = "none";

/// The form of a word file, as the manual describes it.
#[allow(missing_docs, reason = "with doc comments, clap would lay out all help in its long form")]
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    Lines,
    Commas,
    Definitions,
    Csv,
    Tsv,
    Spaces,
    Json,
    Hunspell,
}

/// Which score a word takes if its rows have several.
#[allow(missing_docs, reason = "with doc comments, clap would lay out all help in its long form")]
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Repeats {
    Highest,
    Mean,
    Median,
}

/// Where the options come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Origin {
    #[default]
    Flags,
    /// A served folder, whose files have no options.
    Folder,
    /// A catalog, which takes no guess.
    Catalog,
}

/// How to read a file. Whatever is left out here is picked from the content. Messages name each
/// option by its flag, as `--word-column`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Its form.
    pub format: Option<Format>,
    /// Its encoding, from [`parse_encoding`].
    pub encoding: Option<&'static Encoding>,
    /// Whether a table's first row names its columns.
    pub header: Option<bool>,
    /// Names, numbers from 1, or JSON keys. Each gives words of its own.
    pub word_columns: Vec<String>,
    /// The same for the scores, or "none".
    pub score_column: Option<String>,
    /// A row is read only if each of these columns holds one of its values.
    pub conditions: BTreeMap<String, Vec<String>>,
    /// The keys, with dots between them, that lead to the part of a JSON value to read.
    pub within: Option<String>,
    /// If left out, the highest, with a warning.
    pub repeats: Option<Repeats>,
    /// What is done to each word.
    pub folding: Folding,
    pub(crate) origin: Origin,
    pub(crate) may_be_empty: bool,
}

/// The encoding of a WHATWG label, such as "windows-1251".
pub fn parse_encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!("{} is no encoding; try utf-8, utf-16le, windows-1252 or the like", excerpt(label))
    })
}

impl Options {
    /// The column of the scores, if one is stated.
    pub(super) fn scores(&self) -> Option<&str> {
        self.score_column.as_deref().filter(|&name| name != NO_SCORES)
    }

    /// Every column that is stated.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        let others = self.word_columns.iter().chain(self.conditions.keys());
        others.map(String::as_str).chain(self.scores())
    }

    /// How to give `key` these values, where these options come from.
    pub(super) fn hint(&self, key: &str, values: &[&str]) -> String {
        let flags: Vec<_> =
            values.iter().map(|value| format!("--{key} {}", shell(value))).collect();
        let quoted: Vec<_> = values.iter().map(|value| excerpt(value)).collect();
        let value = match values {
            [truth] if key == "header" => truth.to_string(),
            [_] => quoted.concat(),
            _ => format!("[{}]", quoted.join(", ")),
        };
        self.either(flags.join(" "), format!("{key} = {value}"))
    }

    /// How to give each of several keys its value.
    pub(super) fn hint_all(&self, stated: &[(&str, &str)]) -> String {
        let flags = stated.iter().map(|(key, value)| format!("--{key} {}", shell(value)));
        let keys = stated.iter().map(|(key, value)| format!("{key} = {}", excerpt(value)));
        self.either(flags.collect::<Vec<_>>().join(" "), keys.collect::<Vec<_>>().join(" and "))
    }

    pub(super) fn hint_condition(&self, column: &str, value: &str) -> String {
        let flag = format!("--where {}", shell(&format!("{column}={value}")));
        self.either(flag, format!("where = {{ {} = {} }}", excerpt(column), excerpt(value)))
    }

    fn either(&self, flags: String, key: String) -> String {
        match self.origin {
            Origin::Flags => format!("give {flags}"),
            Origin::Folder => format!("list the file in a catalog with {key}"),
            Origin::Catalog => format!("set {key}"),
        }
    }
}

fn shell(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.=".contains(c);
    let is_bare = (1..=64).contains(&value.len()) && value.chars().all(is_plain);
    if is_bare { value.into() } else { excerpt(value) }
}
