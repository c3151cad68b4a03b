//! Finds where a table's pairs start, and which columns hold their ends.

use super::{Wishes, names};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{Case, are_even, content};
use crate::wordfile::rows::Row;
use crate::wordfile::way_out::Origin;

/// So many pairs of one length make a first row of another suspect.
const MANY_PAIRS: usize = 5;

pub(super) struct Top {
    pub(super) header: Vec<String>,
    pub(super) ends: [usize; 2],
    /// True if a header or a flag says where the ends are.
    pub(super) is_certain: bool,
}

/// Two words and no more, with any separators between them.
pub(super) fn bare_pair(row: &Row) -> Option<[&str; 2]> {
    let parts = row.written.split(|c: char| c.is_whitespace() || ",;|".contains(c));
    let parts = parts.take_while(|part| !part.starts_with('#')).map(|part| part.trim_matches('"'));
    let mut words = parts.filter(|part| !part.is_empty());
    Some([words.next()?, words.next()?]).filter(|_| words.next().is_none())
}

/// The first run of cells that are words, and no numbers or dates, if it has exactly two.
pub(super) fn two_words(row: &Row) -> Option<[usize; 2]> {
    let is_word = |at| row.cell(at).contains(char::is_alphabetic) && !row.cell(at).contains(' ');
    let first = (0..row.size()).find(|&column| is_word(column) && is_word(column + 1))?;
    (!is_word(first + 2)).then_some([first, first + 1])
}

fn pair(row: &Row) -> Option<[&str; 2]> {
    bare_pair(row).or(two_words(row).map(|ends| ends.map(|column| row.cell(column))))
}

/// True for a line such as "My puzzles" or "Pairs for May", above rows that are written otherwise.
fn is_title(row: &Row, below: &[Row]) -> bool {
    let Some(last) = below.last() else { return false };
    let Some([first, second]) = pair(row) else {
        return row.size() != last.size() && (row.size() < 3 || pair(last).is_some());
    };
    let is_capitalised = |word| Case::of(word) == Case::Capitalised;
    let is_spaced =
        !content(&row.written).trim_end_matches([',', ';']).contains([',', ';', '\t', '|']);
    let is_one_cell = row.size() == 1 && below.iter().all(|row| row.size() > 1);
    let stands_out = is_capitalised(first)
        && below.iter().filter_map(pair).all(|[begin, _]| !is_capitalised(begin));
    let is_odd = !are_even([first, second]) || row.size() > last.size();
    is_spaced && (is_one_cell && (is_capitalised(first) || is_odd) || stands_out && is_odd)
}

/// True if the row is written as none `below` it is: with a name where they have a number or a
/// date, or with capitals or the likes of `col_1` where they have plain words.
fn looks_like_names(row: &Row, below: &[Row]) -> bool {
    let has_digit = |cell: &str| cell.contains(char::is_numeric);
    let heads_numbers = |at: usize| {
        let mut column =
            below.iter().map(|row| row.cell(at)).filter(|cell| !cell.is_empty()).peekable();
        !row.cell(at).is_empty() && column.peek().is_some() && column.all(has_digit)
    };
    let style = |word: &str| (Case::of(word), has_digit(word) || word.contains('_'));
    let stands_out = |words: [&str; 2]| {
        let differs = |other: [&str; 2]| (0..2).all(|at| style(other[at]) != style(words[at]));
        let mut others = below.iter().filter_map(pair).peekable();
        others.peek().is_some()
            && others.all(differs)
            && words.iter().all(|word| Case::of(word) != Case::None)
    };
    !has_digit(row.cells.text()) && (0..row.size()).any(heads_numbers)
        || pair(row).is_some_and(stands_out)
}

/// Refuses a first pair that may as well be a header.
fn refuse_doubtful(row: &Row, below: &[Row], wishes: &Wishes) -> Result<(), FileError> {
    let others: Vec<[&str; 2]> = below.iter().filter_map(pair).collect();
    let are_regular = !others.is_empty() && others.iter().copied().all(are_even);
    let Some(words) = pair(row).filter(|_| are_regular) else { return Ok(()) };
    let (all, written) = (|| others.iter().flatten().copied(), excerpt(&words.join(" ")));
    let has_name = (0..2).any(|end| names::column(&words[end..=end], end).is_some());
    let is_suspect = has_name || others.len() >= MANY_PAIRS && are_even(all());
    if !are_even(words) && !wishes.allows_two_lengths {
        let cause = format!(
            "{written} looks like a header or a title, since only its words differ in length"
        );
        let error = Origin::Flags.ambiguous(row.line, cause, "pairs-header", ["true"]);
        return Err(error.or("if it is a pair, give --add-or-drop"));
    } else if is_suspect && all().all(|word| !are_even([word, words[0]])) {
        let cause = format!("{written} could be a header or a pair");
        return Err(Origin::Flags.ambiguous(row.line, cause, "pairs-header", ["true", "false"]));
    }
    Ok(())
}

/// The cells of a header. One of two names may have another separator than the rows.
fn names_of(row: &Row) -> Vec<&str> {
    bare_pair(row).filter(|_| row.size() == 1).map_or_else(|| row.filled(), Vec::from)
}

impl Top {
    /// Also returns how many rows of `sample` are titles. The header, if there is one, comes next.
    pub(super) fn of(sample: &[Row], wishes: &Wishes) -> Result<(usize, Self), FileError> {
        let width = sample.iter().map(Row::size).max().unwrap_or(0).max(2);
        let has_names = wishes.ends.iter().flatten().any(|end| end.parse::<usize>().is_err());
        let is_named = |row: &Row| {
            let (unstated, names) = (Wishes::default(), names_of(row));
            let ends = names::ends(if has_names { wishes } else { &unstated }, &names, width);
            wishes.header != Some(false) && ends.is_ok_and(|ends| ends.is_some())
        };
        let is_pair = |row: &Row| !has_names && row.size() > 1 && pair(row).is_some_and(are_even);
        let named = sample.iter().position(|row| is_named(row) || is_pair(row));
        let named = named.filter(|&at| is_named(&sample[at]));
        let first = (0..sample.len()).find(|&at| !is_title(&sample[at], &sample[at + 1..]));
        let titles = named.or(first).unwrap_or(0);
        let (mut header, mut rows) = (Vec::new(), &sample[titles..]);
        if let Some((row, below)) = rows.split_first() {
            if named.is_some()
                || wishes.header.unwrap_or_else(|| has_names || looks_like_names(row, below))
            {
                (header, rows) = (names_of(row), below);
            } else if wishes.header.is_none() {
                refuse_doubtful(row, below, wishes)?;
            }
        }
        let known = names::ends(wishes, &header, width).map_err(FileError::new)?;
        let ends = known.or(rows.iter().find_map(two_words)).unwrap_or([0, 1]);
        let header = header.into_iter().map(Into::into).collect();
        Ok((titles, Self { header, ends, is_certain: known.is_some() }))
    }
}
