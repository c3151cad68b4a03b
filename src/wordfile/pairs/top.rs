//! Finds where a table's pairs start, and which columns hold their ends.

use std::collections::BTreeMap;

use super::{Wishes, names};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{Case, are_even};
use crate::wordfile::rows::Row;
use crate::wordfile::way_out::Origin;

/// So many pairs of one length make a first row of another suspect.
const MANY_PAIRS: usize = 5;

pub(super) struct Top {
    /// How many rows are titles. The header, if there is one, comes next.
    pub(super) titles: usize,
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
    let is_word = |column| {
        let cell = row.cell(column);
        cell.contains(char::is_alphabetic) && !cell.contains(char::is_whitespace)
    };
    let first = (0..row.size()).find(|&column| is_word(column) && is_word(column + 1))?;
    (!is_word(first + 2)).then_some([first, first + 1])
}

fn pair(row: &Row) -> Option<[&str; 2]> {
    bare_pair(row).or(two_words(row).map(|ends| ends.map(|column| row.cell(column))))
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

/// True for "My puzzles" or "Word List" above rows that are written otherwise.
fn is_title(row: &Row, below: &[Row]) -> bool {
    let Some([first, second]) = bare_pair(row).filter(|_| !below.is_empty()) else { return false };
    let line = row.written.trim_end_matches([',', ';', '\t', ' ']);
    let is_one_cell = row.size() == 1 && below.iter().all(|row| row.size() > 1);
    let is_capitalised = |word| Case::of(word) == Case::Capitalised;
    let stands_out = || below.iter().filter_map(pair).all(|[begin, _]| !is_capitalised(begin));
    let is_spaced = !line.contains([',', ';', '\t', '|']);
    let is_uneven = !are_even([first, second]);
    is_spaced
        && (is_one_cell && (is_capitalised(first) || is_uneven)
            || is_capitalised(first) && is_uneven && stands_out())
}

/// True if the row is written as none `below` it is: with a name where they have a number or a
/// date, or with capitals or the likes of `col_1` where they have plain words.
fn looks_like_names(row: &Row, below: &[Row]) -> bool {
    let cells = row.filled();
    let column =
        |at: usize| below.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty());
    let heads_numbers =
        |at: usize| !cells[at].is_empty() && column(at).count() > 0 && column(at).all(has_digit);
    let style = |word: &str| (Case::of(word), has_digit(word) || word.contains('_'));
    let stands_out = |[begin, end]: [&str; 2]| {
        let mut others = below.iter().filter_map(pair).peekable();
        others.peek().is_some()
            && others.all(|[a, b]| {
                style(a) != style(begin) && style(b) != style(end) && style(a).0 != Case::None
            })
    };
    !cells.iter().any(|cell| has_digit(cell)) && (0..cells.len()).any(heads_numbers)
        || pair(row).is_some_and(|words| {
            words.iter().all(|w| w.contains(char::is_alphabetic)) && stands_out(words)
        })
}

/// The cells of a header. One of two names may have another separator than the rows.
fn names_of(row: &Row) -> Vec<&str> {
    bare_pair(row).filter(|_| row.size() == 1).map_or_else(|| row.filled(), Vec::from)
}

/// The row that names the ends, by the names that are stated or by usual ones.
fn named_header(sample: &[Row], wishes: &Wishes) -> Result<Option<usize>, FileError> {
    let is_name = |end: &String| end.parse::<usize>().is_err();
    let Some(ends) = wishes.ends.as_ref().filter(|ends| ends.iter().any(is_name)) else {
        // Two words in one cell may be a title over a wider header.
        let is_surely_a_pair = |row: &Row| row.size() > 1 && pair(row).is_some_and(are_even);
        let is_header = |row: &Row| names::usual(&names_of(row)).is_some();
        let first = sample.iter().position(|row| is_header(row) || is_surely_a_pair(row));
        return Ok(first.filter(|&at| is_header(&sample[at])));
    };
    let stated = |row: &Row| names::stated(ends, &row.filled(), row.size());
    match (
        sample.iter().position(|row| stated(row).is_ok()),
        sample.iter().rev().max_by_key(|row| row.size()),
    ) {
        (None, Some(widest)) => {
            stated(widest).map(|_| None).map_err(|cause| FileError::at(widest.line, cause))
        }
        (found, _) => Ok(found),
    }
}

