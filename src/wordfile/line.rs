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

/// The lines that have content, each with its number.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(content)).filter(|(_, line)| !line.is_empty())
}

/// `text` without a pair of quotation marks around it. Excel keeps zeros as `="001"`.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’'), ("=\"", '"')];
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.into_iter().find_map(inner).map_or(text, trim)
}

/// The line's one cell, if it has no other: a spreadsheet pads rows with separators.
pub(super) fn only_cell(line: &str) -> Option<&str> {
    let is_separator = |c| matches!(c, ',' | ';' | '\t');
    let cell = trim(line.trim_matches(|c| is_separator(c) || c == ' '));
    let bare = unquote(cell);
    let is_one_quotation = bare.len() < cell.len() && !bare.contains(['"', '\'']);
    (is_one_quotation || !cell.contains(is_separator)).then_some(bare)
}

/// A line's cells. Separators between quotation marks do not count.
pub(super) fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let splits = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == ' ' && c.is_whitespace())
    };
    let cells = line.split(splits).filter(|cell| separator != ' ' || !cell.is_empty());
    cells.map(|cell| unquote(trim(cell))).collect()
}

/// Excel's first line, `sep=;`.
pub(super) fn declared_separator(text: &str) -> Option<char> {
    let line = text.lines().find(|line| !trim(line).is_empty())?;
    let line = line.trim_matches(['"', ' ']).to_ascii_lowercase();
    let mut rest = line.strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| c.is_ascii_punctuation() || *c == '\t')?;
    rest.all(|c| c == separator).then_some(separator)
}

/// The number of the line that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}
