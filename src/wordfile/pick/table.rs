//! Picks how to read a table: its quoting, then its header, then its columns.

use std::ops::ControlFlow::{Break, Continue};

use super::ambiguities::Reading;
use super::columns::{self, Survey};
use super::header::{Role, Top, is_phrase};
use super::kinds::Kinds;
use super::profile::Profile;
use super::{layout, merging, spaced};
use crate::wordfile::error::FileError;
use crate::wordfile::notes::Notes;
use crate::wordfile::readers::{Conditions, Table};
use crate::wordfile::rows::{self, Dialect};

pub(super) fn table(
    text: &str,
    lines: &[&str],
    separator: char,
    notes: &mut Notes,
) -> Result<Table, FileError> {
    let options = notes.options;
    let dialect = dialect(text, separator, notes);
    let grid = (separator == ' ')
        .then(|| layout::grid_width(lines).or_else(|| spaced::width(text, options)))
        .flatten();
    let top = Top::find(text, dialect, grid, options)?;
    let names = top.names();
    let at_top = |cause: String| FileError::at(top.line.max(1), cause);

    let sure_names = if top.names_a_column { &names[..] } else { &[] };
    let conditions = options.conditions.iter().map(|(column, values)| {
        Ok((columns::find(column, sure_names, names.len()).map_err(at_top)?, values.clone()))
    });
    let conditions = Conditions(conditions.collect::<Result<_, FileError>>()?);

    let mut profiles = vec![Profile::default(); names.len()];
    let (mut row_count, mut short_row) = (0, None);
    rows::each(text, dialect, |index, row| {
        let width = if separator == ' ' { row.width() } else { row.cells().len() };
        if conditions.admit(row) {
            row_count += 1;
            if index > top.index && !(separator == ' ' && width != names.len() && is_phrase(row)) {
                observe(&mut profiles, row.cells());
                if (2..names.len()).contains(&row.width()) && short_row.is_none() {
                    short_row = Some(row.line());
                }
            }
        }
        Ok(Continue(()))
    })?;
    if row_count == 0 && !conditions.0.is_empty() {
        return Err(FileError::new(
            "has no row that meets `where`; check its values, whose case counts",
        ));
    }
    let role = top.role(&profiles, options);
    if role == Role::Data {
        observe(&mut profiles, names.iter().copied());
    }

    let header = if role == Role::Data { &[] } else { &names[..] };
    let survey =
        Survey { header, profiles: &profiles, conditions: &conditions, separator, options };
    let columns = survey.choose().map_err(|cause| FileError::at(top.line.max(1), cause))?;
    let read = columns.words.iter().chain(&columns.score).chain(conditions.0.iter().map(|c| &c.0));
    let last_read = read.copied().max().unwrap_or(0);
    match (separator, role) {
        (' ', Role::Header) => spaced::check(text, top.line, last_read)?,
        (' ', Role::Data) => spaced::check_unheaded(text, last_read)?,
        (' ', Role::LikelyHeader) => {}
        // An empty cell keeps its separator, so there a short row seldom lacks any but its last.
        _ if role == Role::Data || last_read < 2 => short_row = None,
        _ if short_row.is_some() => refuse_shifted(text, dialect, &top, last_read)?,
        _ => {}
    }
    let reading =
        Reading { text, line: top.line, role, survey: &survey, columns: &columns, row_count };
    notes.ambiguous(reading.ambiguities())?;
    notes.ambiguous(merging::ambiguity(text, dialect, top.index, &survey, &columns)?)?;
    notes.warn(reading.warnings());
    notes.warn(short_row.map(|line| {
        format!(
            "line {line} is short of cells, and the last are taken as missing; write NA for a gap"
        )
    }));

    Ok(Table {
        dialect,
        width: if role == Role::Data { profiles.len() } else { names.len() },
        header: (role != Role::Data).then(|| (top.index, top.cells.clone())),
        marks: columns.score.map(|score| profiles[score].marks).unwrap_or_default(),
        columns,
        conditions,
    })
}

/// Refuses a short row that suits the header only once the cells that are read are moved along.
fn refuse_shifted(
    text: &str,
    dialect: Dialect,
    top: &Top,
    last_read: usize,
) -> Result<(), FileError> {
    let (width, mut kinds) = (top.cells.len(), Kinds::new(top.cells.len()));
    rows::each(text, dialect, |index, row| {
        if index > top.index && row.width() >= width {
            kinds.observe(row.cells());
        }
        Ok(Continue(()))
    })?;
    rows::each(text, dialect, |index, row| {
        let (cells, size): (Vec<&str>, _) = (row.cells().collect(), row.width());
        if index > top.index
            && size < width
            && let Some(at) = kinds.first_misfit(&cells).filter(|&at| at <= last_read)
            && kinds.suit(&[&cells[..at], &vec![""; width - size], &cells[at..]].concat())
        {
            let way_out = "keep the separator of a cell that is empty";
            return Err(
                row.error(format!("has {size} cells, but the header has {width}; {way_out}"))
            );
        }
        Ok(Continue(()))
    })
}

fn observe<'a>(profiles: &mut Vec<Profile>, cells: impl ExactSizeIterator<Item = &'a str>) {
    profiles.resize(profiles.len().max(cells.len()), Profile::default());
    (profiles.iter_mut().zip(cells)).for_each(|(profile, cell)| profile.observe(cell));
}

/// Most programs write TSV with no quoting, so there a mark that would swallow rows is just a
/// mark. CSV always has quoting, so there it earns a warning.
fn dialect(text: &str, separator: char, notes: &mut Notes) -> Dialect {
    let quoted = Dialect { separator, has_quoting: true };
    if separator == ' ' || !text.contains('"') {
        return quoted;
    }
    let mut swallower = None;
    let closed = rows::each(text, quoted, |_, row| {
        let holds_a_row = |(column, cell): (usize, &str)| match separator {
            '\t' => cell.matches('\t').count() >= column.max(1),
            _ => {
                cell.lines().skip(1).all(|l| l.matches(separator).count() + 1 >= row.cells().len())
            }
        };
        swallower = row.long_cells().any(holds_a_row).then(|| row.line());
        Ok(if swallower.is_some() { Break(()) } else { Continue(()) })
    });
    if separator == '\t' {
        return Dialect { separator, has_quoting: closed.is_ok() && swallower.is_none() };
    }
    notes.warn(swallower.map(|line| {
        format!("line {line} opens a quoted cell that holds what look like rows; check its marks")
    }));
    quoted
}
