//! What counts in a line of text: not its padding, its comment or its quotation marks.

/// Trims white space, and the marks of direction that come along with pasted text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}'))
}

/// A line or cell without its padding and its comment. A `#` inside a word is a letter.
pub(super) fn content(text: &str) -> &str {
    let text = trim(text);
    // A Markdown fence, or a line of comment from source code.
    if text.starts_with("```") || text.starts_with("// ") {
        return "";
    }
    let starts_comment = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let comment = text.match_indices('#').map(|(at, _)| at).find(starts_comment);
    comment.map_or(text, |at| trim(&text[..at]))
}

/// `text` without a pair of quotation marks around it. Excel keeps zeros as `="001"`.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’'), ("=\"", '"')];
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.into_iter().find_map(inner).map_or(text, trim)
}

/// A cell without its padding, its comment and its quotation marks.
#[inline]
pub(super) fn bare(cell: &str) -> &str {
    let is_plain = cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    if is_plain { cell } else { unquote(content(cell)) }
}

/// The line's one cell, if it has no other: a spreadsheet pads rows with separators.
pub(super) fn only_cell(line: &str) -> Option<&str> {
    let is_separator = |c| matches!(c, ',' | ';' | '\t');
    let cell = trim(line.trim_matches(|c| is_separator(c) || c == ' '));
    let inner = unquote(cell);
    let is_one_quotation = inner.len() < cell.len() && !inner.contains(['"', '\'']);
    (is_one_quotation || !cell.contains(is_separator)).then_some(inner)
}

/// The cells of a line as they are written. Separators between quotation marks do not count.
///
/// A CSV library would not do: this also splits at any white space, for which a space stands, and
/// takes the quotation marks of `"a", "b"` though a space comes first.
pub(super) struct Cells<'a> {
    rest: Option<&'a str>,
    separator: char,
    /// True once a cell has opened a quotation that never closes. Its mark is then plain text.
    pub(super) is_open: bool,
}

impl<'a> Cells<'a> {
    pub(super) fn new(line: &'a str, separator: char) -> Self {
        Self { rest: Some(line), separator, is_open: false }
    }

    /// The length of the quotation that `text` starts with. Two marks in a row stand for one.
    fn quotation(&mut self, text: &str) -> usize {
        let inner = text.trim_start_matches(' ').strip_prefix('"');
        let Some(mut inner) = inner.filter(|_| !self.is_open) else { return 0 };
        while let Some((_, after)) = inner.split_once('"') {
            match after.strip_prefix('"') {
                Some(rest) => inner = rest,
                None => return text.len() - after.len(),
            }
        }
        self.is_open = true;
        0
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (mut text, is_spaced) = (self.rest.take()?, self.separator == ' ');
        if is_spaced {
            text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
        }
        let quoted = self.quotation(text);
        let end = match is_spaced {
            true => text[quoted..].find(char::is_whitespace),
            false => text[quoted..].bytes().position(|byte| byte == self.separator as u8),
        };
        let Some(end) = end.map(|end| quoted + end) else { return Some(text) };
        self.rest = Some(&text[end + usize::from(!is_spaced)..]);
        Some(&text[..end])
    }
}

/// A line's cells, without their padding and quotation marks.
pub(super) fn cells(line: &str, separator: char) -> Vec<&str> {
    Cells::new(line, separator).map(|cell| unquote(trim(cell))).collect()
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

/// True if the texts all have one number of characters.
pub(super) fn are_even<'a>(texts: impl IntoIterator<Item = &'a str>) -> bool {
    let mut sizes = texts.into_iter().map(|text| text.chars().count());
    sizes.next().is_none_or(|first| sizes.all(|size| size == first))
}

/// True if the texts all have one size and one case, as the words of one puzzle do.
pub(super) fn are_alike<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut cases = texts.clone().map(Case::of);
    are_even(texts) && cases.next().is_none_or(|first| cases.all(|case| case == first))
}

/// Excel's first line, `sep=;`.
pub(super) fn declared_separator(text: &str) -> Option<char> {
    let line = text.lines().find(|line| !trim(line).is_empty()).filter(|line| line.len() < 99)?;
    let line = line.trim_matches(['"', ' ']).to_ascii_lowercase();
    let mut rest = line.strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| c.is_ascii_punctuation() || *c == '\t')?;
    rest.all(|c| c == separator).then_some(separator)
}
