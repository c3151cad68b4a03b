//! gRPC's framing: before each message, a flag for compression and four bytes of size.
//!
//! Answers are framed here, and not by tonic's encoder, which would copy each one and
//! compress it on an I/O thread.

use tonic::Status;

use super::encoding::{Encoding, Protocol};
use super::error::Error;
use super::gzip::deflate;
use super::json_answer::to_json;
use crate::engine::Meter;

pub(crate) const PREFIX_BYTES: usize = 5;
/// A message of items ends with the one that takes it past this.
pub(crate) const MESSAGE_BYTES: usize = 64 << 10;
/// The contract promises that a message stays under this, unless it has only one item.
const LARGEST_SHARED_MESSAGE: usize = 1 << 20;
/// Below this, gzip saves less than it costs.
const SMALLEST_COMPRESSED: usize = 256;

pub(crate) struct Prefix {
    pub(crate) is_gzip: bool,
    pub(crate) size: usize,
}

impl Prefix {
    pub(crate) fn read(
        [flag, size @ ..]: [u8; PREFIX_BYTES],
        declares_gzip: bool,
    ) -> Result<Self, Error> {
        let size = u32::from_be_bytes(size) as usize;
        let fault = match flag {
            0 => return Ok(Self { is_gzip: false, size }),
            1 if declares_gzip => return Ok(Self { is_gzip: true, size }),
            1 => "compressed-flag but no grpc-encoding was specified".into(),
            _ => format!(
                "invalid compression flag: {flag} (valid flags are 0 and 1), while sending request"
            ),
        };
        let message = format!("protocol error: received message with {fault}");
        Err(Error::Protocol(Status::internal(message)))
    }
}

/// Whole messages, end to end in one buffer.
#[derive(Debug)]
pub(crate) struct Framer {
    bytes: Vec<u8>,
    pub(crate) encoding: Encoding,
    /// How much to reserve for the next buffer: a little more than the last one held.
    capacity: usize,
}

impl Framer {
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self { bytes: Vec::new(), encoding, capacity: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        self.capacity = (self.bytes.len() + self.bytes.len() / 16).min(2 * MESSAGE_BYTES);
        std::mem::take(&mut self.bytes)
    }

    pub(crate) fn message(
        &mut self,
        message: &impl prost::Message,
        meter: &dyn Meter,
    ) -> Result<(), Error> {
        self.bytes.reserve(self.capacity.max(PREFIX_BYTES + message.encoded_len()));
        self.encoded(|out| message.encode(out).expect("a vector grows"), meter)
    }

    /// Adds the message that `write` appends.
    pub(crate) fn encoded(
        &mut self,
        write: impl FnOnce(&mut Vec<u8>),
        meter: &dyn Meter,
    ) -> Result<(), Error> {
        let start = self.open();
        write(&mut self.bytes);
        self.close(start, meter)
    }

    /// Adds a message of the items that `write` appends, one a call, until it returns false.
    /// Adds none if there are no items, and keeps those that were written before an error.
    #[inline]
    pub(crate) fn items(
        &mut self,
        meter: &dyn Meter,
        mut write: impl FnMut(&mut Vec<u8>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let start = self.open();
        let (mut last_item, mut result) = (start, Ok(true));
        while matches!(result, Ok(true)) && self.bytes.len() - start < MESSAGE_BYTES {
            last_item = self.bytes.len();
            result = write(&mut self.bytes);
        }
        if self.bytes.len() == start {
            self.bytes.truncate(start - PREFIX_BYTES);
        } else if self.bytes.len() - start >= LARGEST_SHARED_MESSAGE && last_item > start {
            let alone = self.bytes.split_off(last_item);
            self.close(start, meter)?;
            self.encoded(|out| out.extend(alone), meter)?;
        } else {
            self.close(start, meter)?;
        }
        result.map(drop)
    }

    /// Returns where the message starts.
    #[inline]
    fn open(&mut self) -> usize {
        if self.bytes.is_empty() {
            self.bytes.reserve(self.capacity);
        }
        self.bytes.extend_from_slice(&[0; PREFIX_BYTES]);
        self.bytes.len()
    }

    #[inline]
    fn close(&mut self, start: usize, meter: &dyn Meter) -> Result<(), Error> {
        let prefix = start - PREFIX_BYTES;
        if self.encoding.is_costly() {
            self.recode(start, meter).inspect_err(|_| self.bytes.truncate(prefix))?;
        }
        if self.encoding.protocol.has_prefixes() {
            let size = (self.bytes.len() - start) as u32;
            self.bytes[prefix + 1..start].copy_from_slice(&size.to_be_bytes());
        } else {
            self.bytes.drain(prefix..start);
        }
        Ok(())
    }

    /// Rewrites the last message as JSON, compresses it, or does both.
    fn recode(&mut self, start: usize, meter: &dyn Meter) -> Result<(), Error> {
        if let Some(method) = self.encoding.json {
            let message = self.bytes.split_off(start);
            let [before, after] = match self.encoding.protocol {
                Protocol::JsonLines => ["{\"result\":", "}\n"],
                Protocol::ConnectUnary { .. } => ["", "\n"],
                _ => ["", ""],
            };
            self.bytes.extend(before.bytes());
            to_json(&message, &method.output(), &mut self.bytes, meter)?;
            self.bytes.extend(after.bytes());
        }
        if self.encoding.gzip && self.bytes.len() - start >= SMALLEST_COMPRESSED {
            let plain = self.bytes.split_off(start);
            self.bytes[start - PREFIX_BYTES] = 1;
            deflate(&plain, &mut self.bytes, meter)?;
        }
        Ok(())
    }
}

/// The messages of a frame that holds only whole ones, each after its prefix.
pub(crate) fn messages_in(mut frame: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (&[_, size @ ..], rest) = frame.split_first_chunk::<PREFIX_BYTES>()?;
        let message;
        (message, frame) = rest.split_at_checked(u32::from_be_bytes(size) as usize)?;
        Some(message)
    })
}
