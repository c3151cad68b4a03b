//! Finds the two ends among the names of a header.

use super::Wishes;
use crate::wordfile::table::find_column;

/// For each end: its usual names, those that count only if no column has one of those, and those
/// that count only with "word", since "a b" and "1 2" are pairs.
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
pub(super) const FLAGS: &str = "give --begin-column and --end-column";

/// The one column with the best name for `end`, which is 0 or 1. `start word` goes before
/// `start`, which may be a date.
pub(super) fn column(names: &[&str], end: usize) -> Option<usize> {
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

/// The columns of the two ends, as they are stated, or else by their usual names.
pub(super) fn ends(
    wishes: &Wishes,
    names: &[&str],
    width: usize,
) -> Result<Option<[usize; 2]>, String> {
    let Some([begin, end]) = &wishes.ends else {
        return Ok(column(names, 0).zip(column(names, 1)).map(Into::into));
    };
    match [find_column(begin, names, width)?, find_column(end, names, width)?] {
        [begin, end] if begin == end => {
            Err("--begin-column and --end-column are one column".into())
        }
        columns => Ok(Some(columns)),
    }
}
