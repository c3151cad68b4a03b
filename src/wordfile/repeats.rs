//! Settles the score of a word that has several rows, or says which option would.

use foldhash::HashMap;

use super::error::{FileError, Result};
use super::line::{are_even, are_same};
use super::options::{Options, Repeats};
use super::rows::Row;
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
    pub(super) groupings: Vec<Grouping>,
}

/// A column of few values, such as a drug, that may part the rows into several sets of scores.
#[derive(Debug, Default)]
pub(super) struct Grouping {
    column: usize,
    /// The column as an option would state it.
    id: String,
    values: HashMap<String, u8>,
    /// For each word, the code of its row's value.
    codes: Vec<u8>,
    /// The first word whose scores differ between sets, and whether any differ inside one.
    between: Option<usize>,
    has_replicates: bool,
}

impl Grouping {
    pub(super) fn new(column: usize, id: String) -> Self {
        Self { column, id, ..Self::default() }
    }

    /// Adds a word's value, and its cost to `memory`. Returns false once there are too many values.
    pub(super) fn push(&mut self, row: &Row, memory: &mut usize) -> bool {
        let value = row.cell(self.column);
        let Ok(next) = u8::try_from(self.values.len()) else { return false };
        let code = self.values.get(value).copied().unwrap_or_else(|| {
            *memory += value.len() + 64;
            *self.values.entry(value.into()).or_insert(next)
        });
        self.codes.push(code);
        *memory += 2;
        true
    }

    fn refusal(&self, word: &str, options: &Options) -> FileError {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_unstable_by_key(|&(_, code)| code);
        let stated = options.conditions.iter().map(|(column, value)| format!("{column}={value}"));
        let choice = |(value, _)| stated.clone().chain([format!("{}={value}", self.id)]).collect();
        let cause = format!("{word} has a different score for each {}", excerpt(&self.id));
        let choices = values.into_iter().map(choice).collect();
        let error = FileError::new(cause).offer(options.origin, "where", choices);
        let merging = format!("to merge them, {}", options.origin.hint("repeats", "mean"));
        if self.has_replicates { error } else { error.or(&merging) }
    }
}

/// True if two `rows` have one key and two scores.
fn differ<K: Ord>(rows: &mut [usize], scores: &[f64], key: impl Fn(usize) -> K) -> bool {
    rows.sort_unstable_by_key(|&row| key(row));
    rows.windows(2).any(|two| key(two[0]) == key(two[1]) && scores[two[0]] != scores[two[1]])
}

pub(super) fn settle(
    entries: &Entries,
    scored: &mut Scored,
    options: &Options,
    meter: &dyn Meter,
) -> Result<()> {
    let (words, Scored { scores, is_genetic, groupings }) = (&entries.words, scored);
    let may_need_case = !options.merges_case && !options.folding.keeps_case();
    let is_one_size = may_need_case && are_even(words.iter());
    if scores.is_empty() && !(is_one_size && entries.has_inner_capital) {
        return Ok(());
    }
    let are_counts = scores.iter().all(|score| score.is_nan() || score.fract() == 0.0);
    let spelling = |row: usize| entries.spellings.get(row).copied().unwrap_or(0);
    // The first word with several spellings, with several scores for them, and for one spelling.
    let (mut respelled, mut rescored, mut repeated, mut respelled_rows) = (None, None, None, 0);
    each_repeated(words, meter, |rows| {
        let note = |first: &mut Option<usize>| *first = Some(first.unwrap_or(rows[0]).min(rows[0]));
        let mut given = rows.to_vec();
        given.retain(|&row| scores.get(row).is_some_and(|score| !score.is_nan()));
        if !are_same(rows.iter().map(|&row| spelling(row))) {
            respelled_rows += rows.len();
            note(&mut respelled);
            differ(&mut given, scores, |_| ()).then(|| note(&mut rescored));
        }
        if differ(&mut given, scores, spelling) {
            note(&mut repeated);
            for Grouping { codes, between, has_replicates, .. } in groupings.iter_mut() {
                *has_replicates |= differ(&mut given, scores, |row| (spelling(row), codes[row]));
                (!are_same(given.iter().map(|&row| codes[row]))).then(|| note(between));
            }
        }
        merge(&given, scores, options.repeats);
    })?;

    // "of" and "Of" are one word of a language, but ab, Ab and aB are three genotypes.
    let is_systematic = is_one_size && 2 * respelled_rows >= words.len();
    let by_scores = rescored.filter(|_| *is_genetic || is_systematic && !are_counts);
    let by_case = respelled.filter(|_| is_systematic && entries.has_inner_capital);
    let word = |row| excerpt(words.get(row));
    if let Some(row) = by_scores.or(by_case).filter(|_| may_need_case) {
        let cause =
            format!("{} has spellings that differ by case, and may be several words", word(row));
        return Err(FileError::new(cause).ask(options.origin, "keep-case", &["true", "false"]));
    }
    // With no replicates inside a set, `repeats` can only be meant to merge the sets.
    groupings.retain(|set| options.repeats.is_none() || set.has_replicates);
    groupings.retain(|set| set.values.len() <= words.len() / 2 + 1);
    let sets = groupings.iter().filter_map(|set| Some((set.between?, set)));
    if let Some((row, grouping)) = sets.min_by_key(|(_, set)| set.values.len()) {
        return Err(grouping.refusal(&word(row), options));
    }
    let Some(row) = repeated.filter(|_| options.repeats.is_none()) else { return Ok(()) };
    let cause = format!("{} has rows with different scores", word(row));
    Err(FileError::new(cause).ask(options.origin, "repeats", &["mean", "median", "highest"]))
}

/// Gives all `rows` their mean or median. A dictionary takes the highest by itself.
fn merge(rows: &[usize], scores: &mut [f64], repeats: Option<Repeats>) {
    let mut given: Vec<f64> = rows.iter().map(|&row| scores[row]).collect();
    // In order, so that the order of the rows has no part in a fingerprint.
    given.sort_unstable_by(f64::total_cmp);
    let given = match repeats {
        _ if given.first() == given.last() => return,
        Some(Repeats::Mean) => &given,
        Some(Repeats::Median) => &given[(given.len() - 1) / 2..=given.len() / 2],
        Some(Repeats::Highest) | None => return,
    };
    let (sum, count) = (given.iter().sum::<f64>(), given.len() as f64);
    let mean = if sum.is_finite() { sum / count } else { given.iter().map(|s| s / count).sum() };
    rows.iter().for_each(|&row| scores[row] = mean);
}
