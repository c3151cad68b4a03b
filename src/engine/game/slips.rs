//! The listed words that someone may have meant by a word that is not listed.
//!
//! A slip of typing leaves the letters before it as they were meant. So for each place in the typed
//! word, only the listed words that begin with the letters before that place are looked at. A sorted
//! list holds those side by side, and binary search hops from one next letter to another. No index
//! is needed, and the cost follows the size of the alphabet, not that of the list.

use unicode_normalization::UnicodeNormalization;

use crate::engine::graph::SetsByLength;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, WordId, WordSet};

/// A listed word that becomes the typed one if two letters are swapped, or if one is changed, added
/// or left out.
pub(crate) struct Slip<'a> {
    pub(crate) word: &'a str,
    pub(crate) score: Option<f64>,
    /// True for the commonest slips: two letters swapped, a letter doubled or not doubled, or a
    /// wrong accent.
    pub(crate) is_likely: bool,
    pub(crate) keeps_length: bool,
}

/// Every slip from the normalised word `typed`, each once, by code point.
pub(crate) fn slips<'a>(
    sets: &'a SetsByLength,
    typed: &str,
    meter: &dyn Meter,
) -> Result<Vec<Slip<'a>>, Halt> {
    let letters: Vec<&str> = words::letters(typed).collect();
    let count = letters.len();
    let [shorter, same, longer] =
        [count - 1, count, count + 1].map(|size| sets.get(&size).map(|set| &**set));
    let mut slips = Vec::new();
    let mut look_up = |set: Option<&'a WordSet>, parts: &[&str], is_likely: bool| {
        meter.spend(256 + 8 * typed.len())?;
        let found = set.and_then(|set| Some((set, set.find(&parts.concat())?)));
        if let Some((set, id)) = found.filter(|&(set, id)| set.word(id) != typed) {
            meter.hold(2 * size_of::<Slip>())?;
            let (word, score) = (set.word(id), Some(set.score(id)).filter(|score| !score.is_nan()));
            slips.push(Slip {
                word,
                score,
                is_likely,
                keeps_length: words::letter_count(word) == count,
            });
        }
        Ok(())
    };
    let mut rest = typed;
    for at in 0..=count {
        let head = &typed[..typed.len() - rest.len()];
        let mut near_sets = [shorter, same, longer].into_iter().flatten();
        if near_sets.all(|set| set.starting_with(head).next().is_none()) {
            break;
        }
        let (before, here) = (letters[..at].last().copied(), letters.get(at).copied());
        for letter in letters_after(longer, head, meter)? {
            look_up(longer, &[head, letter, rest], Some(letter) == before)?;
        }
        let Some(here) = here else { break };
        rest = &rest[here.len()..];
        look_up(shorter, &[head, rest], Some(here) == before)?;
        if let Some(next) = letters.get(at + 1) {
            look_up(same, &[head, next, here, &rest[next.len()..]], true)?;
        }
        for letter in letters_after(same, head, meter)? {
            look_up(same, &[head, letter, rest], letter.nfd().next() == here.nfd().next())?;
        }
    }
    slips.sort_by_key(|slip| (slip.word, !slip.is_likely));
    slips.dedup_by_key(|slip| slip.word);
    Ok(slips)
}

/// The letters that follow `head` in the words of `set`.
fn letters_after<'a>(
    set: Option<&'a WordSet>,
    head: &str,
    meter: &dyn Meter,
) -> Result<Vec<&'a str>, Halt> {
    let (Some(set), mut letters) = (set, Vec::new()) else { return Ok(Vec::new()) };
    let mut id = set.list().partition_point(|word| word < head.as_bytes());
    while id < set.len()
        && let word = set.word(id as WordId)
        && let Some(rest) = word.strip_prefix(head)
    {
        meter.spend(256 + word.len())?;
        let letter = words::letters(rest).next().unwrap_or_default();
        if letters.last() != Some(&letter) {
            meter.peak(32 * letters.len())?;
            letters.push(letter);
        }
        // In another word a mark may follow these characters and make them another letter. So only
        // the words that also share the character after them are passed over.
        let next = rest[letter.len()..].chars().next();
        let shared = &word.as_bytes()[..head.len() + letter.len() + next.map_or(0, char::len_utf8)];
        id = match next {
            Some(_) => set.list().partition_point(|word| word < shared || word.starts_with(shared)),
            None => id + 1,
        };
    }
    Ok(letters)
}
