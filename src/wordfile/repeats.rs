//! Merges the scores of a word that has several rows.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::notes::Notes;
use super::options::Repeats;
use crate::engine::{DictionaryBuilder, excerpt};

pub(super) fn merge(words: DictionaryBuilder, notes: &mut Notes) -> DictionaryBuilder {
    let options = notes.options;
    let average = match options.repeats {
        Some(Repeats::Highest) => return words,
        Some(Repeats::Mean) => mean,
        Some(Repeats::Median) => median,
        None => {
            let disputed = disputed(&words);
            notes.warn(disputed.first_key_value().map(|(word, _)| {
                let (count, hint) = (disputed.len(), options.hint("repeats", &["mean"]));
                format!(
                    "words whose rows have different scores keep the highest: {count}, such as {}; \
                     to choose, {hint}, or median or highest",
                    excerpt(word)
                )
            }));
            return words;
        }
    };
    let disputed = disputed(&words);
    words.rescored(|word, score| Some(disputed.get(word).map(|scores| average(scores)).or(score)))
}

/// Each word whose scores differ, with them all from the lowest up.
fn disputed(words: &DictionaryBuilder) -> BTreeMap<&str, Vec<f64>> {
    // Sorting by hash brings a word's rows together, and seldom reads the words.
    let hashed = |(word, score)| (FixedState::default().hash_one(word), word, score);
    let mut rows: Vec<(u64, &str, f64)> = words.scored().map(hashed).collect();
    rows.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
    (rows.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)))
        .filter(|rows| rows[0].2 != rows[rows.len() - 1].2)
        .map(|rows| (rows[0].1, rows.iter().map(|row| row.2).collect()))
        .collect()
}

/// The scores are sorted, so the order of the rows has no part in a fingerprint.
fn mean(scores: &[f64]) -> f64 {
    let count = scores.len() as f64;
    match scores.iter().sum::<f64>() {
        sum if sum.is_finite() => sum / count,
        _ => scores.iter().map(|score| score / count).sum(),
    }
}

fn median(scores: &[f64]) -> f64 {
    mean(&scores[(scores.len() - 1) / 2..=scores.len() / 2])
}
