//! Input that counts as work, for decoders that would otherwise read it all in one step.

use std::io::{self, BufRead, Read};

use crate::engine::Meter;

const STEP_BYTES: usize = 4 << 10;

/// Fails once the meter halts. The job knows why, and its reason replaces the decoder's error.
pub(super) struct MeteredInput<'a> {
    rest: &'a [u8],
    /// How much of `rest` has been paid for.
    paid: usize,
    steps_per_byte: usize,
    meter: &'a dyn Meter,
}

impl<'a> MeteredInput<'a> {
    pub(super) fn new(bytes: &'a [u8], steps_per_byte: usize, meter: &'a dyn Meter) -> Self {
        Self { rest: bytes, paid: 0, steps_per_byte, meter }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }
}

impl BufRead for MeteredInput<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.paid == 0 {
            let next = self.rest.len().min(STEP_BYTES);
            self.meter.spend(self.steps_per_byte * next).map_err(|_| io::ErrorKind::Other)?;
            self.paid = next;
        }
        Ok(&self.rest[..self.paid])
    }

    fn consume(&mut self, bytes: usize) {
        (self.rest, self.paid) = (&self.rest[bytes..], self.paid - bytes);
    }
}

impl Read for MeteredInput<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(out)?;
        self.consume(read);
        Ok(read)
    }
}
