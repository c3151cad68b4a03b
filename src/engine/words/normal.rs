//! The normal form of a word.
//!
//! Fingerprints and puzzle orders depend on it, so it must not move with the compiler or a
//! crate. `Cargo.toml` pins the tables: Unicode 17 for case, and 18 for composition and letters.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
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
    checked(fold(text))
}

/// `word`, which is folded, if it is one word.
pub(super) fn checked<'a>(word: String) -> Result<Cow<'a, str>, WordError> {
    match word.chars().find(|c| c.is_whitespace() || c.is_control()) {
        Some(c) if c.is_whitespace() => Err(WordError::WhiteSpace),
        Some(_) => Err(WordError::Control),
        None if word.is_empty() => Err(WordError::Empty),
        None => Ok(Cow::Owned(word)),
    }
}

/// The normal form of `text`, whether or not it is a word.
pub(crate) fn fold(text: &str) -> String {
    let text = text.trim();
    // The standard library is faster, and the case of these characters is settled.
    let lower = match never_combines(text) {
        true => text.to_lowercase(),
        false => CaseMapper::new().lowercase_to_string(text, &LanguageIdentifier::UNKNOWN).into(),
    };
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

    /// Every character, alone and where it could end a word, join a letter or take a mark.
    fn digest(fold: impl Fn(&str) -> String) -> u64 {
        let assigned = ('\0'..'\u{20000}').chain('\u{e0000}'..'\u{e0200}');
        let texts = assigned.flat_map(|c| {
            [
                format!("{c}Σ"),
                format!("aΣ{c}a"),
                format!("{c}\u{301}{c}"),
                format!("क्{c}्क"),
                format!("{c}\u{200d}{c}"),
            ]
        });
        texts.map(|text| fold(&text)).fold(0, |digest, word| {
            let sizes = super::super::letters(&word).map(|letter| letter.len() as u64);
            word.bytes().map(u64::from).chain(sizes).fold(digest, crate::engine::mix::mix)
        })
    }

    #[test]
    fn unicode_is_as_it_was_released() {
        const RELEASED: u64 = 14_017_144_042_982_958_873;
        // The first release used the standard library of Rust 1.95.
        if char::UNICODE_VERSION == (17, 0, 0) {
            assert_eq!(digest(|text| text.trim().to_lowercase().nfc().collect()), RELEASED);
        }
        assert_eq!(digest(fold), RELEASED);
        assert_eq!(super::super::letter_count(&fold("অ্যাপ")), 2);
    }

    #[test]
    fn what_is_not_a_word_says_why() {
        assert_eq!(normalise(" \t"), Err(WordError::Empty));
        assert_eq!(normalise("a\u{2003}b"), Err(WordError::WhiteSpace));
        assert_eq!(normalise("a\0b"), Err(WordError::Control));
        assert_eq!(normalise("a\u{7f}"), Err(WordError::Control));
    }
}
