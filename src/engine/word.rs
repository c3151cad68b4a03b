//! What a word and a letter are.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Why a piece of text is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordError {
    /// Nothing is left after trimming.
    #[error("is empty")]
    Empty,
    /// There is white space between its letters.
    #[error("has white space inside it")]
    WhiteSpace,
    /// It holds a control character.
    #[error("has a control character in it")]
    Control,
}

/// Trims, lower-cases and composes (NFC) `text`, and checks that it is one word.
pub(crate) fn normalise(text: &str) -> Result<Cow<'_, str>, WordError> {
    let is_final = |byte: u8| byte.is_ascii_graphic() & !byte.is_ascii_uppercase();
    if !text.is_empty() && text.bytes().all(is_final) {
        return Ok(Cow::Borrowed(text));
    }
    let word = fold(text);
    match word.chars().find(|c| c.is_whitespace() || c.is_control()) {
        Some(c) if c.is_whitespace() => Err(WordError::WhiteSpace),
        Some(_) => Err(WordError::Control),
        None if word.is_empty() => Err(WordError::Empty),
        None => Ok(Cow::Owned(word)),
    }
}

/// The normal form of `text`, whether or not it is a word.
pub(crate) fn fold(text: &str) -> String {
    let lower = text.trim().to_lowercase();
    if never_combines(&lower) { lower } else { lower.nfc().collect() }
}

/// True if every character is below U+0300 (lead byte 0xCC), where none composes with or
/// attaches to another.
fn never_combines(text: &str) -> bool {
    text.bytes().all(|byte| byte < 0xCC)
}

/// The extended grapheme clusters of a normalised word.
pub(crate) fn letters(word: &str) -> impl Iterator<Item = &str> {
    let simple = never_combines(word);
    let mut rest = word;
    let mut clusters = word.graphemes(true);
    std::iter::from_fn(move || {
        if !simple {
            return clusters.next();
        }
        let (letter, tail) = rest.split_at(rest.chars().next()?.len_utf8());
        rest = tail;
        Some(letter)
    })
}

pub(crate) fn letter_count(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { letters(word).count() }
}

/// The first eight bytes as a number that sorts as the words do. No word has a zero byte,
/// so only longer words can tie.
pub(super) fn prefix(word: &str) -> u64 {
    let bytes = word.bytes().zip((0..8).rev());
    bytes.fold(0, |key, (byte, at)| key | u64::from(byte) << (8 * at))
}

/// True if the words have the same length and differ in exactly one letter.
pub(crate) fn one_letter_apart(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.len() == b.len() && differ_once(a.bytes(), b.bytes());
    }
    differ_once(letters(a), letters(b)) && letter_count(a) == letter_count(b)
}

fn differ_once<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> bool {
    a.zip(b).filter(|(a, b)| a != b).take(2).count() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_trimmed_lowered_and_composed() {
        for (text, word) in [
            (" BAR\u{a0}", "bar"),
            ("BA\u{308}R", "bär"),
            ("ΟΔΟΣ", "οδος"),
            ("İ", "i\u{307}"),
            ("h*t", "h*t"),
        ] {
            assert_eq!(normalise(text).unwrap(), word);
        }
    }

    #[test]
    fn what_is_not_a_word_says_why() {
        assert_eq!(normalise(" \t"), Err(WordError::Empty));
        assert_eq!(normalise("a\u{2003}b"), Err(WordError::WhiteSpace));
        assert_eq!(normalise("a\0b"), Err(WordError::Control));
        assert_eq!(normalise("a\u{7f}"), Err(WordError::Control));
    }

    #[test]
    fn the_shortcut_below_u0300_agrees_with_unicode() {
        let simple = || ('\0'..'\u{300}').filter(|c| !c.is_control());
        for pair in simple().flat_map(|a| simple().map(move |b| format!("{a}{b}"))) {
            assert!(never_combines(&pair));
            assert!(letters(&pair).eq(pair.graphemes(true)), "{pair:?}");
            assert!(pair.nfc().eq(pair.chars()), "{pair:?}");
        }
    }

    #[test]
    fn a_letter_is_a_grapheme_cluster() {
        assert_eq!(letter_count("q\u{308}🇫🇷👩‍👩‍👧"), 3);
        assert!(one_letter_apart("a🇫🇷", "ab"));
        assert!(!one_letter_apart("äb", "abc"));
        assert!(!one_letter_apart("ab", "ab"));
    }
}
