//! Settles the score of a word that has several rows, or says which option would.

use super::error::FileError;
use super::line::are_even;
use super::options::{Options, Repeats};
use crate::engine::words::each_repeated;
use crate::engine::{Meter, StringList, excerpt};

/// A file's words, folded, in the order of the file.
#[derive(Debug, Default)]
pub(super) struct Entries {
    pub(super) words: StringList,
    /// A hash of each word as it was written, or 0 if folding left it so. It may stop short.
    pub(super) spellings: Vec<u32>,
    /// Whether any word was written as `aB` is.
    pub(super) has_inner_capital: bool,
}

/// What a table knows of its words.
#[derive(Debug, Default)]
pub(super) struct Scored {
    /// One for each word, NaN for none. Empty if there is no column of scores.
    pub(super) scores: Vec<f64>,
    /// True if its header speaks of sequences, genotypes or fitness.
    pub(super) is_genetic: bool,
    /// True if its words may have been through a spreadsheet as numbers.
    pub(super) may_lack_zeros: bool,
    /// Those with the fewest values come first.
    pub(super) groupings: Vec<Grouping>,
}

/// A column of few values, such as a drug, that may part the rows into several sets of scores.
#[derive(Debug)]
pub(super) struct Grouping {
    /// As an option would state it.
    pub(super) column: String,
    pub(super) values: Vec<String>,
    /// For each word, the place of its row's value.
    pub(super) codes: Vec<u8>,
}

/// The first word that shows each kind of disagreement between rows.
#[derive(Default)]
struct Disputes {
    /// One spelling has several scores.
    repeated: Option<usize>,
    /// For each grouping: the scores differ between its sets, and they differ inside one.
    between: Vec<Option<usize>>,
    inside: Vec<bool>,
    /// It has several spellings, and they have several scores.
    respelled: Option<usize>,
    rescored: Option<usize>,
    /// The rows of all words that have several spellings.
    respelled_rows: usize,
}

pub(super) fn settle(
    entries: &Entries,
    scored: &mut Scored,
    options: &Options,
    meter: &dyn Meter,
) -> Result<(), FileError> {
    let words = &entries.words;
    let may_need_case = !options.merges_case && !options.folding.keeps_case();
    let is_one_size = may_need_case && are_even(words.iter());
    if scored.scores.is_empty() && !(is_one_size && entries.has_inner_capital) {
        return Ok(());
    }
    let are_counts = scored.scores.iter().all(|score| score.is_nan() || score.fract() == 0.0);
    let sets = scored.groupings.len();
    let mut disputes =
        Disputes { between: vec![None; sets], inside: vec![false; sets], ..Disputes::default() };
    each_repeated(words, meter, |rows| {
        disputes.observe(rows, entries, scored);
        merge(rows, &mut scored.scores, options.repeats);
    })?;

    // "of" and "Of" are one word of a language, but ab, Ab and aB are three genotypes.
    let is_systematic = is_one_size && 2 * disputes.respelled_rows >= words.len();
    let by_scores = disputes.rescored.filter(|_| scored.is_genetic || is_systematic && !are_counts);
    let by_case = disputes.respelled.filter(|_| is_systematic && entries.has_inner_capital);
    if let Some(row) = by_scores.or(by_case).filter(|_| may_need_case) {
        let word = excerpt(words.get(row));
        let cause = format!("{word} has spellings that differ by case, and may be several words");
        return Err(options.origin.ambiguous(None, cause, "keep-case", ["true", "false"]));
    }
    for (at, grouping) in scored.groupings.iter().enumerate() {
        // With no repeats inside a set, `repeats` can only be meant to merge the sets.
        let would_merge = !disputes.inside[at];
        if let Some(row) =
            disputes.between[at].filter(|_| options.repeats.is_none() || !would_merge)
        {
            let error = several_sets(words.get(row), grouping, options);
            let merging = format!("to merge them, {}", options.origin.hint("repeats", "mean"));
            return Err(if would_merge { error.or(&merging) } else { error });
        }
    }
    match disputes.repeated.filter(|_| options.repeats.is_none()) {
        Some(row) => {
            let cause = format!("{} has rows with different scores", excerpt(words.get(row)));
            Err(options.origin.ambiguous(None, cause, "repeats", ["mean", "median", "highest"]))
        }
        None => Ok(()),
    }
}

fn several_sets(word: &str, grouping: &Grouping, options: &Options) -> FileError {
    let Grouping { column, values, .. } = grouping;
    let stated = options.conditions.iter().map(|(column, value)| format!("{column}={value}"));
    let choice = |value| stated.clone().chain([format!("{column}={value}")]).collect();
    let cause = format!("{} has a different score for each {}", excerpt(word), excerpt(column));
    options.origin.ambiguous_lists(None, cause, "where", values.iter().map(choice).collect())
}

impl Disputes {
    /// `rows` are those of one word.
    fn observe(&mut self, rows: &[usize], entries: &Entries, scored: &Scored) {
        let spelling = |row: usize| entries.spellings.get(row).copied().unwrap_or(0);
        let score = |row: usize| scored.scores.get(row).copied().unwrap_or(f64::NAN);
        let note = |first: &mut Option<usize>, is_so: bool| {
            *first = first.iter().copied().chain(is_so.then_some(rows[0])).min();
        };
        let is_respelled = rows.iter().any(|&row| spelling(row) != spelling(rows[0]));
        note(&mut self.respelled, is_respelled);
        self.respelled_rows += if is_respelled { rows.len() } else { 0 };

        let mut rows: Vec<usize> = rows.iter().copied().filter(|&r| !score(r).is_nan()).collect();
        // True if two rows have one key and two scores.
        let mut differ_within = |key: &dyn Fn(usize) -> (u32, u8)| {
            rows.sort_unstable_by_key(|&row| key(row));
            rows.windows(2).any(|two| key(two[0]) == key(two[1]) && score(two[0]) != score(two[1]))
        };
        note(&mut self.rescored, is_respelled && differ_within(&|_| (0, 0)));
        if !differ_within(&|row| (spelling(row), 0)) {
            return;
        }
        note(&mut self.repeated, true);
        for (at, Grouping { codes, .. }) in scored.groupings.iter().enumerate() {
            self.inside[at] |= differ_within(&|row| (spelling(row), codes[row]));
        }
        for (first, Grouping { codes, .. }) in self.between.iter_mut().zip(&scored.groupings) {
            note(first, rows.iter().any(|&row| codes[row] != codes[rows[0]]));
        }
    }
}

/// Gives all `rows` their mean or median. A dictionary takes the highest by itself.
fn merge(rows: &[usize], scores: &mut [f64], repeats: Option<Repeats>) {
    let given = rows.iter().filter_map(|&row| scores.get(row).copied());
    let mut given: Vec<f64> = given.filter(|score| !score.is_nan()).collect();
    // In order, so that the order of the rows has no part in a fingerprint.
    given.sort_unstable_by(f64::total_cmp);
    let merged = match repeats {
        _ if given.first() == given.last() => return,
        Some(Repeats::Mean) => mean(&given),
        Some(Repeats::Median) => mean(&given[(given.len() - 1) / 2..=given.len() / 2]),
        Some(Repeats::Highest) | None => return,
    };
    rows.iter().for_each(|&row| scores[row] = merged);
}

fn mean(scores: &[f64]) -> f64 {
    let count = scores.len() as f64;
    match scores.iter().sum::<f64>() {
        sum if sum.is_finite() => sum / count,
        _ => scores.iter().map(|score| score / count).sum(),
    }
}
