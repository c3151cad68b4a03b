//! Finds a short word's place in the table with one probe, and no text to compare. That nearly
//! halves the time of a length, against finding the word in its graph.

use foldhash::HashMap;

/// The longest word, in bytes, that fits a key beside its length.
pub(crate) const LONGEST: usize = 7;

#[derive(Debug)]
pub(super) struct ShortWords<T>(HashMap<u64, T>);

impl<T> ShortWords<T> {
    /// Leaves out the longer words, and all of them if that could take over `max_bytes`.
    pub(super) fn new<'a>(
        words: impl Iterator<Item = (&'a str, T)> + Clone,
        max_bytes: usize,
    ) -> Self {
        let keyed = words.filter_map(|(word, value)| Some((key(word.as_bytes())?, value)));
        let count = keyed.clone().count();
        let mut map = HashMap::default();
        if Self::memory_for(count) <= max_bytes {
            map.reserve(count);
            map.extend(keyed);
        }
        Self(map)
    }

    #[inline(always)]
    pub(super) fn get(&self, word: &[u8]) -> Option<&T> {
        self.0.get(&key(word)?)
    }

    pub(super) fn memory(&self) -> usize {
        Self::memory_for(self.0.len())
    }

    /// A map is at least 7/16 full, and has a control byte for each slot.
    fn memory_for(count: usize) -> usize {
        count * (size_of::<(u64, T)>() + 1) * 16 / 7
    }
}

/// The word as one number: its bytes, with its length in the top byte. A word of four to seven
/// bytes is read as its first four and its last four, which may overlap.
#[inline]
fn key(word: &[u8]) -> Option<u64> {
    let bytes = Some(word).filter(|bytes| bytes.len() <= LONGEST)?;
    let load = |four: &[u8; 4]| u64::from(u32::from_le_bytes(*four));
    let text = match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(head), Some(tail)) => load(head) | load(tail) << (8 * (bytes.len() - 4)),
        _ => bytes.iter().rfold(0, |text, &byte| text << 8 | u64::from(byte)),
    };
    Some(text | (bytes.len() as u64) << (8 * LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_word_is_found() {
        let listed = ["a", "abc", "abcd", "aaaa", "abcdefg", "abcdefgh", "äb"];
        let words = ShortWords::new(listed.into_iter().zip(0..), usize::MAX);
        let found = listed.map(|word| words.get(word.as_bytes()).copied());
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), Some(4), None, Some(6)]);
        for other in ["", "a\0", "\0a", "abc\0", "aaaaa", "cba", "abcxefg", "ABC"] {
            assert_eq!(words.get(other.as_bytes()), None, "{other:?}");
        }
    }
}
