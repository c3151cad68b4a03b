//! `AllLadders`.

use num_bigint::BigUint;

use super::reply::Stream;
use super::request::Request;
use crate::engine::{Cursor, Meter, at_least, excerpt};
use crate::grpc::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::grpc::wire::{Error, Framer, Head, LadderEncoder};
use crate::proto::AllLaddersRequest;

pub(super) fn answer(request: &mut Request<AllLaddersRequest>) -> Result<Stream<Listing>, Error> {
    let job = request.job;
    let offset = offset(&request.offset, job)?;
    // No stream lives to send the greatest limit.
    let left = at_least("limit", request.limit.unwrap_or(i64::MAX), 0)?;
    let batch = at_least("batch_size", request.batch_size, 0)?.max(1);
    let answer = request.solver().ladders(&request.begin_word, &request.end_word)?;
    let head = Head { pin: request.pin(), outcome: Some(request.outcome(&answer)) };
    let Some(ladders) = answer.found() else {
        return Ok((head, None));
    };
    let encoder = LadderEncoder::new(&ladders, job)?;
    Ok((
        head,
        Some(Listing { cursor: ladders.seek(&offset, job)?, encoder, left, batch, written: 0 }),
    ))
}

fn offset(text: &str, job: &Job) -> Result<BigUint, Error> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        let cause = format!("{} is not a number in decimal digits", excerpt(text));
        return Err(Error::invalid("offset", "BAD_OFFSET", cause));
    }
    let (digits, limit) = (text.trim_start_matches('0'), job.limits().max_count_digits);
    if digits.len() > limit {
        let cause = format!("offset: has {} digits", digits.len());
        return Err(Error::too_large(cause, "max-count-digits", limit));
    }
    job.spend((digits.len() / 16).saturating_pow(2))?;
    Ok(BigUint::parse_bytes(digits.as_bytes(), 10).unwrap_or_default())
}

pub(super) struct Listing {
    cursor: Cursor,
    encoder: LadderEncoder,
    left: u64,
    batch: u64,
    written: u64,
}

impl Messages for Listing {
    #[inline]
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        let (most, mut written) = (self.batch.min(self.left), 0);
        let mut has_more = true;
        out.items(job, |out| {
            if written < most {
                match self.cursor.advance() {
                    Some(ladder) => self.encoder.write(ladder, out),
                    None => has_more = false,
                }
                written += u64::from(has_more);
            }
            Ok(has_more && written < most)
        })?;
        self.left -= written;
        self.written += written;
        Ok(has_more && self.left > 0)
    }

    fn is_heavy(&self) -> bool {
        self.encoder.largest() >= HEAVY_ITEM_BYTES
    }

    fn memory(&self) -> usize {
        self.cursor.memory() + self.encoder.memory()
    }

    fn take_ladder_count(&mut self) -> u64 {
        std::mem::take(&mut self.written)
    }
}
