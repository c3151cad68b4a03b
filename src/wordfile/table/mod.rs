//! Reads words and scores from rows, whether of a table or of JSON.
//!
//! The first rows settle the header and the columns. The rest are read as they come.

mod choice;
mod column;
mod grid;
mod header;
mod titles;

pub(super) use choice::find as find_column;
use choice::{Survey, Words};
use column::{Column, columns};
use grid::Grid;
use header::Header;

use super::WordFile;
use super::collector::Collector;
use super::error::{FileError, Result, listed};
use super::line::{Case, are_alike, are_even};
use super::names::Name;
use super::number::{Cell, Scores, Sum, is_digits};
use super::options::Options;
use super::repeats::{Grouping, Scored};
use super::rows::Row;
use crate::engine::excerpt;

const SAMPLE_ROWS: usize = 10_000;
const SAMPLE_BYTES: usize = 8 << 20;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
/// How many columns are watched for sets of scores. Each takes a byte for each word.
const MAX_GROUPINGS: usize = 32;
const MAX_FOOTER_ROWS: usize = 16;
const SUMMARIES: [&str; 6] = ["mean", "average", "total", "totals", "sum", "grand total"];
/// Rows that may stand beside those, and cannot be checked.
const STATISTICS: [&str; 9] = ["sd", "se", "std", "stdev", "median", "min", "max", "n", "count"];

struct Table<'a> {
    survey: Survey<'a>,
    grid: Grid,
    words: Words,
    score: Option<usize>,
    scored: Scored,
    scores: Scores,
    /// The first word, which shows how the words are written.
    first_word: String,
    /// One for each column.
    sums: Vec<Sum>,
}

pub(super) fn read(
    rows: impl Iterator<Item = Result<Row>>,
    is_spaced: bool,
    options: &Options,
    mut collector: Collector,
) -> Result<WordFile> {
    let (meter, mut sample, mut bytes) = (collector.meter(), Vec::new(), 0);
    let admit = |row: Row| {
        meter.spend(16 * row.memory())?;
        meter.hold(row.new_keys.iter().map(|key| 2 * key.len() + 256).sum())?;
        let cause = "has over 16,384 columns; keep only those in use";
        if row.size() > MAX_COLUMNS { Err(FileError::at(row.line, cause)) } else { Ok(row) }
    };
    let mut rows = rows.map(|row| admit(row?)).fuse();
    while sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        let Some(row) = rows.next().transpose()? else { break };
        // It is looked at many times, and each of its columns may be new.
        meter.spend(256 * row.memory())?;
        meter.hold(3 * row.memory())?;
        meter.peak(4 * size_of::<Column>() * row.size())?;
        bytes += row.memory();
        sample.push(row);
    }
    let header = (!sample.is_empty()).then(|| Header::find(&sample, is_spaced, options));
    let header = header.transpose()?.unwrap_or_default();
    sample.drain(..header.titles).for_each(|title| collector.skip(&title.text(), title.line));
    sample.retain(|row| !header.is(row));
    if sample.is_empty() {
        return collector.finish(Scored::default());
    }
    let mut table = Table::new(header, &mut sample, is_spaced, options)?;
    if options.word_columns.is_empty() && options.format.is_none() && !sample[0].written.is_empty()
    {
        collector.letters_if = Some(("word-column", table.survey.id(table.words[0].start)));
    }
    // Rows that are named as totals wait here, since only the last rows can be those.
    let mut footer = Vec::new();
    let late = rows.map(|row| row.map(|row| (true, row)));
    for row in sample.into_iter().map(|row| Ok((false, row))).chain(late) {
        let (is_late, mut row) = row?;
        table.survey.header.names.extend(row.new_keys.drain(..).filter(|_| is_late));
        table.grid.mend(&mut row);
        if !table.survey.header.is(&row) && meets(&row, &table.survey.conditions) {
            let may_be_footer = footer.len() < MAX_FOOTER_ROWS && is_summary(&row);
            footer.push(row);
            if !may_be_footer {
                footer.drain(..).try_for_each(|row| table.read_row(&row, &mut collector))?;
            }
        }
    }
    let mut is_below_words = false;
    for (at, row) in footer.iter().enumerate() {
        if footer[at..].iter().any(|row| table.is_summed_up_by(row)) {
            break;
        }
        is_below_words |= table.is_unlike_the_words(row);
        match is_below_words {
            true => collector.skip(&row.text(), row.line),
            false => table.read_row(row, &mut collector)?,
        }
    }
    table.finish(collector)
}

