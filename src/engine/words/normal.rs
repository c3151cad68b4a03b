//! The normal form of a word.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::letters::never_combines;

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
#[inline]
pub(crate) fn normalise(text: &str) -> Result<Cow<'_, str>, WordError> {
    let is_final = |byte: u8| byte.is_ascii_graphic() & !byte.is_ascii_uppercase();
    if !text.is_empty() && text.bytes().all(is_final) {
        return Ok(Cow::Borrowed(text));
    }
    normalise_slowly(text)
}

fn normalise_slowly(text: &str) -> Result<Cow<'_, str>, WordError> {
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
}
