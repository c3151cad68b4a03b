//! What counts in a line of text: not its padding, its comment or its quotation marks.

/// Trims white space, and the marks of direction that come along with pasted text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}'))
}

/// A `#` inside a word is a letter, and starts no comment.
pub(super) fn before_comment(text: &str) -> &str {
    let starts_comment = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    &text[..text.match_indices('#').map(|(at, _)| at).find(starts_comment).unwrap_or(text.len())]
}

/// A line or cell without its padding and its comment. A Markdown fence counts as a comment.
pub(super) fn content(text: &str) -> &str {
    let text = trim(text);
    if text.starts_with("```") || text.starts_with("// ") { "" } else { trim(before_comment(text)) }
}

/// `text` without a pair of quotation marks around it. Excel keeps zeros as `="001"`.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’'), ("=\"", '"')];
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.into_iter().find_map(inner).map_or(text, trim)
}

/// True for the most usual text, which has nothing to take off.
#[inline]
pub(super) fn is_plain(text: &str) -> bool {
    let is_ordinary = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'.' || byte > 127;
    // Spaces and marks outside ASCII start with these bytes.
    text.bytes().all(|byte| is_ordinary(byte) && !matches!(byte, 0xc2 | 0xe1..=0xe3))
}

/// True for the line that Markdown and databases draw under a header. A word of dashes, as a
/// sequence with gaps may be, has a score beside it or stands alone.
pub(super) fn is_table_rule(line: &str) -> bool {
    let strokes = || line.split(['|', '+', ' ']).filter(|stroke| stroke.len() > 1).count();
    let is_boxed = line.starts_with("+----") && line.ends_with("-+");
    line.chars().all(|c| "|-+=: ".contains(c))
        && (strokes() > 1 || is_boxed || line.contains('|') && !line.contains('+'))
}

/// The line's one cell, if it has no other: a spreadsheet pads rows with separators.
pub(super) fn only_cell(line: &str) -> Option<&str> {
    let is_separator = |c| matches!(c, ',' | ';' | '\t');
    let cell = trim(line.trim_matches(|c| is_separator(c) || c == ' '));
    let inner = unquote(cell);
    let is_one_quotation = inner.len() < cell.len() && !inner.contains(['"', '\'']);
    (is_one_quotation || !cell.contains(is_separator)).then_some(inner)
}

/// How a text is written. A header often differs in this from the words below it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Case {
    Lower,
    Capitalised,
    Upper,
    /// Digits, or a script that has no capitals.
    None,
}

impl Case {
    pub(super) fn of(text: &str) -> Self {
        match (text.contains(char::is_uppercase), text.contains(char::is_lowercase)) {
            (false, true) => Self::Lower,
            (true, true) => Self::Capitalised,
            (true, false) => Self::Upper,
            (false, false) => Self::None,
        }
    }
}

pub(super) fn is_capitalised(text: &str) -> bool {
    Case::of(text) == Case::Capitalised
}

pub(super) fn is_letters(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

pub(super) fn are_same<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// True if the texts all have one number of characters.
pub(super) fn are_even<'a>(texts: impl IntoIterator<Item = &'a str>) -> bool {
    are_same(texts.into_iter().map(|text| text.chars().count()))
}

/// True if the texts all have one size and one case, as the words of one puzzle do.
pub(super) fn are_alike<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    are_same(texts.map(|text| (text.chars().count(), Case::of(text))))
}
