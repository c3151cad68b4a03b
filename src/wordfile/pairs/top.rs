//! Finds where a table's pairs start, and which columns hold their ends.

use super::Wishes;
use crate::wordfile::error::{FileError, Origin, Result};
use crate::wordfile::line::{Case, are_even, is_capitalised};
use crate::wordfile::rows::{CSV_SEPARATORS, Row};
use crate::wordfile::table::find_column;

/// So many pairs of one length make a first row of another suspect.
const MANY_PAIRS: usize = 5;
/// For each end, its names from the most to the least sure. The last count only with "word",
/// since "a b" and "1 2" are pairs.
const NAMES: [[&str; 3]; 2] = [
    [
        "begin start from source",
        "begins beginning starts starting sources src origin initial first input before",
        "1 a first",
    ],
    [
        "end goal target to finish destination",
        "ends ending finishes goals targets dst dest final last second output after stop into",
        "2 b second last",
    ],
];

#[derive(Default)]
pub(super) struct Top {
    /// How many rows are titles. The header, if there is one, comes next.
    pub(super) titles: usize,
    pub(super) header: Vec<String>,
    pub(super) ends: [usize; 2],
    /// True if a header or a flag says where the ends are.
    pub(super) is_certain: bool,
}

/// The one column with the best name for `end`, which is 0 or 1. `start word` goes before
/// `start`, which may be a date.
fn named_column(names: &[&str], end: usize) -> Option<usize> {
    let ranked = names.iter().enumerate().filter_map(|(column, name)| {
        let name = name.to_lowercase().replace(['_', '-', ' '], "");
        let (has_word, bare) = (name.contains("word"), name.replace("word", ""));
        let [usual, rarer, numbered] = NAMES[end].map(|list| list.split(' ').any(|n| n == bare));
        let is_usual = usual || has_word && numbered;
        (is_usual || rarer).then_some(((!is_usual, !has_word), column))
    });
    let (rank, best) = ranked.clone().min()?;
    (ranked.filter(|&(other, _)| other == rank).count() == 1).then_some(best)
}

/// The columns of the two ends, as they are `stated`, or else by their usual names.
pub(super) fn ends(
    stated: Option<&[String; 2]>,
    names: &[&str],
    width: usize,
) -> Result<Option<[usize; 2]>> {
    let Some(stated) = stated else {
        return Ok(named_column(names, 0).zip(named_column(names, 1)).map(Into::into));
    };
    let find = |end: usize| find_column(&stated[end], names, width).map_err(FileError::new);
    let (ends, cause) = ([find(0)?, find(1)?], "--begin-column and --end-column are one column");
    if ends[0] == ends[1] { Err(FileError::new(cause)) } else { Ok(Some(ends)) }
}

/// Two words and no more, with any separators between them.
pub(super) fn bare_pair(row: &Row) -> Option<[&str; 2]> {
    let parts = row.written.split(|c: char| c.is_whitespace() || CSV_SEPARATORS.contains(&c));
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

/// The cells of a header. One of two names may have another separator than the rows.
fn names_of(row: &Row) -> Vec<&str> {
    bare_pair(row).filter(|_| row.size() == 1).map_or_else(|| row.filled(), Vec::from)
}

/// True for a line such as "My puzzles" or "pairs for May", which is written as `last` is not.
fn is_title(row: &Row, last: &Row) -> bool {
    let Some(words) = pair(row) else {
        return row.size() < last.size() || row.size() > 2 && bare_pair(last).is_some();
    };
    let is_spaced = !row.written.trim_end_matches(CSV_SEPARATORS).contains(CSV_SEPARATORS);
    let stands_out =
        is_capitalised(words[0]) && pair(last).is_none_or(|[begin, _]| !is_capitalised(begin));
    is_spaced && stands_out && (!are_even(words) || row.size() != last.size())
}

/// Whether the first row is a header of no usual names. Refuses one that may as well be a pair.
fn is_header(row: &Row, below: &[Row], wishes: &Wishes) -> Result<bool> {
    let has_digit = |cell: &str| cell.contains(char::is_numeric);
    let has_names = !below.is_empty() && !has_digit(row.cells.text());
    if has_names && (0..row.size()).any(|at| below.iter().all(|row| has_digit(row.cell(at)))) {
        return Ok(true);
    }
    let others: Vec<[&str; 2]> = below.iter().filter_map(pair).collect();
    let Some(words) = pair(row).filter(|_| !others.is_empty()) else { return Ok(false) };
    // Names are the likes of `col_1`, or have capitals, where the pairs have plain words.
    let is_code =
        |word: &str| word.contains(char::is_alphabetic) && (has_digit(word) || word.contains('_'));
    let [case, other_case] = words.map(Case::of);
    let all = || others.iter().flatten().copied();
    let has_name = (0..2).any(|end| named_column(&words[end..=end], end).is_some());
    let is_odd =
        others.len() >= MANY_PAIRS && are_even(all()) && !are_even([words[0], others[0][0]]);
    let stands_out = case == other_case && all().all(|word| Case::of(word) != case);
    let has_lone_capital = is_capitalised(words[0]) && !all().any(is_capitalised);
    let is_no_pair = !are_even(words) && !wishes.allows_two_lengths;
    let doubt = |cause, choices| {
        let doubt = FileError::quoting(row.line, &words.join(" "), cause);
        doubt.ask(Origin::Flags, "pairs-header", choices)
    };
    if words.into_iter().all(is_code) && !all().any(is_code) || stands_out && is_no_pair {
        Ok(true)
    } else if is_no_pair && others.iter().copied().all(are_even) {
        let cause = "looks like a header or a title, since only its words differ in length";
        Err(doubt(cause, &["true"][..]).or("if it is a pair, give --add-or-drop"))
    } else if has_name || is_odd || stands_out || has_lone_capital {
        Err(doubt("could be a header or a pair", &["true", "false"]))
    } else {
        Ok(false)
    }
}

impl Top {
    pub(super) fn of(sample: &[Row], wishes: &Wishes) -> Result<Self> {
        let Some(last) = sample.last() else { return Ok(Self::default()) };
        let width = sample.iter().map(Row::size).max().unwrap_or(0).max(2);
        let is_name = |end: &String| end.parse::<usize>().is_err();
        let names = wishes.ends.as_ref().filter(|ends| ends.iter().any(is_name));
        let is_named = |row: &Row| matches!(ends(names, &names_of(row), width), Ok(Some(_)));
        let is_pair =
            |row: &Row| names.is_none() && row.size() > 1 && pair(row).is_some_and(are_even);
        let named = sample.iter().position(|row| is_named(row) || is_pair(row));
        let named = named.filter(|&at| is_named(&sample[at]) && wishes.header != Some(false));
        let titles = named.or(sample.iter().position(|row| !is_title(row, last))).unwrap_or(0);
        let (first, below) = (&sample[titles], &sample[titles + 1..]);
        let stated = wishes.header.or((named.is_some() || names.is_some()).then_some(true));
        let has_header = stated.map_or_else(|| is_header(first, below, wishes), Ok)?;
        let header = if has_header { names_of(first) } else { Vec::new() };
        let known = ends(wishes.ends.as_ref(), &header, width)?;
        let likely = sample[titles + usize::from(has_header)..].iter().find_map(two_words);
        let (ends, header) = (known.or(likely), header.into_iter().map(Into::into).collect());
        Ok(Self { titles, header, ends: ends.unwrap_or([0, 1]), is_certain: known.is_some() })
    }
}
