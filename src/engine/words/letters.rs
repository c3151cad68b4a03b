//! A letter is one extended grapheme cluster of Unicode 18.

use unicode_segmentation::UnicodeSegmentation;

/// True if every character is below U+0300 (lead byte 0xCC), where none composes with or
/// attaches to another.
pub(super) fn never_combines(text: &str) -> bool {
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

#[inline]
pub(crate) fn letter_count(word: &str) -> usize {
    match word.is_ascii() {
        true => word.len(),
        false if never_combines(word) => word.chars().count(),
        false => word.graphemes(true).count(),
    }
}

/// True if the words have the same length and differ in exactly one letter.
pub(crate) fn one_letter_apart(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.len() == b.len() && differ_once(a.bytes(), b.bytes());
    }
    differ_once(letters(a), letters(b)) && letter_count(a) == letter_count(b)
}

/// True if dropping one letter of `longer` leaves the letters of `shorter`.
pub(crate) fn one_letter_less(longer: &str, shorter: &str) -> bool {
    if longer.is_ascii() && shorter.is_ascii() {
        return longer.len() == shorter.len() + 1 && skips_once(longer.bytes(), shorter.bytes());
    }
    skips_once(letters(longer), letters(shorter))
}

fn skips_once<T: PartialEq>(
    mut longer: impl Iterator<Item = T>,
    shorter: impl Iterator<Item = T>,
) -> bool {
    let mut shorter = shorter.peekable();
    longer.any(|letter| shorter.next_if_eq(&letter).is_none()) && longer.eq(shorter)
}

fn differ_once<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> bool {
    a.zip(b).filter(|(a, b)| a != b).take(2).count() == 1
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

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
