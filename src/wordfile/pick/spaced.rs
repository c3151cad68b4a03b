//! Keeps the cells of a table that is set out with spaces under their own names.
//!
//! Any run of white space parts two cells, so an empty cell, or one with spaces in it, would
//! shift the rest of its row. Only rows that are not as wide as the header are looked at.

use std::borrow::Cow;

use super::layout::MAX_TITLE_LINES;
use super::names::{self, has_number, names_scores, names_words};
use super::profile::Profile;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{cells, content, content_lines};
use crate::wordfile::number::Cell;
use crate::wordfile::options::Options;

/// These keep a cell in its place. The second is no letter, so it can never make a word.
const EMPTY: &str = "\"\"";
const INNER_SPACE: &str = "\u{1f}";

fn split(line: &str) -> Vec<&str> {
    content(line).split_whitespace().collect()
}

/// A space at the end of a line stands before an empty cell, or means nothing.
fn spellings(line: &str) -> impl Iterator<Item = &str> {
    [line, line.trim_end()].into_iter()
}

/// What each column holds, by the rows that have every cell.
struct Kinds(Vec<Profile>);

impl Kinds {
    fn of<'a>(lines: impl Iterator<Item = &'a str>, width: usize) -> Self {
        let mut profiles = vec![Profile::default(); width];
        for row in lines.map(split).filter(|row| row.len() == width) {
            let filled = profiles.iter_mut().zip(row).filter(|&(_, cell)| cell != EMPTY);
            filled.for_each(|(profile, cell)| profile.observe(cell));
        }
        Self(profiles)
    }

    /// False if a number is among texts, or a text among numbers. The first cell cannot have moved.
    fn suit(&self, row: &[&str]) -> bool {
        self.0.iter().zip(row).skip(1).all(|(column, &cell)| match Cell::parse(cell) {
            Cell::Missing => true,
            _ if column.is_empty() || cell == EMPTY => true,
            cell => cell.is_number() == column.is_numeric(),
        })
    }

    fn have_numbers(&self) -> bool {
        self.0.iter().any(Profile::is_numeric)
    }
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
    let kinds = Kinds::of(below(), width);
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
    header(text, options).map(|(_, kinds)| kinds.0.len())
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
    let (row, width) = (split(line), kinds.0.len());
    if row.len() == width || row.is_empty() {
        return None;
    }
    let fits = |row: &Vec<&str>| row.len() == width && kinds.suit(row);
    // One space between cells, and so two around an empty one.
    let single = || spellings(line).map(|line| line.split(' ').collect()).find(fits);
    let quoted = || Some(cells(content(line), ' ')).filter(fits);
    // A last column of notes takes the rest of the line.
    let noted = || {
        let last = kinds.0.last().filter(|last| !last.is_empty() && !last.is_numeric());
        let start =
            row.get(width - 1).filter(|_| last.is_some())?.as_ptr().addr() - line.as_ptr().addr();
        Some([&row[..width - 1], &[content(&line[start..])]].concat()).filter(fits)
    };
    let row = single().or_else(quoted).or_else(noted)?;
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
    let kinds = Kinds::of(lines.clone().map(|(_, line)| line), names.len());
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
