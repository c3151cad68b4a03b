//! Picks the encoding. The guessing is there so that files without options keep their words.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::wordfile::decode::{self, SAVE_AS_UTF8, binary};
use crate::wordfile::error::FileError;
use crate::wordfile::notes::Notes;
use crate::wordfile::options::Origin;
use crate::wordfile::readers::Affixes;

/// How much of a file is looked at to tell its kind.
const SAMPLE_BYTES: usize = 1 << 20;
/// The detector is in ambiguity with fewer non-ASCII bytes than these: in text that is mostly
/// such bytes, and in text where they are a few accents.
const EVIDENCE_FOR_A_SCRIPT: usize = 8;
const EVIDENCE_FOR_ACCENTS: usize = 16;

pub(in crate::wordfile) fn text(
    bytes: Vec<u8>,
    affixes: Option<&Affixes>,
    notes: &mut Notes,
) -> Result<String, FileError> {
    let (encoding, way_out) = of(&bytes, affixes, notes)?;
    decode::text(&bytes, encoding, &way_out)
}

/// The encoding, and how an error for bytes that do not fit it ends.
pub(in crate::wordfile) fn of(
    bytes: &[u8],
    affixes: Option<&Affixes>,
    notes: &mut Notes,
) -> Result<(&'static Encoding, String), FileError> {
    let options = notes.options;
    let stated = options.encoding.or(affixes.and_then(|affixes| affixes.encoding));
    if let Some(encoding) = stated.or((options.origin == Origin::Catalog).then_some(UTF_8)) {
        let hint = options.hint("encoding", &["windows-1252"]);
        return Ok((encoding, format!("; {hint} or whichever it is")));
    }
    let guess = guess(bytes)?;
    notes.warn(guess.map(Encoding::name).map(|name| {
        format!("is not UTF-8, so {name} is assumed; if that is wrong, {SAVE_AS_UTF8}")
    }));
    Ok((guess.unwrap_or(UTF_8), format!(" like the rest of the file; mend it, and {SAVE_AS_UTF8}")))
}

/// None if there is no need to guess.
fn guess(bytes: &[u8]) -> Result<Option<&'static Encoding>, FileError> {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    if Encoding::for_bom(bytes).is_some() {
        Ok(None)
    } else if sample.contains(&0) {
        unmarked_utf16(sample).map(Some).ok_or_else(binary)
    } else if has_many_controls(sample.iter().map(|&byte| u32::from(byte))) {
        Err(binary())
    } else {
        Ok(str::from_utf8(bytes).is_err().then(|| legacy(bytes)))
    }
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
