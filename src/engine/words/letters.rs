//! A letter is one extended grapheme cluster of Unicode 18.

use foldhash::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::meter::{Halt, Meter};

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

/// Words as numbers, one for each letter, end to end. Equal letters get equal numbers.
pub(crate) fn letter_codes<'a>(
    words: impl Iterator<Item = &'a str>,
    meter: &dyn Meter,
) -> Result<Vec<u32>, Halt> {
    let (mut codes, mut clusters) = (Vec::new(), HashMap::<&str, u32>::default());
    for word in words {
        meter.spend(16 * word.len())?;
        meter.peak(size_of_val(&codes[..]) + 64 * clusters.len())?;
        codes.extend(letters(word).map(|letter| {
            let unused = u32::from(char::MAX) + 1 + clusters.len() as u32;
            letter
                .parse::<char>()
                .map_or_else(|_| *clusters.entry(letter).or_insert(unused), u32::from)
        }));
    }
    meter.hold(size_of_val(&codes[..]))?;
    Ok(codes)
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
    }
}