/// Refuses a first pair that may as well be a header.
fn refuse_doubtful(row: &Row, below: &[Row], wishes: &Wishes) -> Result<(), FileError> {
    let (Some(words), others) = (pair(row), below.iter().filter_map(pair)) else { return Ok(()) };
    let (count, written) = (others.clone().count(), excerpt(&words.join(" ")));
    let has_its_own_length = others.clone().flatten().all(|word| !are_even([word, words[0]]));
    let is_suspect =
        names::has_one(words) || count >= MANY_PAIRS && are_even(others.clone().flatten());
    if count == 0 || !others.clone().all(are_even) {
        Ok(())
    } else if !are_even(words) && !wishes.allows_two_lengths {
        let cause = format!(
            "{written} looks like a header or a title, since only its words differ in length"
        );
        let error = Origin::Flags.ambiguous(row.line, cause, "pairs-header", ["true"]);
        Err(error.or("if it is a pair, give --add-or-drop"))
    } else if has_its_own_length && is_suspect {
        let cause = format!("{written} could be a header or a pair");
        Err(Origin::Flags.ambiguous(row.line, cause, "pairs-header", ["true", "false"]))
    } else {
        Ok(())
    }
}

impl Top {
    pub(super) fn of(sample: &[Row], wishes: &Wishes) -> Result<Self, FileError> {
        let mut votes = BTreeMap::new();
        let seeming_ends = |row: &Row| two_words(row).or(bare_pair(row).map(|_| [0, 1]));
        sample
            .iter()
            .filter_map(seeming_ends)
            .for_each(|ends| *votes.entry(ends).or_insert(0) += 1);
        let likeliest =
            votes.into_iter().rev().max_by_key(|&(_, votes)| votes).map(|(ends, _)| ends);
        let width = sample.iter().map(Row::size).max().unwrap_or(0).max(2);
        let numbered = wishes.ends.as_ref().and_then(|ends| names::stated(ends, &[], width).ok());

        let is_row = |&at: &usize| {
            let (row, below) = (&sample[at], &sample[at + 1..]);
            let is_word = |&column: &usize| column < row.size() && !row.cell(column).contains(' ');
            let is_wide_header = row.size() == width
                && width > 2
                && !row.cell(0).contains(' ')
                && (wishes.header == Some(true) || looks_like_names(row, below));
            let is_pair = match numbered {
                Some(ends) => ends.iter().all(is_word),
                None => seeming_ends(row) == likeliest || pair(row).is_some_and(are_even),
            };
            is_wide_header || is_pair && !is_title(row, below)
        };
        let named = if wishes.header == Some(false) { None } else { named_header(sample, wishes)? };
        // With no pair at all, the first row gets the error.
        let titles = named.or((0..sample.len()).find(is_row)).unwrap_or(0);
        let mut header = Vec::new();
        if let Some((row, below)) = sample[titles..].split_first() {
            if named.is_some() || wishes.header.unwrap_or_else(|| looks_like_names(row, below)) {
                header = names_of(row);
            } else if wishes.header.is_none() {
                refuse_doubtful(row, below, wishes)?;
            }
        }
        let stated = wishes.ends.as_ref().map(|ends| names::stated(ends, &header, width));
        let known = stated.transpose().map_err(FileError::new)?.or(names::usual(&header));
        let (ends, header) =
            (known.or(likeliest).unwrap_or([0, 1]), header.into_iter().map(Into::into).collect());
        Ok(Self { titles, header, ends, is_certain: known.is_some() })
    }
}
