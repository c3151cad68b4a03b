//! The text of a file of any size, in blocks of whole rows.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::bufread::MultiGzDecoder;

use crate::wordfile::error::FileError;
use crate::wordfile::notes::Notes;
use crate::wordfile::{decode, pick, unpack};

/// How much is read before it is answered: some 100,000 pairs.
const BLOCK_BYTES: u64 = 1 << 20;
/// A quoted cell is waited for until the block is this many times as large.
const LONGEST_WAIT: u64 = 8;

pub(super) struct Blocks {
    source: Box<dyn Read>,
    unread: Vec<u8>,
    is_at_end: bool,
    encoding: &'static Encoding,
    way_out: String,
}

impl Blocks {
    /// The first block tells the encoding.
    pub(super) fn new(source: impl Read + 'static, notes: &mut Notes) -> Result<Self, FileError> {
        let mut source = BufReader::new(source);
        let source: Box<dyn Read> = match source.fill_buf()?.starts_with(unpack::GZIP) {
            true => Box::new(MultiGzDecoder::new(source)),
            false => Box::new(source),
        };
        let (encoding, way_out) = (encoding_rs::UTF_8, String::new());
        let mut blocks = Self { source, unread: Vec::new(), is_at_end: false, encoding, way_out };
        blocks.read_more()?;
        unpack::refuse_other_formats(&blocks.unread)?;
        // The last letter may be cut.
        let sample = match str::from_utf8(&blocks.unread) {
            Err(cut) if cut.error_len().is_none() && !blocks.is_at_end => {
                &blocks.unread[..cut.valid_up_to()]
            }
            _ => &blocks.unread,
        };
        (blocks.encoding, blocks.way_out) = pick::encoding_of(sample, None, notes)?;
        blocks.encoding = Encoding::for_bom(sample).map_or(blocks.encoding, |marked| marked.0);
        Ok(blocks)
    }

    fn read_more(&mut self) -> Result<(), FileError> {
        // Doubling keeps the search for the end of a very long row linear.
        let wanted = BLOCK_BYTES.max(self.unread.len() as u64);
        let read = (&mut self.source).take(wanted).read_to_end(&mut self.unread)?;
        self.is_at_end = (read as u64) < wanted;
        unpack::check_size(self.unread.len() as u64)
    }

    /// After the last line end that is outside quotation marks and does not split a CR LF.
    fn end_of_rows(&self) -> Option<usize> {
        if self.is_at_end {
            return Some(self.unread.len());
        }
        let (width, low) = match self.encoding {
            encoding if encoding == UTF_16LE => (2, 0),
            encoding if encoding == UTF_16BE => (2, 1),
            _ => (1, 0),
        };
        let ascii = |unit: &[u8]| if width == 2 && unit[1 - low] != 0 { 0 } else { unit[low] };
        let units = self.unread.chunks_exact(width).map(ascii);
        let is_patient = (self.unread.len() as u64) < LONGEST_WAIT * BLOCK_BYTES;
        let (mut is_quoted, mut end) = (false, None);
        for (at, (unit, next)) in units.clone().zip(units.skip(1)).enumerate() {
            is_quoted ^= unit == b'"' && is_patient;
            if !is_quoted && (unit == b'\n' || unit == b'\r' && next != b'\n') {
                end = Some((at + 1) * width);
            }
        }
        end
    }

    /// None at the end.
    pub(super) fn next(&mut self) -> Result<Option<String>, FileError> {
        let end = loop {
            match self.end_of_rows() {
                Some(end) => break end,
                None => self.read_more()?,
            }
        };
        let text = decode::text(&self.unread[..end], self.encoding, &self.way_out)?;
        self.unread.drain(..end);
        Ok((end > 0).then_some(text))
    }
}
