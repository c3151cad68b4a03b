//! Finds the two ends among the names of a header.

use crate::wordfile::table::find_column;

const BEGIN_NAMES: [&str; 4] = ["begin", "start", "from", "source"];
const END_NAMES: [&str; 6] = ["end", "goal", "target", "to", "finish", "destination"];
/// These are names only if no column has one of those above.
const RARER: [&[&str]; 2] = [
    &[
        "begins",
        "beginning",
        "starts",
        "starting",
        "sources",
        "src",
        "origin",
        "initial",
        "first",
        "input",
        "before",
    ],
    &[
        "ends", "ending", "finishes", "goals", "targets", "dst", "dest", "final", "last", "second",
        "output", "after", "stop", "into",
    ],
];
/// These are names only with "word": "a b" and "1 2" are pairs.
const NUMBERED: [&[&str]; 2] = [&["1", "a", "first"], &["2", "b", "second", "last"]];
pub(super) const FLAGS: &str = "give --begin-column and --end-column";

/// The columns of the begin word and of the end word, if `names` has a usual name for each.
/// `start word` goes before `start`, which may be a date.
pub(super) fn usual(names: &[&str]) -> Option<[usize; 2]> {
    let find = |plain: &[&str], rarer: &[&str], numbered: &[&str]| {
        let ranked = names.iter().enumerate().filter_map(|(column, name)| {
            let name = name.to_lowercase().replace(['_', '-', ' '], "");
            let (has_word, bare) = (name.contains("word"), name.replace("word", ""));
            let is_usual = plain.contains(&&*bare) || has_word && numbered.contains(&&*bare);
            (is_usual || rarer.contains(&&*bare)).then_some(((!is_usual, !has_word), column))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        let is_tied = ranked.get(1).is_some_and(|second| second.0 == ranked[0].0);
        ranked.first().filter(|_| !is_tied).map(|best| best.1)
    };
    Some([find(&BEGIN_NAMES, RARER[0], NUMBERED[0])?, find(&END_NAMES, RARER[1], NUMBERED[1])?])
}

/// True if one of the two words is a usual name for its own end.
pub(super) fn has_one([begin, end]: [&str; 2]) -> bool {
    usual(&[begin, END_NAMES[0]]).or(usual(&[BEGIN_NAMES[0], end])).is_some()
}

/// The columns that are stated by name or by number.
pub(super) fn stated(
    ends: &[String; 2],
    names: &[&str],
    width: usize,
) -> Result<[usize; 2], String> {
    match [find_column(&ends[0], names, width)?, find_column(&ends[1], names, width)?] {
        [begin, end] if begin == end => {
            Err("--begin-column and --end-column are one column".into())
        }
        columns => Ok(columns),
    }
}
