//! What a user may state about a file.
//!
//! Each field is a flag, and by the same name a key of a catalog and an option of `ReadWords`.

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::error::Origin;
use super::rows::Row;
use crate::engine::{Folding, excerpt};

/// The `score_column` that asks for no scores.
pub(super) const NO_SCORES: &str = "none";
/// Stands for the `=` of a pair whose halves were given apart, and so may hold an `=` themselves.
pub(crate) const BETWEEN_HALVES: char = '\0';

/// The form of a word file, as the manual describes it.
#[allow(missing_docs, reason = "with doc comments, clap would lay out all help in its long form")]
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[non_exhaustive]
pub enum Format {
    Lines,
    Commas,
    Words,
    Definitions,
    Csv,
    Tsv,
    Spaces,
    Json,
    Hunspell,
}

/// Which score a word takes if its rows have several.
#[allow(missing_docs, reason = "with doc comments, clap would lay out all help in its long form")]
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[non_exhaustive]
pub enum Repeats {
    Highest,
    Mean,
    Median,
}

/// What stands before the fraction of a number. The other mark then separates thousands.
#[allow(missing_docs, reason = "with doc comments, clap would lay out all help in its long form")]
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[non_exhaustive]
pub enum DecimalMark {
    Point,
    Comma,
}

/// How to read a file. Whatever is left out here is told from the content.
#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Its format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub format: Option<Format>,
    /// Its encoding, such as windows-1251 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Whether it has a header [default: told from its content]
    #[arg(long, value_name = "BOOL")]
    pub header: Option<bool>,
    /// The column of words: a name, a JSON key, a number, or a range such as 1-5 to join into
    /// one word; may be repeated
    #[arg(long = "word-column", value_name = "COLUMN")]
    pub word_columns: Vec<String>,
    /// The name or number of the column of scores, or "none"
    #[arg(long, value_name = "COLUMN")]
    pub score_column: Option<String>,
    /// Read only rows with this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = parse_pair)]
    pub conditions: Vec<(String, String)>,
    /// Read only this part of a JSON value, as data.words
    #[arg(long, value_name = "KEYS")]
    pub within: Option<String>,
    /// The score of a word whose rows have several
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    pub repeats: Option<Repeats>,
    /// The decimal mark, for scores such as 1.234 and 1,234 [default: told from the other scores]
    #[arg(long, value_name = "MARK", ignore_case = true)]
    pub decimal_mark: Option<DecimalMark>,
    /// Whether to put back the leading zeros of words such as 011, which a spreadsheet drops
    #[arg(long, value_name = "BOOL")]
    pub pad_zeros: Option<bool>,
    /// What is done to each word.
    #[arg(skip)]
    pub folding: Folding,
    /// True if spellings that differ only by case are surely one word, as `keep-case = false` says.
    #[arg(skip)]
    pub merges_case: bool,
    #[arg(skip)]
    pub(crate) origin: Origin,
    #[arg(skip)]
    pub(crate) may_be_empty: bool,
}

/// The encoding of a WHATWG label, such as "windows-1251".
pub fn parse_encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!("{} is no encoding; try utf-8, utf-16le, windows-1252 or the like", excerpt(label))
    })
}

pub(super) fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    let halves = text.split_once(BETWEEN_HALVES).or_else(|| text.split_once('='));
    halves.map(|(left, right)| (left.into(), right.into())).ok_or("it has no \"=\"")
}

impl Options {
    /// The column of the scores, if one is stated.
    pub(super) fn scores(&self) -> Option<&str> {
        self.score_column.as_deref().filter(|&name| name != NO_SCORES)
    }

    /// Every column that is stated.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        let tested = self.conditions.iter().map(|(column, _)| column);
        self.word_columns.iter().chain(tested).map(String::as_str).chain(self.scores())
    }

    /// The columns that are stated by name, and not by number or as a range.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns().filter(|column| !column.split('-').all(|n| n.parse::<usize>().is_ok()))
    }

    /// How many of those names `row` has.
    pub(super) fn names_in(&self, row: &Row) -> usize {
        self.names().filter(|name| row.cells.iter().any(|c| c.eq_ignore_ascii_case(name))).count()
    }
}
