//! Packs a stream's items into messages, and messages into chunks.
//!
//! A repeated field is encoded as its entries end to end. So an item is written once, as
//! a field of its response, and a message is any run of whole items.

use bytes::{Buf, Bytes};

use super::Error;
use super::work::Job;

/// A message ends with the item that takes it past this. A stalled stream holds a few.
const MESSAGE_BYTES: usize = 64 << 10;
/// A chunk ends with the message that takes it past this: some ten microseconds of work.
const CHUNK_BYTES: usize = 32 << 10;
/// An item this large is heavy work.
pub(super) const HEAVY_ITEM_BYTES: usize = 256 << 10;

/// The items of one stream.
pub(super) trait Items: Send + 'static {
    /// True if these count toward the metric of ladders sent.
    const ARE_LADDERS: bool = false;

    /// Appends the next item, or returns false if there are no more.
    fn write_next(&mut self, out: &mut Vec<u8>, job: &mut Job) -> Result<bool, Error>;

    /// True if one item may take too long for an I/O thread.
    fn is_heavy(&self) -> bool;

    /// The bytes that stay in use between items.
    fn memory(&self) -> usize;
}

/// Items, and how many of them go in the stream and in each message.
pub(super) struct Source<I> {
    pub(super) items: I,
    limit: Option<u64>,
    batch: usize,
    /// Room for another chunk like the one before.
    capacity: usize,
}

/// Whole messages in one buffer.
#[derive(Debug, Default)]
pub(super) struct Chunk {
    bytes: Bytes,
    sizes: std::vec::IntoIter<usize>,
    pub(super) ladders: u64,
    pub(super) is_last: bool,
}

impl Chunk {
    /// The bytes not yet taken.
    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn last() -> Self {
        Self { is_last: true, ..Self::default() }
    }
}

impl Iterator for Chunk {
    type Item = Bytes;

    #[inline]
    fn next(&mut self) -> Option<Bytes> {
        let size = self.sizes.next()?;
        Some(self.bytes.copy_to_bytes(size))
    }
}

impl<I: Items> Source<I> {
    pub(super) fn new(items: I, limit: Option<u64>, batch: usize) -> Self {
        Self { items, limit, batch, capacity: 0 }
    }

    /// All the items, as many to a message as fit.
    pub(super) fn all(items: I) -> Self {
        Self::new(items, None, usize::MAX)
    }

    /// Heavy items come one to a chunk, so that each is sent as soon as it is made. Others
    /// are under `HEAVY_ITEM_BYTES`, so a message of several stays well under 1 MiB.
    pub(super) fn next_chunk(&mut self, job: &mut Job) -> Result<Chunk, Error> {
        let limit = self.limit.unwrap_or(u64::MAX);
        let most = limit.min(if self.items.is_heavy() { 1 } else { u64::MAX });
        let (mut bytes, mut sizes) = (Vec::with_capacity(self.capacity), Vec::new());
        let (mut written, mut exhausted) = (0, false);
        while written < most && !exhausted && bytes.len() < CHUNK_BYTES {
            let start = bytes.len();
            let batch_end = most.min(written.saturating_add(self.batch as u64));
            while written < batch_end && bytes.len() - start < MESSAGE_BYTES {
                exhausted = !self.items.write_next(&mut bytes, job)?;
                if exhausted {
                    break;
                }
                written += 1;
            }
            if bytes.len() > start {
                sizes.push(bytes.len() - start);
            }
        }
        self.limit = self.limit.map(|limit| limit - written);
        self.capacity = bytes.len() + bytes.len() / 16;
        let is_last = exhausted || self.limit == Some(0);
        // A few chunks are on their way at once, so heavy items need room for copies.
        let in_transit = if self.items.is_heavy() { 3 * bytes.len() } else { 0 };
        job.settle(if is_last { 0 } else { self.items.memory() + in_transit })?;
        Ok(Chunk {
            bytes: bytes.into(),
            sizes: sizes.into_iter(),
            ladders: if I::ARE_LADDERS { written } else { 0 },
            is_last,
        })
    }
}
