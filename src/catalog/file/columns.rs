//! Which column of a table holds the words, and which the scores.

use super::number::{Cell, Marks};
use crate::excerpt::excerpt;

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

/// True if the row names the words or the scores. `word,50` is a word and its score.
pub(super) fn is_header(row: &[&str]) -> bool {
    let kinds = || row.iter().map(|cell| Cell::parse(cell));
    let has_unnamed_index = row.len() > 1 && row[0].is_empty();
    names_both(row)
        || row.iter().any(|cell| names_words(cell) || names_scores(cell))
            && !kinds().any(Cell::is_number)
            && (has_unnamed_index || kinds().filter(|&kind| kind == Cell::Text).count() > 1)
}

pub(super) fn has_usual_name(row: &[&str]) -> bool {
    row.iter().any(|cell| is_one_of(&OTHER_NAMES, cell))
}

/// What the cells of one column hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    numbers: usize,
    texts: usize,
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

    /// Genotypes such as `00101` are digits of one width. Ranks and counts are not.
    fn could_be_words(&self) -> bool {
        !self.is_numeric() || !self.uneven
    }

    pub(super) fn is_empty(&self) -> bool {
        self.numbers + self.texts == 0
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
    // pandas and R write row numbers in a column with no name.
    let columns = || (0..profiles.len()).filter(|&column| name(column) != Some(""));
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
    let mut numeric = columns().filter(|&column| column != word && profiles[column].is_numeric());
    let score = match named_score {
        Some(column) => Some(column),
        None => only(&mut numeric, "scores")?,
    };
    Ok(Columns { word, score })
}
