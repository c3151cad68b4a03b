//! Reads words and scores from rows, whether of a table or of JSON.
//!
//! The first rows settle the header and the columns. The rest are read as they come, and if all
//! the rows together would have settled them otherwise, the file is refused.

mod columns;
mod grid;
mod header;
mod profile;

pub(super) use columns::find as find_column;
use columns::{Columns, Survey};
use grid::Grid;
use header::Header;
use profile::Profile;

use super::WordFile;
use super::collector::Collector;
use super::error::FileError;
use super::line::Case;
use super::names::Name;
use super::number::{Cell, Scores};
use super::options::Options;
use super::repeats::{Grouping, Scored};
use super::rows::{Row, Source};
use crate::engine::words;

const SAMPLE_ROWS: usize = 10_000;
const SAMPLE_BYTES: usize = 8 << 20;

/// Columns, each with a value that a row may have there.
struct Conditions<'a>(Vec<(usize, &'a str)>);

impl Conditions<'_> {
    fn admit(&self, row: &Row) -> bool {
        let is_met = |column| self.0.contains(&(column, row.cell(column)));
        self.0.iter().all(|&(column, _)| is_met(column))
    }
}

struct Table<'a, 'c> {
    header: Header,
    grid: Grid,
    conditions: Conditions<'a>,
    columns: Columns,
    profiles: Vec<Profile>,
    scores: Scores,
    /// The columns that may part the rows into sets, with a code for each word so far.
    groupings: Vec<(usize, Vec<u8>)>,
    /// A row named as a row of totals is. It waits here, since only the last row can be one.
    total: Option<Row>,
    /// Room for a word of several columns.
    joined: String,
    collector: Collector<'c>,
}

pub(super) fn read(
    mut source: impl Source,
    options: &Options,
    mut collector: Collector,
) -> Result<WordFile, FileError> {
    let (meter, mut sample, mut row, mut bytes) =
        (collector.meter(), Vec::new(), Row::default(), 0);
    let mut is_whole = false;
    while !is_whole && sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        is_whole = !source.next(&mut row)?;
        if !is_whole {
            // Its cells may be copied into profiles, and each column has a profile.
            let new_columns =
                row.cells.len().saturating_sub(sample.last().map_or(0, |r: &Row| r.cells.len()));
            meter
                .hold(4 * row.memory() + 3 * size_of::<Profile>() * new_columns.min(row.size()))?;
            meter.spend(32 * row.memory())?;
            bytes += row.memory();
            sample.push(row.clone());
        }
    }
    let separator = source.separator();
    let header = match source.keys() {
        Some(keys) => Header::of_keys(keys, &sample, is_whole, options),
        None => Header::find(&sample, separator, options)?,
    };
    for title in sample.drain(..header.rows) {
        if title.line != header.row.line {
            skip(&title, &mut collector);
        }
    }
    if sample.is_empty() && is_whole {
        return collector.finish(Scored::default());
    }
    header.warning.iter().for_each(|warning| collector.warn(warning.clone()));
    let grid = Grid::of(&header, &sample, separator);
    sample.iter_mut().for_each(|row| grid.mend(row));
    header.refuse_second_row(&sample, separator)?;

    let width = sample.iter().map(Row::size).max().unwrap_or(0).max(header.names.len());
    let conditions = options.conditions.iter().map(|(column, value)| {
        let found = find_column(column, &header.names, width);
        Ok((found.map_err(|cause| FileError::at(header.line, cause))?, &**value))
    });
    let conditions = Conditions(conditions.collect::<Result<_, FileError>>()?);
    // The rows that `where` wants may all come later. The others then show what the columns hold.
    let any_admitted = sample.iter().any(|row| conditions.admit(row));
    let mut profiles = vec![Profile::default(); header.names.len()];
    let has_total = is_whole && sample.len() > 1 && sample.last().is_some_and(is_named_total);
    for row in &sample[..sample.len() - usize::from(has_total)] {
        if (conditions.admit(row) || !any_admitted)
            && !grid.is_phrase(row)
            && !header.is_repeated(row)
        {
            profile::observe(&mut profiles, row, header.width());
        }
    }
    let tested: Vec<usize> = conditions.0.iter().map(|&(column, _)| column).collect();
    let survey = Survey { header: &header, profiles: &profiles, tested: &tested, options };
    let columns = survey.choose()?;
    let groupings = survey.groupings(&columns).map(|column| (column, Vec::new())).collect();
    collector.letters_if =
        (options.word_columns.is_empty() && options.format.is_none() && separator.is_some())
            .then(|| ("word-column", survey.id(columns.words[0].start)));

    let (profiles, scores, total, joined) = Default::default();
    let mut table = Table {
        header,
        grid,
        conditions,
        columns,
        profiles,
        scores,
        groupings,
        total,
        joined,
        collector,
    };
    sample.into_iter().try_for_each(|row| table.take(&row))?;
    while !is_whole && source.next(&mut row)? {
        meter.spend(8 * row.memory())?;
        if let Some(keys) = source.keys().filter(|keys| keys.len() > table.header.names.len()) {
            table.header.names.clone_from(keys);
        }
        table.grid.mend(&mut row);
        table.take(&row)?;
    }
    let warnings = source.warnings(table.columns.words[0].start);
    warnings.into_iter().for_each(|warning| table.collector.warn(warning));
    table.finish(&tested, is_whole, options)
}

