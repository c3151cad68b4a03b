//! Cuts a stream's messages into chunks, each about one write to the transport.

use super::job::Job;
use super::pace::Pace;
use crate::service::wire::{Encoding, Error, Framer, MESSAGE_BYTES};

/// A chunk ends with the message that takes it past this: some ten microseconds of work.
pub(super) const CHUNK_BYTES: usize = 32 << 10;
/// An item this large is heavy work.
pub(crate) const HEAVY_ITEM_BYTES: usize = 256 << 10;

/// The messages of one stream.
pub(crate) trait Messages: Send + 'static {
    /// Adds the next message, if there is one, and returns false if no more will follow.
    /// What it has added is sent even if it then fails.
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error>;

    /// True if one message may take too long for an I/O thread. Only then may it spend steps.
    fn is_heavy(&self) -> bool;

    /// Set if it searches as it goes. It may then pause, and turn heavy.
    fn pace(&self) -> Option<&Pace> {
        None
    }

    /// The bytes that stay in use between messages.
    fn memory(&self) -> usize;

    /// The ladders written since the last call, for the metric.
    fn take_ladder_count(&mut self) -> u64 {
        0
    }

    /// Adds messages until `out` holds `bytes`. It is here so that its loop is not dynamic.
    fn fill(&mut self, out: &mut Framer, bytes: usize, job: &Job) -> Result<bool, Error> {
        while out.len() < bytes {
            if !self.write_next(out, job)? {
                return Ok(false);
            } else if self.pace().is_some_and(Pace::is_paused) {
                break;
            }
        }
        Ok(true)
    }
}

/// Whole, framed messages.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub(crate) bytes: Vec<u8>,
    pub(super) ladders: u64,
    /// How the stream ends, if it does with this chunk.
    pub(crate) end: Option<Result<(), Error>>,
}

impl Chunk {
    pub(crate) fn last(bytes: Vec<u8>) -> Self {
        Self { bytes, ladders: 0, end: Some(Ok(())) }
    }

    pub(super) fn failed(error: Error) -> Self {
        Self { end: Some(Err(error)), ..Self::default() }
    }

    pub(super) fn append(&mut self, next: Self) {
        match self.bytes.is_empty() {
            true => self.bytes = next.bytes,
            false => self.bytes.extend_from_slice(&next.bytes),
        }
        self.ladders += next.ladders;
        self.end = next.end;
    }
}

pub(crate) struct Source {
    messages: Box<dyn Messages>,
    framer: Framer,
}

impl Source {
    pub(crate) fn new(messages: impl Messages, encoding: Encoding) -> Self {
        Self { messages: Box::new(messages), framer: Framer::new(encoding) }
    }

    pub(super) fn is_heavy(&self) -> bool {
        self.messages.is_heavy() || self.framer.encoding.is_costly()
    }

    /// The steps that were spent on searching for the last chunk.
    pub(super) fn last_steps(&self) -> usize {
        self.messages.pace().map_or(0, Pace::steps)
    }

    /// The first chunk. A halt before it is whole fails the job, which may then be run again.
    pub(crate) fn first_chunk(&mut self, job: &Job) -> Result<Chunk, Error> {
        let chunk = self.next_chunk(job);
        match chunk.end {
            Some(Err(error)) if chunk.bytes.is_empty() || matches!(error, Error::Halted) => {
                Err(error)
            }
            _ => Ok(chunk),
        }
    }

    /// Of a heavy stream, one message.
    pub(super) fn next_chunk(&mut self, job: &Job) -> Chunk {
        let enough = if self.is_heavy() { 1 } else { CHUNK_BYTES };
        let more = self.messages.fill(&mut self.framer, enough, job);
        let bytes = self.framer.take();
        // A few chunks are on their way at once, and the call's own memory covers only usual ones.
        let in_transit = 4 * bytes.len().saturating_sub(CHUNK_BYTES + MESSAGE_BYTES);
        let end = match more {
            Ok(true) => job.settle(self.messages.memory() + in_transit).err().map(Err),
            Ok(false) => Some(Ok(())),
            Err(error) => Some(Err(job.explain(error))),
        };
        Chunk { bytes, ladders: self.messages.take_ladder_count(), end }
    }
}
