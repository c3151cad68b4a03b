//! Which column of a table holds the words, and which the scores.

use super::number::{Cell, Marks};
use crate::engine::excerpt;

const WORD_NAMES: [&str; 6] = ["word", "words", "sequence", "sequences", "genotype", "genotypes"];
const SCORE_NAMES: [&str; 8] =
    ["score", "scores", "fitness", "fitnesses", "frequency", "frequencies", "count", "counts"];
/// Names that mark a row as a header without picking a column.
const OTHER_NAMES: [&str; 20] = [
    "name",
    "term",
    "entry",
    "lemma",
    "token",
    "text",
    "variant",
    "id",
    "note",
    "notes",
    "comment",
    "comments",
    "definition",
    "meaning",
    "description",
    "category",
    "type",
    "pos",
    "label",
    "source",
];
const NAME_THEM: &str = "in a header, name just one column \"word\" and at most one \"score\"";

fn is_one_of(names: &[&str], cell: &str) -> bool {
    names.iter().any(|name| cell.eq_ignore_ascii_case(name))
}

pub(super) fn names_words(cell: &str) -> bool {
    is_one_of(&WORD_NAMES, cell)
}

fn names_scores(cell: &str) -> bool {
    is_one_of(&SCORE_NAMES, cell)
}

pub(super) fn names_both(row: &[&str]) -> bool {
    row.iter().any(|cell| names_words(cell)) && row.iter().any(|cell| names_scores(cell))
}

/// True if the row names the words or the scores. `word,50` is a word and its score, and
/// `English words` is a title.
pub(super) fn is_header(row: &[&str], separator: char) -> bool {
    let kinds = || row.iter().map(|cell| Cell::parse(cell));
    let has_other_columns = row.len() > 1 && row[0].is_empty()
        || kinds().filter(|&kind| kind == Cell::Text).count() > 1;
    let names_one = match separator {
        ' ' => row.first().is_some_and(|cell| names_words(cell)),
        _ => row.iter().any(|cell| names_words(cell) || names_scores(cell)),
    };
    names_both(row) || names_one && has_other_columns && !kinds().any(Cell::is_number)
}

pub(super) fn has_usual_name(row: &[&str]) -> bool {
    row.iter().any(|cell| is_one_of(&OTHER_NAMES, cell))
}

/// True if the row cannot be a few words of a list that happen to include "word".
pub(super) fn is_all_names(row: &[&str]) -> bool {
    let is_name = |cell: &&str| {
        cell.is_empty() || names_words(cell) || names_scores(cell) || is_one_of(&OTHER_NAMES, cell)
    };
    row.iter().all(is_name)
}

/// What the cells of one column hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    numbers: usize,
    texts: usize,
    /// Texts such as `10%` and `<0.1`.
    near_numbers: usize,
    pub(super) marks: Marks,
    /// The width of the first number, and whether any is not just that many digits.
    width: Option<usize>,
    uneven: bool,
}

impl Profile {
    pub(super) fn observe(&mut self, text: &str) {
        let cell = Cell::parse(text);
        self.marks.observe(cell);
        self.texts += usize::from(cell == Cell::Text);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        self.near_numbers +=
            usize::from(cell == Cell::Text && digits > 0 && 2 * digits + 2 >= text.len());
        if cell.is_number() {
            self.numbers += 1;
            self.uneven |= *self.width.get_or_insert(text.len()) != text.len()
                || text.len() == 1
                || !text.bytes().all(|byte| byte.is_ascii_digit());
        }
    }

    /// A few cells of text in a column of numbers are faults, to be reported as such.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    /// True if it looks meant as numbers, whether or not they can be read.
    pub(super) fn is_nearly_numeric(&self) -> bool {
        2 * (self.numbers + self.near_numbers) > self.numbers + self.texts
    }

    /// Genotypes such as `00101` are digits of one width. Ranks and counts are not.
    fn could_be_words(&self) -> bool {
        !self.is_numeric() || !self.uneven
    }

    pub(super) fn filled(&self) -> usize {
        self.numbers + self.texts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filled() == 0
    }
}

#[derive(Debug)]
pub(super) struct Columns {
    pub(super) word: usize,
    pub(super) score: Option<usize>,
}

/// Picks the columns, or says why they cannot be told apart.
pub(super) fn choose(header: Option<&[&str]>, profiles: &[Profile]) -> Result<Columns, String> {
    let name = |column: usize| header.and_then(|header| header.get(column)).copied();
    // pandas and R write their index, of row numbers or of words, in a column with no name.
    let is_row_numbers =
        |column: usize| name(column) == Some("") && !profiles[column].could_be_words();
    let columns = || (0..profiles.len()).filter(|&column| !is_row_numbers(column));
    let named = |names: fn(&str) -> bool| columns().filter(move |&c| name(c).is_some_and(names));
    let label = |column: usize| name(column).map_or_else(|| (column + 1).to_string(), excerpt);
    let only =
        |found: &mut dyn Iterator<Item = usize>, what: &str| match (found.next(), found.next()) {
            (Some(a), Some(b)) => {
                let (a, b) = (label(a), label(b));
                Err(format!("columns {a} and {b} could both be the {what}; {NAME_THEM}"))
            }
            (first, _) => Ok(first),
        };

    let named_score = only(&mut named(names_scores), "scores")?;
    let word = match only(&mut named(names_words), "words")? {
        Some(column) => column,
        None => {
            let mut rest = columns().filter(|&c| Some(c) != named_score && !profiles[c].is_empty());
            let first = rest.next().unwrap_or(0);
            let rival = rest.find(|&column| !profiles[column].is_numeric());
            let is_bare_text =
                header.is_none() && !profiles.iter().skip(first + 1).any(Profile::is_numeric);
            if rival.is_some() && (is_bare_text || !profiles[first].could_be_words()) {
                only(&mut [first].into_iter().chain(rival), "words")?;
            }
            first
        }
    };
    let may_score = |&column: &usize| column != word && name(column) != Some("");
    let mut numeric = columns().filter(may_score).filter(|&column| profiles[column].is_numeric());
    let score = match named_score {
        Some(column) => Some(column),
        None => only(&mut numeric, "scores")?,
    };
    Ok(Columns { word, score })
}