fn skip(row: &Row, collector: &mut Collector) {
    collector.skip(&row.filled().join(" "), row.line);
}

/// The name that a row of totals or of means starts with.
fn summary_name(row: &Row) -> Option<&str> {
    let name = row.cells.iter().find(|cell| !cell.is_empty())?.trim_end_matches(':');
    let names = ["total", "totals", "sum", "grand total", "mean", "average"];
    names.iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(name)
}

fn is_named_total(row: &Row) -> bool {
    summary_name(row).is_some()
}

impl Table<'_, '_> {
    fn take(&mut self, row: &Row) -> Result<(), FileError> {
        if self.header.is_repeated(row) || !self.conditions.admit(row) {
            return Ok(());
        }
        if let Some(earlier) = self.total.take() {
            self.read_row(&earlier)?;
        }
        if is_named_total(row) {
            self.total = Some(row.clone());
            return Ok(());
        }
        self.read_row(row)
    }

    fn read_row(&mut self, row: &Row) -> Result<(), FileError> {
        let Self { header, grid, columns, collector, joined, .. } = self;
        let written = columns.score.map_or("", |score| row.cell(score));
        let cell = Cell::parse(written);
        let mut entries =
            columns.words.iter().flat_map(Clone::clone).map(|column| row.cell(column));
        if header.is_text && entries.clone().any(|entry| entry.contains('\n')) {
            let cause = "has a quoted word that runs over lines; check the quotation marks";
            return Err(FileError::at(row.line, cause));
        }
        let is_no_word = |entry: &str| {
            !entry.bytes().all(|byte| byte.is_ascii_graphic()) && words::normalise(entry).is_err()
                || entry.is_empty()
        };
        if grid.is_phrase(row) || grid.has_phrases() && cell == Cell::Text {
            skip(row, collector);
            return Ok(());
        }
        let has_word = !entries.all(is_no_word);
        if has_word || row.size() > 1 && grid.is_spaced() {
            grid.check(row, header, columns.last())?;
        }
        let values = profile::observe(&mut self.profiles, row, header.width());
        collector.meter().hold(values)?;
        self.scores.observe(cell);
        if !has_word {
            skip(row, collector);
            return Ok(());
        }
        for range in &columns.words {
            joined.clear();
            joined.extend(range.clone().map(|column| row.cell(column)));
            if let Some(empty) =
                range.clone().find(|&at| range.len() > 1 && row.cell(at).is_empty())
            {
                let cause =
                    format!("has nothing in column {}, which is part of its word", empty + 1);
                return Err(FileError::at(row.line, format!("{cause}; fill it in")));
            }
            if collector.add(joined, row.line)? && columns.score.is_some() {
                collector.meter().hold(2 * (12 + self.groupings.len()))?;
                self.scores.push(cell, written, row.line)?;
                self.groupings.retain_mut(|(column, codes)| {
                    let profile = self.profiles.get(*column);
                    profile.and_then(|p| p.values.last).inspect(|&code| codes.push(code)).is_some()
                });
            }
        }
        Ok(())
    }

    /// True if some column of `row` holds the sum of that column, or its mean if it is named so.
    fn sums_up(&self, row: &Row) -> bool {
        let name = summary_name(row).unwrap_or_default();
        let is_mean = ["mean", "average"].iter().any(|mean| name.eq_ignore_ascii_case(mean));
        // A word of a list can match by chance, but hardly with a capital or after several rows.
        let is_plain_word = Case::of(name) == Case::Lower;
        let holds_it = |(cell, profile): (&str, &Profile)| {
            !(is_plain_word && (is_mean || profile.numbers < 2))
                && profile.is_summed_up_by(cell, is_mean)
        };
        row.cells.iter().zip(&self.profiles).any(holds_it)
    }

    fn finish(
        mut self,
        tested: &[usize],
        is_whole: bool,
        options: &Options,
    ) -> Result<WordFile, FileError> {
        if let Some(last) = self.total.take().filter(|last| !self.sums_up(last)) {
            self.read_row(&last)?;
        }
        if self.profiles.is_empty() && !tested.is_empty() {
            let cause = "has no row that meets `where`; check its values, whose case counts";
            return Err(FileError::new(cause));
        }
        let Self { header, mut profiles, columns, mut collector, .. } = self;
        profiles.resize(profiles.len().max(header.names.len()), Profile::default());
        let survey = Survey { header: &header, profiles: &profiles, tested, options };
        if !is_whole {
            survey.confirm(&columns)?;
        }
        survey.unread_numbers(&columns).into_iter().for_each(|warning| collector.warn(warning));

        let scores = self.scores.finish()?;
        let mut groupings: Vec<Grouping> = (self.groupings.into_iter())
            .map(|(at, codes)| Grouping {
                column: survey.id(at),
                values: profiles[at].values.in_order(),
                codes,
            })
            .filter(|grouping| (2..=scores.len() / 2 + 1).contains(&grouping.values.len()))
            .collect();
        groupings.sort_by_key(|grouping| grouping.values.len());
        let word = columns.words[0].start;
        let is_fitness = |score| header.name(score).to_ascii_lowercase().contains("fitness");
        let is_genetic =
            Name::of(header.name(word)).is_sequences() || columns.score.is_some_and(is_fitness);
        let is_scored = scores.iter().any(|score| !score.is_nan());
        let may_lack_zeros = is_scored || is_genetic;
        collector.finish(Scored { scores, is_genetic, may_lack_zeros, groupings })
    }
}
