//! Reads pairs of words from a list, a table or JSON, some at a time.

mod top;
mod typed;

use std::io::Read;

use encoding_rs::Encoding;
use serde_json::{Map, Value};
use top::{Top, bare_pair, is_word, two_words};

use super::error::{FileError, Origin, Result, listed};
use super::json::{self, Values};
use super::line::{are_even, content, is_capitalised, trim, unquote};
use super::number::is_digits;
use super::rows::{CSV_SEPARATORS, MAX_TITLES, Row, Rows, Splitter, declared_separator};
use super::text::Text;
use super::unpack;
use crate::engine::{Unmetered, excerpt};

/// How many rows are read before they are answered, and their bytes.
const BLOCK_ROWS: usize = 100_000;
const BLOCK_BYTES: usize = 32 << 20;
/// As in "Hard ones", which could otherwise be solved as a pair.
const HEADING_ENDS: [&str; 5] = ["ones", "words", "pairs", "puzzles", "ladders"];
const NO_RECORD: &str =
    r#"is not a pair; write one list of them, as [["cold","warm"]], or an object on each line"#;
const FLAGS: &str = "give --begin-column and --end-column";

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
}

pub(crate) struct PairReader {
    rows: Box<dyn Iterator<Item = Result<Row>>>,
    /// None for JSON.
    splitter: Option<Splitter>,
    top: Top,
    keeps_columns: bool,
    /// For the first block.
    warnings: Vec<String>,
}

impl PairReader {
    pub(crate) fn new(source: impl Read + 'static, wishes: Wishes) -> Result<Self> {
        let option = if wishes.has_word_file { "pairs-encoding" } else { "encoding" };
        let source = unpack::inflated(source)?.take(u64::MAX);
        let text = Text::new(source, wishes.encoding, (Origin::Flags, option), &Unmetered)?;
        if let Some(start) = json::find(text.rest()) {
            return Self::of_records(Values::new(text, start), &wishes);
        }
        let separator = separator(text.rest());
        let mut rows = Rows::new(text, separator)?;
        let sample: Vec<Row> = rows.by_ref().take(MAX_TITLES).collect::<Result<_>>()?;
        // Columns that are stated are counted as the file has them.
        let is_typed = wishes.ends.is_none() && typed::is_usual(&sample, separator);
        let mut splitter = Splitter::new(separator);
        let mut plain = move |row: Row| {
            let plain = is_typed.then(|| typed::plain(&row, separator)).flatten();
            plain.map(|plain| splitter.row(row.line, &plain)).unwrap_or(row)
        };
        let mut sample: Vec<Row> = sample.into_iter().map(&mut plain).collect();
        let rows = rows.map(move |row| row.map(&mut plain));
        let top = Top::of(&sample, &wishes)?;
        let warning = |line, title| format!("line {line} is left out as a title: {title}");
        let titles = sample.drain(..top.titles).map(|row| warning(row.line, excerpt(&row.text())));
        let warnings = titles.collect();
        let rows = Box::new(sample.into_iter().map(Ok).chain(rows).skip(top.header.len().min(1)));
        let splitter = Some(Splitter::new(separator));
        Ok(Self { rows, splitter, top, keeps_columns: wishes.keeps_columns, warnings })
    }

    /// The keys of the first pair name the columns.
    fn of_records(values: Values<'static>, wishes: &Wishes) -> Result<Self> {
        let record = |(line, text): (_, String)| match json::parse(&text, line)? {
            Value::Array(ends) if ends.len() == 2 => {
                Ok((line, ["begin", "end"].map(String::from).into_iter().zip(ends).collect()))
            }
            Value::Object(record) if !record.values().all(Value::is_array) => Ok((line, record)),
            _ => Err(FileError::quoting(line, &text, NO_RECORD)),
        };
        let mut records = values.map(move |value| value.and_then(record));
        let mut first = records.next().transpose()?;
        let warnings = Vec::from_iter(first.as_ref().and_then(|(_, top)| calendar_warning(top)));
        if !warnings.is_empty() {
            first = records.next().transpose()?;
        }
        let mut top = Top { is_certain: true, ..Top::default() };
        if let Some((line, record)) = &first {
            let keys: Vec<&str> = record.keys().map(String::as_str).collect();
            let unnamed = FileError::at(*line, format!("has the keys {}; {FLAGS}", listed(&keys)));
            top.ends = top::ends(wishes.ends.as_ref(), &keys, 0)?.ok_or(unnamed)?;
            top.header = record.keys().cloned().collect();
        }
        let keys = top.header.clone();
        let row = move |(line, record): (usize, Map<String, Value>)| {
            let cells = keys.iter().map(|key| match record.get(key) {
                None | Some(Value::Null) => String::new(),
                Some(value) => value.as_str().map_or_else(|| value.to_string(), Into::into),
            });
            Row { line, cells: cells.collect(), ..Row::default() }
        };
        let rows = Box::new(first.map(Ok).into_iter().chain(records).map(move |r| r.map(&row)));
        Ok(Self { rows, splitter: None, top, keeps_columns: wishes.keeps_columns, warnings })
    }

