//! A file as text, a block of whole lines at a time.
//!
//! Every line of a block ends with a line feed, however the file ends it, and invisible characters
//! are gone.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::error::FileError;
use super::unpack::{self, SAVE_AS_UTF8};
use super::way_out::Origin;
use crate::engine::Meter;

/// The first block must be enough to tell a file's layout from.
const BLOCK_BYTES: u64 = 1 << 20;
/// Soft hyphen, zero-width space and the two word joiners. ZWJ and ZWNJ are part of a spelling.
const INVISIBLE: [&str; 4] = ["\u{ad}", "\u{200b}", "\u{2060}", "\u{feff}"];
const LINE_ENDS: [&str; 5] = ["\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];
/// The usual encodings in which any bytes are text.
const LEGACY: [&str; 4] = ["windows-1252", "windows-1250", "windows-1251", "macintosh"];

pub(super) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    /// None at the end of the source.
    decoder: Option<Decoder>,
    origin: Origin,
    /// The option that a message names for it.
    pub(super) encoding_option: &'static str,
    pub(super) meter: &'a dyn Meter,
    /// If not, only each line has to be within the limit of a file's size.
    pub(super) is_limited: bool,
    bytes_read: u64,
    /// The memory that the meter has been told of.
    held: usize,
    block: String,
    /// The start of the line after the block.
    pending: String,
    /// The place in the block, and the number of its line.
    offset: usize,
    line: usize,
}

impl<'a> Text<'a> {
    /// A byte-order mark overrules `encoding`.
    pub(super) fn new(
        source: impl Read + 'a,
        encoding: Option<&'static Encoding>,
        origin: Origin,
        meter: &'a dyn Meter,
    ) -> Self {
        let (source, decoder) = (Box::new(source), Some(encoding.unwrap_or(UTF_8).new_decoder()));
        let (bytes_read, held, block, pending, offset) = Default::default();
        let (is_limited, line) = (true, 1);
        Self {
            source,
            decoder,
            origin,
            encoding_option: "encoding",
            meter,
            is_limited,
            bytes_read,
            held,
            block,
            pending,
            offset,
            line,
        }
    }

    /// The number of the line that comes next.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// The number of the character that comes next in its line.
    pub(super) fn column(&self) -> usize {
        1 + self.block[..self.offset].chars().rev().take_while(|&c| c != '\n').count()
    }

    /// What is left of the block, or else the next block. It is empty only at the end of the file.
    #[inline]
    pub(super) fn rest(&mut self) -> Result<&str, FileError> {
        while self.offset == self.block.len() && self.decoder.is_some() {
            self.load()?;
        }
        Ok(&self.block[self.offset..])
    }

    /// Passes over the first `bytes` of [`rest`](Self::rest).
    pub(super) fn advance(&mut self, bytes: usize) {
        self.line += line_feeds(&self.block[self.offset..][..bytes]);
        self.offset += bytes;
    }

    pub(super) fn peek_line(&mut self) -> Result<Option<&str>, FileError> {
        Ok(self.rest()?.lines().next())
    }

    /// The next line, with its number.
    #[inline]
    pub(super) fn next_line(&mut self) -> Result<Option<(usize, &str)>, FileError> {
        let Some(size) = self.rest()?.bytes().position(|byte| byte == b'\n') else {
            return Ok(None);
        };
        let line = (self.line, &self.block[self.offset..][..size]);
        (self.line, self.offset) = (self.line + 1, self.offset + size + 1);
        Ok(Some(line))
    }

    #[cold]
    fn load(&mut self) -> Result<(), FileError> {
        let old = self.pending.len();
        self.decode_more()?;
        // A carriage return at the very end may be the first half of a line end.
        let new = &self.pending[old..];
        let end = match new.strip_suffix('\r').unwrap_or(new).rfind(['\n', '\r']) {
            // DOS ended a file with Ctrl-Z.
            _ if self.decoder.is_none() => self.pending.trim_end_matches('\x1a').len(),
            Some(last) => old + last + 1,
            None => return Ok(()),
        };
        let lines = replace(&self.pending[..end], &LINE_ENDS, "\n");
        (self.block, self.offset) = (visible(&lines).into_owned(), 0);
        self.pending.drain(..end);
        if !self.block.is_empty() && !self.block.ends_with('\n') {
            self.block.push('\n');
        }
        // This is CR LF in single bytes, read as UTF-16: `>>` has added text in another encoding.
        if let Some(at) = self.block.find('\u{a0d}') {
            let line = self.line + line_feeds(&self.block[..at]);
            return Err(FileError::at(
                line,
                format!("changes encoding; mend it, and {SAVE_AS_UTF8}"),
            ));
        }
        Ok(())
    }

    fn decode_more(&mut self) -> Result<(), FileError> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        let mut bytes = Vec::new();
        let size = (&mut self.source).take(BLOCK_BYTES).read_to_end(&mut bytes)?;
        if self.bytes_read == 0 {
            unpack::refuse_other_formats(&bytes)?;
        }
        self.bytes_read += size as u64;
        let old = self.pending.len();
        unpack::check_size(if self.is_limited { self.bytes_read } else { old as u64 })?;
        // The bytes, their text and two copies of it can be in memory together.
        let needed = 4 * (old + size);
        self.meter.hold(needed.saturating_sub(self.held))?;
        self.held = self.held.max(needed);
        self.meter.spend(4 * size)?;

        let is_last = (size as u64) < BLOCK_BYTES;
        let room = decoder.max_utf8_buffer_length_without_replacement(size);
        self.pending.reserve(room.expect("a block is small"));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&bytes, &mut self.pending, is_last);
        let (encoding, is_faulty) = (decoder.encoding(), result != DecoderResult::InputEmpty);
        self.decoder.take_if(|_| is_last);
        if self.pending[old..].contains('\0')
            || is_faulty && encoding == UTF_8 && bytes.contains(&0)
        {
            let way_out = match self.origin {
                Origin::Call => "send text".into(),
                origin => {
                    format!("if it is UTF-16, {}", origin.hint(self.encoding_option, "utf-16le"))
                }
            };
            return Err(FileError::new(format!("is binary data, not a list of words; {way_out}")));
        } else if !is_faulty {
            return Ok(());
        }
        let line = self.line + line_feeds(&replace(&self.pending, &LINE_ENDS, "\n"));
        let cause = format!("is not {}", encoding.name());
        Err(match encoding.is_ascii_compatible() {
            true => (self.origin.ambiguous(line, cause, self.encoding_option, LEGACY))
                .or(&format!("if it has another encoding or several, {SAVE_AS_UTF8}")),
            false => FileError::at(line, format!("{cause}; mend it, and {SAVE_AS_UTF8}")),
        })
    }
}

fn line_feeds(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { replace(text, &INVISIBLE, "") }
}

fn replace<'a>(text: &'a str, patterns: &[&str], with: &str) -> Cow<'a, str> {
    let found = patterns.iter().filter(|pattern| text.contains(**pattern));
    found.fold(text.into(), |text: Cow<str>, pattern| text.replace(pattern, with).into())
}
