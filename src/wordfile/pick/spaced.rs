//! Keeps the cells of a table that is set out with spaces under their own names.
//!
//! Any run of white space parts two cells, so an empty cell, or one with spaces in it, would
//! shift the rest of its row. A row that is as wide as the header and suits it is left alone.

use std::borrow::Cow;

use super::kinds::{EMPTY, Kinds};
use super::layout::MAX_TITLE_LINES;
use super::names::{self, has_number, names_scores, names_words};
use crate::wordfile::error::FileError;
use crate::wordfile::line::{cells, content, content_lines};
use crate::wordfile::options::Options;

/// Keeps a cell with spaces in one piece. It is no letter, so it can never make a word.
const INNER_SPACE: &str = "\u{1f}";

fn split(line: &str) -> Vec<&str> {
    content(line).split_whitespace().collect()
}

/// A space at the end of a line stands before an empty cell, or means nothing.
fn spellings(line: &str) -> impl Iterator<Item = &str> {
    [line, line.trim_end()].into_iter()
}

/// True if an empty cell may be written in it, with one space on each side.
fn has_gap(line: &str) -> bool {
    line.starts_with(' ') || content(line).contains("  ")
}

/// What the columns under `header` hold, by the rows whose cells are least likely to have moved.
fn kinds_under<'a>(header: &str, lines: impl Iterator<Item = &'a str> + Clone) -> Kinds {
    let width = split(header).len();
    let of = |is_plain: &dyn Fn(&str, usize) -> bool| {
        let mut kinds = Kinds::new(width);
        let rows = lines.clone().map(|line| (line, split(line)));
        rows.filter(|(line, row)| is_plain(line, row.len()))
            .for_each(|(_, row)| kinds.observe(row.into_iter()));
        kinds
    };
    let is_single = |line: &str| !has_gap(header) && !has_gap(line);
    let exact = Some(of(&|line, size| is_single(line) && size == width));
    let noted =
        || Some(of(&|line, size| is_single(line) && size > width && has_number(&split(line))));
    (exact.filter(Kinds::have_numbers))
        .or_else(|| noted().filter(|_| lines.clone().any(has_gap)).filter(Kinds::end_with_notes))
        .unwrap_or_else(|| of(&|_, size| size == width))
}

/// The line of a header that the rows below it bear out, and what its columns hold.
fn header(text: &str, options: &Options) -> Option<(usize, Kinds)> {
    let stated: Vec<&str> = options.columns().filter(names::is_name).collect();
    let is_header = |&(_, line): &(usize, &str)| {
        let row = cells(line, ' ');
        let is_named = || match stated.is_empty() {
            true => names_words(row[0]) || row[1..].iter().any(|cell| names_scores(cell)),
            false => stated.iter().all(|name| names::holds(&row, name)),
        };
        row.len() > 2 && !line.contains(['\t', ',', ';', '|']) && !has_number(&row) && is_named()
    };
    let (top, header) = content_lines(text).take(MAX_TITLE_LINES).find(is_header)?;
    let (width, below) = (split(header).len(), || text.lines().skip(top));
    let kinds = kinds_under(header, below());
    // A title such as "My word scores" has few rows of its own width, or none.
    let is_as_wide = |line: &&str| match split(line).len() {
        filled if filled >= width => filled == width || kinds.have_numbers(),
        filled => {
            (filled > 2 || kinds.have_numbers())
                && spellings(line).any(|line| line.split(' ').count() == width)
        }
    };
    let rows = || below().filter(|line| !content(line).is_empty());
    let is_borne_out = rows().any(|line| has_number(&split(line)))
        && 2 * rows().filter(is_as_wide).count() >= rows().count();
    is_borne_out.then_some((top, kinds))
}

/// The width of such a header, which holds though some rows lack cells.
pub(super) fn width(text: &str, options: &Options) -> Option<usize> {
    header(text, options).map(|(_, kinds)| kinds.width())
}