    /// None at the end of the input. A block may have only warnings.
    pub(crate) fn next_pairs(&mut self) -> Result<Option<Pairs>> {
        let (warnings, mut bytes, mut blank) = (std::mem::take(&mut self.warnings), 0, Vec::new());
        let other_names = self.others(&self.top.header);
        let mut pairs = Pairs { other_names, warnings, ..Pairs::default() };
        // Files joined end to end repeat their header. Two names of one length could be a pair.
        let header = &self.top.header;
        let may_repeat = header.len() > 2 || !are_even(header.iter().map(String::as_str));
        while pairs.lines.len() < BLOCK_ROWS && bytes < BLOCK_BYTES {
            let Some(row) = self.rows.next().transpose()? else { break };
            bytes += row.memory();
            if may_repeat && row.filled() == *header {
                continue;
            }
            let [begin, end] = self.ends_of(&row)?;
            if begin.is_empty() {
                blank.push(row.line);
                continue;
            }
            pairs.begin_words.push(begin.into());
            pairs.end_words.push(end.into());
            pairs.lines.push(row.line);
            if self.keeps_columns {
                // What looks like a comment may be part of a cell, as in "Ladder #1".
                let splitter = self.splitter.as_mut().filter(|splitter| splitter.separator != ' ');
                let whole = splitter.and_then(|splitter| splitter.split(&row.written));
                let whole =
                    whole.map(|cells| cells.iter().map(|cell| unquote(trim(cell))).collect());
                let row = Row { cells: whole.unwrap_or(row.cells), ..Row::default() };
                pairs.others.push(self.others(&row.filled()));
            }
        }
        pairs.warnings.extend(blank.first().map(|line| {
            format!("rows with no pair are left out: {}, the first at line {line}", blank.len())
        }));
        Ok((bytes > 0 || !pairs.warnings.is_empty()).then_some(pairs))
    }

    fn others(&self, cells: &[impl AsRef<str>]) -> Vec<String> {
        let others = cells.iter().enumerate().filter(|(column, _)| !self.top.ends.contains(column));
        others.map(|(_, cell)| cell.as_ref().into()).collect()
    }

    /// Both are empty for a row that has other cells, but neither end.
    fn ends_of<'a>(&self, row: &'a Row) -> Result<[&'a str; 2]> {
        let Top { header, ends: columns, is_certain, .. } = &self.top;
        let separator = self.splitter.as_ref().map_or(',', |splitter| splitter.separator);
        let (width, size, ends_come_first) =
            (header.len(), row.size(), columns[0] + columns[1] == 1);
        let is_heading = |[first, second]: [&str; 2]| {
            is_capitalised(first) && (is_digits(second) || HEADING_ENDS.contains(&second))
                || !is_word(first) && second.starts_with("row")
        };
        let ends = columns.map(|column| row.cell(column));
        let (is_blank, bare) = (ends == ["", ""] && separator != ' ', bare_pair(row));
        if !is_blank && bare.is_some_and(is_heading) {
            let cause = "is a heading or a total, and not a pair; put \"#\" before it";
            return Err(FileError::quoting(row.line, trim(&row.written), cause));
        } else if let Some(words) = bare.filter(|_| ends_come_first && width <= 2) {
            return Ok(columns.map(|column| words[column]));
        }
        // A cell that is missing or split may have moved the ends.
        let has_moved = size > width || separator == ' ' && size < width;
        let are_ends = |words: [usize; 2]| columns.iter().all(|column| words.contains(column));
        if width > 0 && has_moved && !two_words(row).is_some_and(are_ends) {
            let way_out = "put quotes around a cell that holds a separator, and \"\" for a gap";
            let cause = format!("has {size} cells, but the header has {width}; {way_out}");
            return Err(FileError::at(row.line, cause));
        }
        if is_blank || *is_certain && !ends.contains(&"") || two_words(row) == Some(*columns) {
            return Ok(ends);
        }
        let way_out = if *is_certain && size.max(width) > 2 {
            let lacking = if ends[0].is_empty() { "begin" } else { "end" };
            format!("fill in its {lacking} word, or put \"#\" before the row")
        } else if size > 2 {
            format!("to say which columns are the ends, {FLAGS}")
        } else {
            "put two words on each line, and \"#\" before a title".into()
        };
        let written = excerpt(&row.filled().join(&separator.to_string()));
        Err(FileError::at(row.line, format!("{written} is not a pair; {way_out}")))
    }
}

/// For the first line of a calendar, which holds its settings.
fn calendar_warning(top: &Map<String, Value>) -> Option<String> {
    let (pin, settings) = (excerpt(top.get("dictionary")?.as_str()?), top.get("settings")?);
    let has_bans = settings["avoid"].as_array().is_some_and(|bans| !bans.is_empty());
    let bans = if has_bans { ", and its bans as --avoid" } else { "" };
    Some(format!("is a calendar on {pin}; its pars hold with that as --dictionary{bans}"))
}

/// The most trusted separator that half of the first lines have.
fn separator(head: &str) -> char {
    let lines = || head.lines().filter(|line| !content(line).is_empty()).take(MAX_TITLES);
    let is_usual = |&separator: &char| {
        lines().any(|line| content(line).contains(separator))
            && 2 * lines().filter(|line| trim(line).contains(separator)).count() >= lines().count()
    };
    declared_separator(head).or(CSV_SEPARATORS.into_iter().find(is_usual)).unwrap_or(' ')
}
