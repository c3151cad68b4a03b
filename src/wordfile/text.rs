//! A file as text, a block at a time, with only line feeds for line ends and nothing invisible.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Take};

use encoding_rs::{Decoder, Encoding, UTF_8};
use encoding_rs_rw::{DecodingReader, MalformedError};

use super::error::{FileError, Origin, Result};
use super::unpack::{self, MAX_FILE_BYTES, SAVE_AS_UTF8};
use crate::engine::Meter;

/// The first block must be enough to tell a file's layout from.
pub(super) const BLOCK_BYTES: usize = 1 << 20;
/// Soft hyphen, zero-width space and the two word joiners. ZWJ and ZWNJ are part of a spelling.
const INVISIBLE: [&str; 4] = ["\u{ad}", "\u{200b}", "\u{2060}", "\u{feff}"];
/// DOS ended a file with Ctrl-Z.
const LINE_ENDS: [&str; 6] = ["\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}", "\x1a"];
/// The usual encodings in which any bytes are text.
const LEGACY: [&str; 4] = ["windows-1252", "windows-1250", "windows-1251", "macintosh"];

pub(super) struct Text<'a> {
    source: DecodingReader<BufReader<Take<Box<dyn Read + 'a>>>>,
    /// The option that states the encoding, for messages.
    option: (Origin, &'static str),
    pub(super) meter: &'a dyn Meter,
    /// The text from `offset` on is yet to be read, and starts in line number `line`.
    block: String,
    offset: usize,
    pub(super) line: usize,
    /// A carriage return and its line feed may come apart.
    is_after_return: bool,
}

impl<'a> Text<'a> {
    /// Reads the first block. A byte-order mark overrules `encoding`.
    pub(super) fn new(
        source: Take<Box<dyn Read + 'a>>,
        encoding: Option<&'static Encoding>,
        option: (Origin, &'static str),
        meter: &'a dyn Meter,
    ) -> Result<Self> {
        let mut source = BufReader::new(source);
        unpack::refuse_other_formats(source.fill_buf()?)?;
        let source = DecodingReader::new(source, encoding.unwrap_or(UTF_8).new_decoder());
        let (block, offset, is_after_return) = Default::default();
        let mut text = Self { source, option, meter, block, offset, line: 1, is_after_return };
        text.extend().map(|_| text)
    }

    /// What is left of the block. It may stop in the middle of a line.
    pub(super) fn rest(&self) -> &str {
        &self.block[self.offset..]
    }

    /// Passes over the first `bytes` of [`rest`](Self::rest).
    pub(super) fn advance(&mut self, bytes: usize) {
        self.line += line_feeds(&self.rest()[..bytes]);
        self.offset += bytes;
    }

    /// The next line, with its number.
    #[inline]
    pub(super) fn next_line(&mut self) -> Result<Option<(usize, &str)>> {
        let size = loop {
            match self.rest().bytes().position(|byte| byte == b'\n') {
                Some(size) => break size,
                None if self.extend()? => {}
                None if self.rest().is_empty() => return Ok(None),
                None => break self.rest().len(),
            }
        };
        let line = (self.line, &self.block[self.offset..][..size]);
        (self.line, self.offset) = (self.line + 1, self.block.len().min(self.offset + size + 1));
        Ok(Some(line))
    }

    /// At least doubles [`rest`](Self::rest), so that searching it anew stays linear. Returns
    /// false if the file has no more.
    #[cold]
    pub(super) fn extend(&mut self) -> Result<bool> {
        self.block.drain(..std::mem::take(&mut self.offset));
        let (old, mut buffer) = (self.block.len(), [0; 1 << 13]);
        while self.block.len() < BLOCK_BYTES.max(2 * old) {
            let used = self.encoding();
            let size = self.source.read(&mut buffer).map_err(|error| self.refusal(error, used))?;
            let is_spent = self.source.reader_ref().get_ref().limit() == 0;
            if is_spent || self.block.len() as u64 > MAX_FILE_BYTES {
                return Err(unpack::too_large());
            } else if size == 0 {
                break;
            }
            self.push(str::from_utf8(&buffer[..size]).expect("it reads whole characters"))?;
        }
        Ok(self.block.len() > old)
    }

    fn push(&mut self, new: &str) -> Result<()> {
        let was_after_return = std::mem::replace(&mut self.is_after_return, new.ends_with('\r'));
        let new = new.strip_prefix('\n').filter(|_| was_after_return).unwrap_or(new);
        let room = self.block.capacity();
        self.block.push_str(&visible(&replace(new, &LINE_ENDS, "\n")));
        self.meter.hold(self.block.capacity() - room)?;
        self.meter.spend(4 * new.len())?;
        if new.contains('\0') {
            let hint = self.option.0.hint(self.option.1, "utf-16le");
            let hint = format!("if it is UTF-16, {hint}, or utf-16be");
            let way_out = if self.option.0 == Origin::Call { "send text" } else { &hint };
            return Err(FileError::new(format!("is binary data, not a list of words; {way_out}")));
        } else if new.contains("\u{a0d}") {
            // This is CR LF in single bytes, read as UTF-16: `>>` has added other text.
            let line = self.line + line_feeds(self.block.split('\u{a0d}').next().unwrap_or(""));
            return Err(FileError::at(line, format!("changes encoding; {SAVE_AS_UTF8}")));
        }
        Ok(())
    }

    /// None once the file has ended.
    fn encoding(&self) -> Option<&'static Encoding> {
        self.source.decoder_ref().map(Decoder::encoding)
    }

    fn refusal(&self, error: io::Error, used: Option<&'static Encoding>) -> FileError {
        let ((origin, option), used) = (self.option, self.encoding().or(used).unwrap_or(UTF_8));
        let (line, cause) =
            (self.line + line_feeds(&self.block), format!("is not {}", used.name()));
        let mending = format!("if it has another encoding or several, {SAVE_AS_UTF8}");
        match used.is_ascii_compatible() {
            _ if MalformedError::wrapped_in(&error).is_none() => error.into(),
            true => FileError::at(line, cause).ask(origin, option, &LEGACY).or(&mending),
            false => FileError::at(line, format!("{cause}; {mending}")),
        }
    }
}

pub(super) fn line_feeds(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { replace(text, &INVISIBLE, "") }
}

fn replace<'a>(text: &'a str, patterns: &[&str], with: &str) -> Cow<'a, str> {
    let found = patterns.iter().filter(|pattern| text.contains(**pattern));
    found.fold(text.into(), |text: Cow<str>, pattern| text.replace(pattern, with).into())
}