fn meets(row: &Row, conditions: &[(usize, &str)]) -> bool {
    conditions.iter().all(|&(column, _)| conditions.contains(&(column, row.cell(column))))
}

/// The name that `row` starts with, or has after its only number, if it is one of `names`.
fn name_among<'a>(names: &[&str], row: &'a Row) -> Option<&'a str> {
    let mut cells = row.cells.iter().skip((row.size() == 2 && is_digits(row.cell(0))).into());
    let name = cells.find(|cell| !cell.is_empty())?.trim_end_matches(':');
    names.iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(name)
}

fn is_summary(row: &Row) -> bool {
    name_among(&SUMMARIES, row).or(name_among(&STATISTICS, row)).is_some()
}

impl<'a> Table<'a> {
    /// Settles the columns from the first rows of data.
    fn new(header: Header, sample: &mut [Row], spaced: bool, options: &'a Options) -> Result<Self> {
        let grid = Grid::of(&header, sample, spaced);
        let mut rows: Vec<&Row> = sample.iter().filter(|row| !grid.is_phrase(row)).collect();
        let footer = rows.iter().skip(1).rev().take_while(|row| is_summary(row)).count();
        rows.truncate(rows.len() - footer);
        let widest = rows.iter().map(|row| row.size()).max().unwrap_or(1);
        let width = if header.names.is_empty() { widest } else { header.names.len() };
        let (columns_of_all, conditions) = (columns(rows.iter().copied(), width), Vec::new());
        let has_commas = !spaced && sample[0].written.contains(',');
        let mut survey =
            Survey { header, columns: columns_of_all, conditions, has_commas, options };
        for (column, value) in &options.conditions {
            survey.conditions.push((survey.find(column)?, value));
        }
        // The rows that `where` wants may all come later. The others then show what columns hold.
        rows.retain(|row| meets(row, &survey.conditions));
        if !rows.is_empty() && !survey.conditions.is_empty() {
            survey.columns = columns(rows, width);
        }
        let words = survey.words()?;
        let score = survey.score(&words)?;
        let is_free = |c| matches!(survey.kind(c), Name::Unknown | Name::Notes | Name::Entries);
        let sets = survey.others(&words).into_iter().filter(|&c| is_free(c) && Some(c) != score);
        let groupings = sets.take(MAX_GROUPINGS).map(|c| Grouping::new(c, survey.id(c))).collect();
        let name = score.map_or(String::new(), |score| survey.header.name(score).to_lowercase());
        let is_genetic = survey.kind(words[0].start).is_sequences() || name.contains("fitness");
        let scored = Scored { scores: Vec::new(), is_genetic, groupings };
        let mut scores = Scores::default();
        scores.is_count = matches!(&*name, "count" | "counts");
        let marks = if Name::of(&name) == Name::Counts { &[';', '\t'][..] } else { &[';'] };
        scores.may_group = !has_commas && sample[0].written.contains(marks);
        let first_word = sample[0].cell(words[0].start).into();
        Ok(Self { survey, grid, words, score, scored, scores, first_word, sums: Vec::new() })
    }

