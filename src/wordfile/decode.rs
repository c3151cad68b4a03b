//! From bytes in a known encoding to text with line feeds and no invisible characters.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::error::FileError;
use super::line::line_at;

pub(super) const SAVE_AS_UTF8: &str = "save it as UTF-8 text";
/// Soft hyphen, zero-width space and the two word joiners. ZWJ and ZWNJ are part of a spelling.
const INVISIBLE: [&str; 4] = ["\u{ad}", "\u{200b}", "\u{2060}", "\u{feff}"];
const LINE_ENDS: [&str; 5] = ["\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];

/// A byte-order mark overrules `encoding`. `way_out` words the error for bytes that do not fit.
pub(super) fn text(
    bytes: &[u8],
    encoding: &'static Encoding,
    way_out: &str,
) -> Result<String, FileError> {
    let (text, encoding, had_errors) = encoding.decode(bytes);
    // DOS ended a file with Ctrl-Z.
    let text = replace(text.trim_end_matches('\x1a'), &LINE_ENDS, "\n");
    let line_of = |c: char| text.find(c).map(|at| line_at(&text, at));
    if had_errors {
        let cause = format!("is not {}{way_out}", encoding.name());
        return Err(FileError::at(line_of(char::REPLACEMENT_CHARACTER), cause));
    }
    // CR LF in single bytes, read as UTF-16: `>>` has added text in another encoding.
    if let Some(line) = line_of('\u{a0d}') {
        return Err(FileError::at(line, format!("changes encoding; mend it, and {SAVE_AS_UTF8}")));
    }
    if text.contains('\0') {
        return Err(binary());
    }
    Ok(visible(&text).into_owned())
}

pub(super) fn visible(text: &str) -> Cow<'_, str> {
    replace(text, &INVISIBLE, "")
}

fn replace<'a>(text: &'a str, patterns: &[&str], with: &str) -> Cow<'a, str> {
    let found = patterns.iter().filter(|pattern| text.contains(**pattern));
    found.fold(text.into(), |text: Cow<str>, pattern| text.replace(pattern, with).into())
}

pub(super) fn binary() -> FileError {
    FileError::new(format!("is binary data, not a list of words; {SAVE_AS_UTF8}"))
}
