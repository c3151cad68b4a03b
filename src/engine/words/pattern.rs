//! A word with blanks in it.

use super::letters::letters;

/// Stands for any one letter.
pub(crate) const BLANK: &str = "?";

/// True if `word` has the letters of `pattern`, blanks aside. An empty pattern fits every word.
/// Both are normalised.
pub(crate) fn fits(pattern: &str, word: &str) -> bool {
    let mut own = letters(word);
    let agrees = |wanted| own.next().is_some_and(|letter| wanted == BLANK || wanted == letter);
    pattern.is_empty() || letters(pattern).all(agrees) && own.next().is_none()
}
