//! What the names in a header say of their columns.

use crate::wordfile::number::Cell;

const WORD_NAMES: [&str; 6] = ["word", "words", "sequence", "sequences", "genotype", "genotypes"];
const SCORE_NAMES: [&str; 8] =
    ["score", "scores", "fitness", "fitnesses", "frequency", "frequencies", "count", "counts"];
/// Names that mark a row as a header without picking a column.
const OTHER_NAMES: [&str; 8] = ["name", "term", "entry", "lemma", "token", "text", "variant", "id"];
/// The same, for columns that never hold the words.
const NOTE_NAMES: [&str; 12] = [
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
const ID_NAMES: [&str; 9] = ["id", "idx", "index", "no", "nr", "num", "number", "row", "key"];

fn is_one_of(names: &[&str], cell: &str) -> bool {
    names.iter().any(|name| cell.eq_ignore_ascii_case(name))
}

pub(super) fn names_words(cell: &str) -> bool {
    is_one_of(&WORD_NAMES, cell)
}

pub(super) fn names_scores(cell: &str) -> bool {
    is_one_of(&SCORE_NAMES, cell)
}

pub(super) fn names_notes(cell: &str) -> bool {
    is_one_of(&NOTE_NAMES, cell) || is_one_of(&["tag", "tags"], cell)
}

/// True for `id`, and for `word_id` and the like.
pub(super) fn names_ids(cell: &str) -> bool {
    is_one_of(&ID_NAMES, cell.rsplit(['_', ' ', '-']).next().unwrap_or(cell))
        || cell.ends_with("Id")
}

fn is_usual(cell: &str) -> bool {
    is_one_of(&OTHER_NAMES, cell) || is_one_of(&NOTE_NAMES, cell)
}

/// False for a column that is stated by its number.
pub(super) fn is_name(column: &&str) -> bool {
    column.parse::<usize>().is_err()
}

pub(super) fn holds(row: &[&str], name: &str) -> bool {
    is_one_of(row, name)
}

pub(super) fn has_number(row: &[&str]) -> bool {
    row.iter().any(|cell| Cell::parse(cell).is_number())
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
    names_both(row) || names_one && has_other_columns && !has_number(row)
}

pub(super) fn has_usual_name(row: &[&str]) -> bool {
    row.iter().any(|cell| is_usual(cell))
}

/// True if the row cannot be a few words of a list that happen to include "word".
pub(super) fn is_all_names(row: &[&str]) -> bool {
    let is_name =
        |cell: &&str| cell.is_empty() || names_words(cell) || names_scores(cell) || is_usual(cell);
    row.iter().all(is_name)
}
