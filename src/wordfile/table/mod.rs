//! Reads words and scores from rows, whether of a table or of JSON.
//!
//! The first rows settle the header and the columns. The rest are read as they come, and if all
//! the rows together would have other scores, the file is refused.

mod columns;
mod grid;
mod header;
mod profile;

use std::ops::Range;

use columns::Survey;
pub(super) use columns::find as find_column;
use grid::Grid;
use header::Header;
use profile::{Profile, profiles};

use super::WordFile;
use super::collector::Collector;
use super::error::FileError;
use super::line::Case;
use super::names::Name;
use super::number::{Cell, Scores};
use super::options::Options;
use super::repeats::{Grouping, Scored};
use super::rows::{MAX_COLUMNS, Row};
use super::way_out::listed;
use crate::engine::{Meter, excerpt};

const SAMPLE_ROWS: usize = 10_000;
const SAMPLE_BYTES: usize = 8 << 20;
/// How many columns are watched for sets of scores. Each takes a byte for each word.
const MAX_GROUPINGS: usize = 32;
const SUMS: [&str; 4] = ["total", "totals", "sum", "grand total"];
const MEANS: [&str; 2] = ["mean", "average"];

struct Table<'a, 'c> {
    survey: Survey<'a>,
    grid: Grid,
    words: Vec<Range<usize>>,
    score: Option<usize>,
    scores: Scores,
    groupings: Vec<(usize, Grouping)>,
    collector: Collector<'c>,
}

/// `separator` is None for JSON.
pub(super) fn read(
    rows: impl Iterator<Item = Result<Row, FileError>>,
    separator: Option<char>,
    options: &Options,
    mut collector: Collector,
) -> Result<WordFile, FileError> {
    let (meter, mut sample, mut bytes) = (collector.meter(), Vec::new(), 0);
    let mut rows = rows.map(|row| admitted(row?, meter)).fuse();
    while sample.len() < SAMPLE_ROWS
        && bytes < SAMPLE_BYTES
        && let Some(row) = rows.next().transpose()?
    {
        // It is looked at many times, and each of its columns may be new.
        meter.spend(64 * row.memory())?;
        meter.hold(2 * row.memory())?;
        meter.peak(2 * size_of::<Profile>() * row.size())?;
        bytes += row.memory();
        sample.push(row);
    }
    if sample.is_empty() {
        return collector.finish(Scored::default());
    }
    let header = Header::find(&sample, separator, options)?;
    sample
        .drain(..header.titles)
        .for_each(|title| collector.skip(&title.filled().join(" "), title.line));
    sample.retain(|row| !header.is(row));
    sample.iter_mut().for_each(|row| row.new_keys.clear());
    if sample.is_empty() {
        return collector.finish(Scored::default());
    }
    let mut table = Table::new(header, &mut sample, separator, options, collector)?;

    let mut rows = sample.into_iter().map(Ok).chain(rows);
    // A row that is named as a total waits here, since only the last row can be one.
    let mut total = None;
    while let Some(mut row) = rows.next().transpose()? {
        table.survey.header.names.append(&mut row.new_keys);
        table.grid.mend(&mut row);
        if !table.survey.header.is(&row) && meets(&row, &table.survey.conditions) {
            total.take().map_or(Ok(()), |earlier| table.read_row(&earlier))?;
            if summary_name(&row).is_some() { total = Some(row) } else { table.read_row(&row)? }
        }
    }
    if let Some(last) = total.filter(|last| !table.is_summed_up_by(last)) {
        table.read_row(&last)?;
    }
    table.finish(separator.is_none())
}

fn admitted(row: Row, meter: &dyn Meter) -> Result<Row, FileError> {
    meter.spend(16 * row.memory())?;
    meter.hold(row.new_keys.iter().map(|key| 2 * key.len() + 256).sum())?;
    let cause = || format!("has over {MAX_COLUMNS} columns; keep only those in use");
    if row.size() > MAX_COLUMNS { Err(FileError::at(row.line, cause())) } else { Ok(row) }
}

fn meets(row: &Row, conditions: &[(usize, &str)]) -> bool {
    conditions.iter().all(|&(column, _)| conditions.contains(&(column, row.cell(column))))
}

/// The name that a row of totals or of means starts with.
fn summary_name(row: &Row) -> Option<&str> {
    let name = row.cells.iter().find(|cell| !cell.is_empty())?.trim_end_matches(':');
    SUMS.iter().chain(&MEANS).any(|known| name.eq_ignore_ascii_case(known)).then_some(name)
}

