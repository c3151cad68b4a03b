//! Finds where a table's pairs start, and which columns hold their ends.

use super::Wishes;
use crate::wordfile::error::{FileError, Origin, Result};
use crate::wordfile::line::{Case, are_alike, are_even, is_capitalised};
use crate::wordfile::number::{is_digits, is_text};
use crate::wordfile::rows::{CSV_SEPARATORS, Row};
use crate::wordfile::table::find_column;

/// So many pairs of one length make a first row of another suspect.
const MANY_PAIRS: usize = 5;
/// Usual names of a schedule's other columns.
const OTHER_NAMES: &str = "id date day par steps moves length level note notes comment title";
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

pub(super) fn is_word(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !cell.contains(' ')
}

/// The first two cells side by side that are words, and no numbers or dates.
fn first_words(row: &Row) -> Option<[usize; 2]> {
    let first = (0..row.size()).find(|&at| is_word(row.cell(at)) && is_word(row.cell(at + 1)))?;
    Some([first, first + 1])
}

/// The same, if no third word follows.
pub(super) fn two_words(row: &Row) -> Option<[usize; 2]> {
    first_words(row).filter(|&[_, second]| !is_word(row.cell(second + 1)))
}

fn pair(row: &Row) -> Option<[&str; 2]> {
    bare_pair(row).or(two_words(row).map(|ends| ends.map(|column| row.cell(column))))
}

/// True if the row's first words could be the ends of a ladder, whatever follows them.
fn starts_as_pair(row: &Row) -> bool {
    let words = bare_pair(row).or(first_words(row).map(|ends| ends.map(|at| row.cell(at))));
    words.is_some_and(|words| are_alike(words.into_iter()))
}

/// The cells of a header. One of two names may have another separator than the rows.
fn names_of(row: &Row) -> Vec<&str> {
    bare_pair(row).filter(|_| row.size() == 1).map_or_else(|| row.filled(), Vec::from)
}

/// True for a line such as "My puzzles" or "pairs for May", which is written as `last` is not.
fn is_title(row: &Row, last: &Row) -> bool {
    let is_spaced = !row.written.trim_end_matches(CSV_SEPARATORS).contains(CSV_SEPARATORS);
    let Some(words) = pair(row) else {
        let is_sentence = is_capitalised(row.cell(0)) && Case::of(row.cell(1)) == Case::Lower;
        let is_prose = is_spaced && row.size() > 2 && (is_sentence || bare_pair(last).is_some());
        return (row.size() < last.size() || is_prose) && !starts_as_pair(row);
    };
    let are_capitalised =
        is_capitalised(words[1]) && pair(last).is_some_and(|[w, _]| is_capitalised(w));
    let stands_out = is_capitalised(words[0]) && !are_capitalised;
    is_spaced && stands_out && (!are_even(words) || row.size() != last.size())
}

fn is_other_name(name: &str) -> bool {
    OTHER_NAMES.split(' ').any(|other| other.eq_ignore_ascii_case(name))
}

/// Whether the first row is a header of no usual names. Refuses one that may as well be a pair.
fn is_header(row: &Row, below: &[Row], width: usize, wishes: &Wishes) -> Result<bool> {
    let stated = ends(wishes.ends.as_ref(), &[], width)?;
    let pair = |row| stated.map_or_else(|| pair(row), |ends| Some(ends.map(|at| row.cell(at))));
    let has_digit = |cell: &str| cell.contains(char::is_numeric);
    let of_digits = |&at: &usize| below.iter().all(|row| has_digit(row.cell(at)));
    let heads = (0..row.size()).filter(of_digits).map(|at| row.cell(at));
    let has_heads = heads.clone().any(is_text) && !heads.clone().any(has_digit);
    // A name such as `par` or `note` beside the ends settles it, unless a row has it as a value.
    let columns = stated.or(below.iter().find_map(two_words));
    let is_name = |at: usize| {
        let is_index = row.cell(at).is_empty() && below.first().is_some_and(|r| r.cell(at) == "0");
        let is_usual = is_index || is_other_name(row.cell(at));
        let is_beside = columns.is_some_and(|ends| !ends.contains(&at));
        is_usual && is_beside && below.iter().all(|other| other.cell(at) != row.cell(at))
    };
    if (0..row.size()).any(is_name) && !heads.clone().any(has_digit) {
        return Ok(true);
    }
    let others: Vec<[&str; 2]> = below.iter().filter_map(pair).collect();
    let words = columns.filter(|_| has_heads).map(|ends| ends.map(|at| row.cell(at)));
    let Some(words) = words.or(pair(row)).filter(|_| !others.is_empty()) else { return Ok(false) };
    // Names are the likes of `col_1`, or have capitals, where the pairs have plain words.
    let is_code =
        |word: &str| word.contains(char::is_alphabetic) && (has_digit(word) || word.contains('_'));
    let [case, other_case] = words.map(Case::of);
    let all = || others.iter().flatten().copied();
    let has_name = (0..2).any(|end| named_column(&words[end..=end], end).is_some());
    let is_even = others.len() >= MANY_PAIRS && are_even(all());
    let are_letters = matches!(&*words.concat().to_lowercase(), "ab" | "xy");
    let is_odd = (is_even || are_letters) && !all().any(|word| are_even([words[0], word]));
    let stands_out = case == other_case && all().all(|word| Case::of(word) != case);
    let has_lone_capital = is_capitalised(words[0])
        && 2 * others.iter().filter(|[begin, _]| is_capitalised(begin)).count() < others.len();
    let is_no_pair = !are_even(words) && !wishes.allows_two_lengths;
    let doubt = |cause, choices| {
        let doubt = FileError::quoting(row.line, &words.join(" "), cause);
        doubt.ask(Origin::Flags, "pairs-header", choices)
    };
    if words.into_iter().all(is_code) && !all().any(is_code)
        || (stands_out || has_heads) && is_no_pair
    {
        Ok(true)
    } else if is_no_pair && others.iter().copied().all(are_even) {
        let cause = "looks like a header or a title, since only its words differ in length";
        Err(doubt(cause, &["true"][..]).or("if it is a pair, give --add-or-drop"))
    } else if has_name || has_heads || is_odd || stands_out || has_lone_capital {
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
        let has_header = stated.map_or_else(|| is_header(first, below, width, wishes), Ok)?;
        let mut header = if has_header { names_of(first) } else { Vec::new() };
        // R and pandas number the rows, and the header has no cell for that.
        let is_numbered = |row: &Row| row.size() == header.len() + 1 && is_digits(row.cell(0));
        let may_lack_name = header.first().is_some_and(|name| !is_other_name(name));
        if may_lack_name && !below.is_empty() && below.iter().all(is_numbered) {
            header.insert(0, "");
        }
        let known = ends(wishes.ends.as_ref(), &header, width)?;
        let likely = sample[titles + usize::from(has_header)..].iter().find_map(two_words);
        let (ends, header) = (known.or(likely), header.into_iter().map(Into::into).collect());
        Ok(Self { titles, header, ends: ends.unwrap_or([0, 1]), is_certain: known.is_some() })
    }
}