/// Writes rows anew with as many cells as the header, where the row itself shows which is which.
pub(super) fn mend(text: &mut String, options: &Options) {
    let Some((top, kinds)) = header(text, options) else { return };
    let mended = text.lines().enumerate().map(|(at, line)| {
        let row = (at >= top).then(|| mended(line, &kinds)).flatten();
        row.map_or(Cow::Borrowed(line), Cow::Owned)
    });
    let end = if text.ends_with('\n') { "\n" } else { "" };
    *text = mended.collect::<Vec<_>>().join("\n") + end;
}

fn mended(line: &str, kinds: &Kinds) -> Option<String> {
    let (row, width) = (split(line), kinds.width());
    if row.is_empty() || row.len() == width && (!has_gap(line) || kinds.suit(&row)) {
        return None;
    }
    let fits = |row: &Vec<&str>| row.len() == width && kinds.suit(row);
    // One space between cells, and so two around an empty one.
    let single = || spellings(line).map(|line| line.split(' ').collect()).find(fits);
    let quoted = || Some(cells(content(line), ' ')).filter(fits);
    // A last column of notes takes the rest of the line.
    let noted = || {
        let start = row.get(width - 1)?.as_ptr().addr() - line.as_ptr().addr();
        Some([&row[..width - 1], &[content(&line[start..])]].concat()).filter(fits)
    };
    let single_and_noted = || Some(line.trim_end().splitn(width, ' ').collect()).filter(fits);
    let with_notes = || kinds.end_with_notes().then(|| noted().or_else(single_and_noted))?;
    let row = single().or_else(quoted).or_else(with_notes)?;
    let whole = |cell: &&str| match cell.is_empty() {
        true => EMPTY.into(),
        false => cell.replace(char::is_whitespace, INNER_SPACE),
    };
    Some(row.iter().map(whole).collect::<Vec<String>>().join(" "))
}

/// Refuses a row that is still not as wide as the header at line `top`, unless it is a phrase, or
/// plainly lacks only its last cells. `last_read` is the last column that matters.
pub(super) fn check(text: &str, top: usize, last_read: usize) -> Result<(), FileError> {
    let mut lines = (1..).zip(text.lines()).skip(top - 1);
    let Some((_, header)) = lines.next().filter(|_| last_read > 0) else { return Ok(()) };
    let names = split(header);
    let kinds = kinds_under(header, lines.clone().map(|(_, line)| line));
    let column_of = |line: &str, cell: &str| {
        line[..cell.as_ptr().addr() - line.as_ptr().addr()].chars().count()
    };
    for (number, line) in lines {
        let row = split(line);
        let is_doubtful = match row.len() {
            0 | 1 => false,
            size if size < names.len() => {
                // In columns that line up, a cell has moved if it stands under a later name.
                let last = last_read.min(size - 1);
                let has_moved = content(line).contains("  ")
                    && column_of(line, row[last]) >= column_of(header, names[last + 1]);
                has_number(&row[1..]) && (has_moved || !kinds.suit(&row[..=last]))
            }
            size => {
                size > names.len() && names.len() > 2 && kinds.have_numbers() && kinds.suit(&row)
            }
        };
        if is_doubtful {
            let (size, width) = (row.len(), names.len());
            let cause = format!(
                "has {size} cells, but the header has {width}, so it is not clear which is which; \
                 write NA for a gap, and put quotes around a cell with spaces"
            );
            return Err(FileError::at(number, cause));
        }
    }
    Ok(())
}

/// With no header to mend it by, refuses a row that an empty cell would make as wide as others.
pub(super) fn check_unheaded(text: &str, last_read: usize) -> Result<(), FileError> {
    let rows = || (1..).zip(text.lines()).filter(|(_, line)| has_number(&split(line)));
    let plain = || rows().filter(|(_, line)| !has_gap(line)).map(|(_, line)| split(line).len());
    // Among two columns, a second space only pads.
    let Some(width) = (last_read > 1).then(|| plain().max()).flatten() else { return Ok(()) };
    let has_empty_cell = |(_, line): &(usize, &str)| {
        let cells: Vec<&str> = line.trim_end().split(' ').collect();
        cells.len() == width && cells.iter().take(last_read + 1).any(|cell| cell.is_empty())
    };
    let cause = "seems to have an empty cell; write NA for a gap, or put a header on top";
    rows().find(has_empty_cell).map_or(Ok(()), |(number, _)| Err(FileError::at(number, cause)))
}
