//! From bytes to text with line feeds for line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::FileError;

/// How much of a file is looked at to tell its kind.
const SAMPLE_BYTES: usize = 1 << 20;
/// The detector is in doubt with fewer non-ASCII bytes than these: in text that is mostly
/// such bytes, and in text where they are a few accents.
const EVIDENCE_FOR_A_SCRIPT: usize = 8;
const EVIDENCE_FOR_ACCENTS: usize = 16;
const SAVE_AS_UTF8: &str = "save it as UTF-8 text";

pub(super) fn text(bytes: Vec<u8>, warnings: &mut Vec<String>) -> Result<String, FileError> {
    let mut assume = |encoding: &'static Encoding| {
        let name = encoding.name();
        warnings
            .push(format!("is not UTF-8, so {name} is assumed; if that is wrong, {SAVE_AS_UTF8}"));
        encoding
    };
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(FileError::new(format!("is UTF-32; {SAVE_AS_UTF8}")));
    }
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mut text = if let Some((encoding, bom)) = Encoding::for_bom(&bytes) {
        strictly(encoding, &bytes[bom..])?
    } else if sample.contains(&0) {
        strictly(assume(unmarked_utf16(sample).ok_or_else(binary)?), &bytes)?
    } else if has_many_controls(sample.iter().map(|&byte| u32::from(byte))) {
        return Err(binary());
    } else {
        match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => strictly(assume(legacy(error.as_bytes())), error.as_bytes())?,
        }
    };

    // DOS ended a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    for line_end in ["\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(line_end) {
            text = text.replace(line_end, "\n");
        }
    }
    // CR LF in single bytes, read as UTF-16: `>>` has added text in another encoding.
    if let Some(at) = text.find('\u{a0d}') {
        let line = 1 + text[..at].matches('\n').count();
        return Err(FileError::at(line, format!("changes encoding; mend it, and {SAVE_AS_UTF8}")));
    }
    if text.contains('\0') {
        return Err(binary());
    }
    Ok(text)
}

fn binary() -> FileError {
    FileError::new(format!("is binary data, not a list of words; {SAVE_AS_UTF8}"))
}

/// A stray control character spoils only its line. One in twenty means that it is not text.
fn has_many_controls(units: impl ExactSizeIterator<Item = u32>) -> bool {
    let allowed = 1 + units.len() / 20;
    units.filter(|unit| matches!(unit, 0..=8 | 14..=31)).count() > allowed
}

/// UTF-16 gives itself away by its line ends, or by ASCII letters, each beside a zero byte.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let fits = |read: fn([u8; 2]) -> u16| {
        let units = sample.as_chunks().0.iter().map(move |&pair| u32::from(read(pair)));
        let line_ends = units.clone().filter(|unit| matches!(unit, 10 | 13)).count();
        let is_ascii = units.clone().all(|unit| unit < 0x80);
        let has_lines = line_ends > 0 && line_ends * 100 >= units.len();
        (has_lines || is_ascii) && !has_many_controls(units)
    };
    match sample.len() % 2 {
        0 if fits(u16::from_le_bytes) => Some(UTF_16LE),
        0 if fits(u16::from_be_bytes) => Some(UTF_16BE),
        _ => None,
    }
}

/// The encoding of bytes that are not UTF-8.
fn legacy(bytes: &[u8]) -> &'static Encoding {
    let lines = || (bytes.split_inclusive(|byte| b"\r\n".contains(byte))).filter(|l| !l.is_ascii());
    // Legacy text is seldom valid UTF-8 by chance: a one-character Chinese word, the worst
    // case, is so one time in four. So this is UTF-8 with a fault, and no guess is right.
    let valid = lines().filter(|line| str::from_utf8(line).is_ok()).count();
    if 2 * valid >= lines().count() {
        return UTF_8;
    }

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut fed, mut non_ascii) = (0, 0);
    for line in lines() {
        detector.feed(line, false);
        fed += line.len();
        non_ascii += line.iter().filter(|byte| !byte.is_ascii()).count();
        if fed > SAMPLE_BYTES {
            break;
        }
    }
    detector.feed(b"\n", true);
    let needed = if 2 * non_ascii > fed { EVIDENCE_FOR_A_SCRIPT } else { EVIDENCE_FOR_ACCENTS };
    if non_ascii < needed { WINDOWS_1252 } else { detector.guess(None, Utf8Detection::Deny) }
}

/// Decodes all of `bytes`, or names the line where that fails.
fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, FileError> {
    let (text, had_errors) = encoding.decode_without_bom_handling(bytes);
    if !had_errors {
        return Ok(text.into_owned());
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
    let name = encoding.name();
    let cause = format!("is not {name} like the rest of the file; mend it, and {SAVE_AS_UTF8}");
    Err(FileError::at(line, cause))
}
