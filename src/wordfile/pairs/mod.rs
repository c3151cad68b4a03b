//! Reads pairs of words from a list, a table or JSON Lines, some at a time.

mod json;
mod names;
mod table;
mod top;

use std::io::Read;

use encoding_rs::Encoding;
use json::Records;
use table::Table;

use super::error::FileError;
use super::line::content;
use super::text::Text;
use super::unpack;
use super::way_out::Origin;
use crate::engine::Unmetered;

/// How much is read before it is answered: some 100,000 pairs.
const BLOCK_BYTES: usize = 1 << 20;

/// What a user has stated of the file.
#[derive(Debug, Default)]
pub(crate) struct Wishes {
    /// The names or numbers of the columns of the begin word and of the end word.
    pub(crate) ends: Option<[String; 2]>,
    pub(crate) header: Option<bool>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// True if `--encoding` would change how a word file is read too.
    pub(crate) has_word_file: bool,
    pub(crate) keeps_columns: bool,
    /// True if the rules let the words of a pair differ in length.
    pub(crate) allows_two_lengths: bool,
}

/// The pairs of one block.
#[derive(Debug, Default)]
pub(crate) struct Pairs {
    pub(crate) begin_words: Vec<String>,
    pub(crate) end_words: Vec<String>,
    pub(crate) lines: Vec<usize>,
    /// For each pair, its other cells, if they are to be kept.
    pub(crate) others: Vec<Vec<String>>,
    /// The names of those, if the file has any.
    pub(crate) other_names: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// Rows that have other cells, but neither end.
    blank_lines: Vec<usize>,
    /// How much of the file it stands for.
    bytes: usize,
}

impl Pairs {
    fn push(&mut self, line: usize, [begin, end]: [&str; 2], others: Option<Vec<String>>) {
        if begin.is_empty() && end.is_empty() {
            return self.blank_lines.push(line);
        }
        self.begin_words.push(begin.into());
        self.end_words.push(end.into());
        self.lines.push(line);
        self.others.extend(others);
    }

    fn is_full(&self) -> bool {
        self.bytes >= BLOCK_BYTES
    }
}

enum Form {
    Table(Table),
    Json(Records),
}

pub(crate) struct PairReader {
    form: Form,
    wishes: Wishes,
}

impl PairReader {
    pub(crate) fn new(source: impl Read + 'static, wishes: Wishes) -> Result<Self, FileError> {
        let mut text =
            Text::new(unpack::inflated(source)?, wishes.encoding, Origin::Flags, &Unmetered);
        text.is_limited = false;
        if wishes.has_word_file {
            text.encoding_option = "pairs-encoding";
        }
        let first =
            text.rest()?.lines().map(content).find(|line| !line.is_empty()).unwrap_or_default();
        let is_list = |rest: &str| rest.is_empty() || rest.starts_with(['[', '{']);
        let form = if first.starts_with("{\"") || first.starts_with("{ ") {
            Form::Json(Records::new(text))
        } else if first.strip_prefix('[').is_some_and(is_list) {
            let way_out =
                "put each object on a line of its own, as `jq -c '.[]'` does, or save it as CSV";
            return Err(FileError::new(format!("is one JSON list; {way_out}")));
        } else {
            Form::Table(Table::new(text, &wishes)?)
        };
        Ok(Self { form, wishes })
    }

    /// None at the end of the input. A block may have only warnings.
    pub(crate) fn next_pairs(&mut self) -> Result<Option<Pairs>, FileError> {
        let mut pairs = Pairs::default();
        match &mut self.form {
            Form::Table(table) => table.read(&self.wishes, &mut pairs)?,
            Form::Json(records) => records.read(&self.wishes, &mut pairs)?,
        }
        pairs.warnings.extend(pairs.blank_lines.first().map(|line| {
            let count = pairs.blank_lines.len();
            format!("rows with no pair are left out: {count}, the first at line {line}")
        }));
        Ok((pairs.bytes > 0 || !pairs.warnings.is_empty()).then_some(pairs))
    }
}