    fn read_row(&mut self, row: &Row, collector: &mut Collector) -> Result<()> {
        let parts = || self.words.iter().flat_map(Clone::clone).map(|column| row.cell(column));
        let (written, is_phrase) =
            (self.score.map_or("", |c| row.cell(c)), self.grid.is_phrase(row));
        if !row.written.is_empty() && parts().any(|part| part.contains('\n')) {
            let cause = "has a quoted word that runs over lines; check the quotation marks";
            return Err(FileError::at(row.line, cause));
        }
        self.sums.resize_with(self.sums.len().max(row.size()), Sum::default);
        self.sums.iter_mut().zip(row.cells.iter()).for_each(|(sum, cell)| sum.add(cell));
        let cell = Cell::parse(written);
        self.scores.observe(cell);
        // Among genotypes of digits, NA stands for none.
        let are_digits = self.survey.columns.get(self.words[0].start).is_some_and(|c| c.is_numeric);
        let is_none = |part: &str| part.is_empty() || are_digits && part == "NA";
        let has_word = parts().any(|part| !is_none(part) && !part.contains(' '));
        if is_phrase || !has_word && !row.has_number() {
            collector.skip(&row.text(), row.line);
            return Ok(());
        }
        let last = self.words.iter().map(|range| range.end - 1).chain(self.score).max();
        self.grid.check(row, last.unwrap_or(0))?;
        collector.skip(&if has_word { String::new() } else { row.text() }, row.line);
        for range in self.words.iter().filter(|_| has_word) {
            let allele = |column: usize| self.survey.columns[column].allele(row.cell(column));
            let word = match range.len() {
                1 => Some(row.cell(range.start).into()),
                _ => range.clone().map(allele).collect(),
            };
            let cause = "lacks a part of its word, or has one of another length; correct it";
            let word: String = word.ok_or_else(|| FileError::at(row.line, cause))?;
            if collector.add(&word, row.line)? && self.score.is_some() {
                self.scores.push(cell, written, row.line)?;
                let mut memory = 24;
                self.scored.groupings.retain_mut(|grouping| grouping.push(row, &mut memory));
                collector.meter().hold(memory)?;
            }
        }
        Ok(())
    }

    /// True if some column of `row` holds the sum of that column, or its mean if it is named so.
    fn is_summed_up_by(&self, row: &Row) -> bool {
        let Some(name) = name_among(&SUMMARIES, row) else { return false };
        let is_mean = SUMMARIES[..2].iter().any(|mean| name.eq_ignore_ascii_case(mean));
        // A word of a list can match by chance, but hardly after several rows.
        let may_be_word =
            Case::of(name) == Case::Lower || are_alike([name, &self.first_word].into_iter());
        let is_chance = |sum: &Sum| may_be_word && (is_mean || sum.count < 2);
        row.cells.iter().zip(&self.sums).any(|(cell, sum)| !is_chance(sum) && sum.is(cell, is_mean))
    }

    /// True for a last row such as `Median` below genotypes, which differ from it in case and size.
    fn is_unlike_the_words(&self, row: &Row) -> bool {
        let (column, word) = (self.words[0].start, &*self.first_word);
        let are_even_words = self.survey.columns.get(column).is_some_and(|c| c.width.is_some());
        let name = row.cell(column);
        let may_be_person = matches!(name, "Max" | "Min") && !self.scored.is_genetic;
        are_even_words
            && Case::of(name) != Case::of(word)
            && !are_even([name, word])
            && !may_be_person
    }

    fn finish(self, mut collector: Collector) -> Result<WordFile> {
        let Self { survey, words, score, sums, .. } = &self;
        let options = survey.options;
        let has_keys = survey.header.row.cells.is_empty() && !survey.header.names.is_empty();
        let has_numbers = |c: usize| sums.get(c).is_some_and(|sum| sum.count > 0);
        let was_empty = |c: usize| survey.columns.get(c).is_none_or(|column| column.distinct == 0);
        let is_absent =
            |key: &&str| survey.find(key).is_ok_and(|c| was_empty(c) && !has_numbers(c));
        if sums.is_empty() && !survey.conditions.is_empty() {
            let cause = "has no row that meets `where`; check its values, whose case counts";
            return Err(FileError::new(cause));
        } else if let Some(key) = options.scores().filter(|_| has_keys).filter(is_absent) {
            let others = listed(survey.header.names.iter().filter(|&name| name != key));
            return Err(FileError::new(format!("has no {}; there are {others}", excerpt(key))));
        } else if score.is_none() && options.score_column.is_none() {
            if let Some(late) = (0..sums.len()).find(|&c| was_empty(c) && has_numbers(c)) {
                return Err(survey.refuse("score-column", &[late]));
            } else if let Some(id) = survey.measures(words).first().map(|&c| survey.id(c)) {
                let hint = options.origin.hint("score-column", &id);
                let name = format!("the numbers of column {}", excerpt(&id));
                collector.warn(format!("{name} are left out; for scores, {hint}"));
            }
        }
        collector.finish(Scored { scores: self.scores.finish(options)?, ..self.scored })
    }
}
