//! Reads pairs of words from a list, a table or JSON Lines, some at a time.

mod blocks;
mod json;
mod names;
mod table;

use std::io::Read;

use blocks::Blocks;
use json::Records;
use table::Table;

use super::error::FileError;
use super::line::content_lines;
use super::notes::Notes;
use super::options::Options;
use super::pick;

/// What a user has stated of the file.
#[derive(Debug, Default)]
pub(crate) struct Wishes {
    /// The names or numbers of the columns of the begin word and of the end word.
    pub(crate) ends: Option<[String; 2]>,
    pub(crate) keeps_columns: bool,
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
}

enum Form {
    Table(Table),
    Json(Records),
}

pub(crate) struct PairReader {
    blocks: Blocks,
    wishes: Wishes,
    /// The first block that has anything in it settles this.
    form: Option<Form>,
    lines_before: usize,
    warnings: Vec<String>,
}

impl PairReader {
    pub(crate) fn new(source: impl Read + 'static, wishes: Wishes) -> Result<Self, FileError> {
        let options = Options::default();
        let mut notes = Notes::new(&options);
        let blocks = Blocks::new(source, &mut notes)?;
        Ok(Self { blocks, wishes, form: None, lines_before: 0, warnings: notes.into_warnings() })
    }

    /// None at the end of the input. A block may have only warnings.
    pub(crate) fn next_pairs(&mut self) -> Result<Option<Pairs>, FileError> {
        let before = self.lines_before;
        let in_file =
            |error: FileError| FileError { line: error.line.map(|line| before + line), ..error };
        let Some(mut text) = self.blocks.next().map_err(in_file)? else { return Ok(None) };
        self.lines_before += text.matches('\n').count();
        if self.form.is_none() {
            pick::uncomment_header(&mut text, |row, _| match &self.wishes.ends {
                Some(ends) if names::stated(ends, row, 0).is_ok() => true,
                _ => names::usual(row).is_some(),
            });
        }
        let mut pairs = Pairs { warnings: std::mem::take(&mut self.warnings), ..Pairs::default() };
        self.read(&text, &mut pairs).map_err(in_file)?;
        pairs.lines.iter_mut().for_each(|line| *line += before);
        pairs.warnings.extend(pairs.blank_lines.first().map(|line| {
            let count = pairs.blank_lines.len();
            format!("rows with no pair are left out: {count}, the first at line {}", before + line)
        }));
        Ok(Some(pairs))
    }

    fn read(&mut self, text: &str, pairs: &mut Pairs) -> Result<(), FileError> {
        let Some((_, first)) = content_lines(text).next() else { return Ok(()) };
        let form = match self.form.take() {
            Some(form) => form,
            None if first.starts_with("{\"") || first.starts_with("{ ") => {
                Form::Json(Records::default())
            }
            None if first
                .strip_prefix('[')
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '{'])) =>
            {
                let way_out = "put each object on a line of its own, as `jq -c '.[]'` does, or save it as CSV";
                return Err(FileError::new(format!("is one JSON list; {way_out}")));
            }
            None => Form::Table(Table::pick(text, &self.wishes, &mut pairs.warnings)?),
        };
        match self.form.insert(form) {
            Form::Table(table) => table.read(text, &self.wishes, pairs),
            Form::Json(records) => records.read(text, &self.wishes, pairs),
        }
    }
}
