//! Finds a short word's place in the table with one probe, and no text to compare. That nearly
//! halves the time of a length, against finding the word in its graph.

use foldhash::HashMap;

/// A word as one number: its bytes, with their count in the top byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShortWord(u64);

impl ShortWord {
    pub(crate) const MOST_BYTES: usize = 7;
    /// Stands for every longer word, and is never found.
    const TOO_LONG: Self = Self(u64::MAX);

    /// A word of four to seven bytes is read as its first four and its last four, which may overlap.
    #[inline(always)]
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let load = |four: &[u8; 4]| u64::from(u32::from_le_bytes(*four));
        let text = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if bytes.len() > Self::MOST_BYTES => return Self::TOO_LONG,
            (Some(head), Some(tail)) => load(head) | load(tail) << (8 * (bytes.len() - 4)),
            _ => bytes.iter().rfold(0, |text, &byte| text << 8 | u64::from(byte)),
        };
        Self(text | (bytes.len() as u64) << (8 * Self::MOST_BYTES))
    }

    #[inline(always)]
    pub(crate) fn byte_count(self) -> usize {
        (self.0 >> (8 * Self::MOST_BYTES)) as usize
    }
}

#[derive(Debug)]
pub(super) struct ShortWords<T>(HashMap<ShortWord, T>);

impl<T> ShortWords<T> {
    /// Leaves out the longer words, and all of them if that could take over `max_bytes`.
    pub(super) fn new<'a>(
        words: impl Iterator<Item = (&'a str, T)> + Clone,
        max_bytes: usize,
    ) -> Self {
        let keyed = words.map(|(word, value)| (ShortWord::new(word.as_bytes()), value));
        let keyed = keyed.filter(|&(word, _)| word != ShortWord::TOO_LONG);
        let count = keyed.clone().count();
        let mut map = HashMap::default();
        if Self::memory_for(count) <= max_bytes {
            map.reserve(count);
            map.extend(keyed);
        }
        Self(map)
    }

    #[inline(always)]
    pub(super) fn get(&self, word: ShortWord) -> Option<&T> {
        self.0.get(&word)
    }

    pub(super) fn memory(&self) -> usize {
        Self::memory_for(self.0.len())
    }

    /// A map is at least 7/16 full, and has a control byte for each slot.
    fn memory_for(count: usize) -> usize {
        count * (size_of::<(ShortWord, T)>() + 1) * 16 / 7
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_word_is_found() {
        let listed = ["a", "abc", "abcd", "aaaa", "abcdefg", "abcdefgh", "äb"];
        let words = ShortWords::new(listed.into_iter().zip(0..), usize::MAX);
        let found = listed.map(|word| words.get(ShortWord::new(word.as_bytes())).copied());
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), Some(4), None, Some(6)]);
        for other in ["", "a\0", "\0a", "abc\0", "aaaaa", "cba", "abcxefg", "ABC"] {
            assert_eq!(words.get(ShortWord::new(other.as_bytes())), None, "{other:?}");
        }
    }
}