impl<'a, 'c> Table<'a, 'c> {
    /// Settles the columns from the first rows of data.
    fn new(
        header: Header,
        sample: &mut [Row],
        separator: Option<char>,
        options: &'a Options,
        mut collector: Collector<'c>,
    ) -> Result<Self, FileError> {
        let grid = Grid::of(&header, sample, separator);
        sample.iter_mut().for_each(|row| grid.mend(row));
        let has_total = sample.len() > 1 && sample.last().and_then(summary_name).is_some();
        let rows = sample[..sample.len() - usize::from(has_total)].iter();
        let mut rows: Vec<&Row> = rows.filter(|row| !grid.is_phrase(row)).collect();
        let widest = rows.iter().map(|row| row.size()).max().unwrap_or(1);
        let width = if header.names.is_empty() { widest } else { header.names.len() };
        let blank = vec![Profile::default(); width];
        let mut survey =
            Survey { header, profiles: blank.clone(), conditions: Vec::new(), options };
        for (column, value) in &options.conditions {
            survey.conditions.push((survey.find(column)?, value));
        }
        // The rows that `where` wants may all come later. The others then show what columns hold.
        if rows.iter().any(|row| meets(row, &survey.conditions)) {
            rows.retain(|row| meets(row, &survey.conditions));
        }
        survey.profiles = profiles(rows.iter().copied(), width);
        let words = survey.words(&rows)?;
        let score = survey.score(&words)?;
        let may_name_sets = |&column: &usize| {
            let is_free =
                matches!(survey.kind(column), Name::Unknown | Name::Notes | Name::Entries);
            is_free && score.is_some_and(|score| score != column)
        };
        let groupings = survey.others(&words).into_iter().filter(may_name_sets).take(MAX_GROUPINGS);
        let groupings =
            groupings.map(|column| (column, Grouping::new(survey.id(column)))).collect();
        if options.word_columns.is_empty() && options.format.is_none() && separator.is_some() {
            collector.letters_if = Some(("word-column", survey.id(words[0].start)));
        }
        survey.profiles = blank;
        Ok(Self { survey, grid, words, score, scores: Scores::default(), groupings, collector })
    }

    fn read_row(&mut self, row: &Row) -> Result<(), FileError> {
        let Self { survey, grid, words, collector, .. } = self;
        let parts = || words.iter().flat_map(Clone::clone).map(|column| row.cell(column));
        let has_word = parts().any(|part| !part.is_empty() && !part.contains(' '));
        if grid.is_phrase(row) || !has_word && row.size() == 1 {
            collector.skip(&row.filled().join(" "), row.line);
            return Ok(());
        } else if !row.written.is_empty() && parts().any(|part| part.contains('\n')) {
            let cause = "has a quoted word that runs over lines; check the quotation marks";
            return Err(FileError::at(row.line, cause));
        }
        let last_read = words.iter().map(|range| range.end - 1).chain(self.score).max();
        let checked = grid.check(row, &survey.header, last_read.unwrap_or(0));
        let written = self.score.map_or("", |score| row.cell(score));
        let cell = Cell::parse(written);
        self.scores.observe(cell);
        profile::observe(&mut survey.profiles, row);
        if !has_word && row.gapped.is_none() {
            collector.skip(&row.filled().join(" "), row.line);
            return Ok(());
        }
        checked?;
        for range in words.iter() {
            if let Some(empty) =
                range.clone().find(|&at| range.len() > 1 && row.cell(at).is_empty())
            {
                let cause = "which is part of its word; fill it in";
                return Err(FileError::at(
                    row.line,
                    format!("has nothing in column {}, {cause}", empty + 1),
                ));
            }
            let word: String = range.clone().map(|column| row.cell(column)).collect();
            if collector.add(&word, row.line)? && self.score.is_some() {
                self.scores.push(cell, written, row.line)?;
                let mut memory = 24;
                self.groupings
                    .retain_mut(|(at, grouping)| grouping.push(row.cell(*at), &mut memory));
                collector.meter().hold(memory)?;
            }
        }
        Ok(())
    }

    /// True if some column of `row` holds the sum of that column, or its mean if it is named so.
    fn is_summed_up_by(&self, row: &Row) -> bool {
        let name = summary_name(row).unwrap_or_default();
        let is_mean = MEANS.iter().any(|mean| name.eq_ignore_ascii_case(mean));
        // A word of a list can match by chance, but hardly with a capital or after several rows.
        let may_be_chance =
            |profile: &Profile| Case::of(name) == Case::Lower && (is_mean || profile.numbers < 2);
        let mut columns = row.cells.iter().zip(&self.survey.profiles);
        columns.any(|(cell, profile)| {
            !may_be_chance(profile) && profile.is_summed_up_by(cell, is_mean)
        })
    }

    fn finish(self, has_keys: bool) -> Result<WordFile, FileError> {
        let Self { survey, words, score, mut collector, .. } = self;
        let (options, names) = (survey.options, &survey.header.names);
        let is_unused =
            |name: &&str| survey.find(name).is_ok_and(|at| survey.profiles[at].is_empty());
        if survey.profiles.iter().all(Profile::is_empty) && !survey.conditions.is_empty() {
            let cause = "has no row that meets `where`; check its values, whose case counts";
            return Err(FileError::new(cause));
        } else if let Some(key) = options.names().find(is_unused).filter(|_| has_keys) {
            let others = listed(names.iter().filter(|&name| name != key));
            return Err(FileError::new(format!(
                "has nothing under {}; there are {others}",
                excerpt(key)
            )));
        } else if let Some(late) = survey.score(&words)?.filter(|&late| Some(late) != score) {
            return Err(survey.refuse(
                "the scores start only far down in column",
                "score-column",
                &[late],
            ));
        } else if score.is_none()
            && options.score_column.is_none()
            && let Some(&unread) = survey.measures(&words).first()
        {
            let (id, warning) = (survey.id(unread), "are left out; for scores,");
            let hint = options.origin.hint("score-column", &id);
            collector.warn(format!("the numbers of column {} {warning} {hint}", excerpt(&id)));
        }
        let is_fitness = |score| survey.header.name(score).to_lowercase().contains("fitness");
        let is_genetic =
            survey.kind(words[0].start).is_sequences() || score.is_some_and(is_fitness);
        let groupings = self.groupings.into_iter().map(|(_, grouping)| grouping).collect();
        collector.finish(Scored { scores: self.scores.finish()?, is_genetic, groupings })
    }
}
