//! `AllLadders`.

use num_bigint::BigUint;

use super::count::counted;
use super::reply::Stream;
use super::request::Request;
use crate::engine::{Cursor, Halt, Input, Ladder, Meter, Shuffled, at_least, excerpt};
use crate::proto::all_ladders_response::Summary;
use crate::proto::{AllLaddersRequest, AllLaddersResponse, CountResponse};
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::{Error, Framer, Head, LadderEncoder, MESSAGE_BYTES, PackedEncoder};

pub(super) fn answer(request: &mut Request<AllLaddersRequest>) -> Result<Stream<Listing>, Error> {
    let job = request.job;
    let offset = offset(&request.offset, job)?;
    // No stream lives to send the greatest limit.
    let left = at_least(Input::Limit, request.limit.unwrap_or(i64::MAX), 0)?;
    let batch = match at_least(Input::BatchSize, request.batch_size, 0)? {
        0 if request.packed => u64::MAX,
        size => size.max(1),
    };
    let answer = request.ladders(|message| [&message.begin_word, &message.end_word])?;
    let head = Head { pin: request.pin(), outcome: Some(request.outcome(&answer)) };
    let counted = request.with_summary.then(|| counted(request, &answer)).transpose()?;
    let summary = counted.map(|CountResponse { count, length, outcome, dictionary }| Summary {
        count,
        length,
        outcome,
        dictionary,
    });
    let mut listing = Listing { summary, ladders: None, left, batch, written: 0 };
    if let Some(dag) = answer.found().filter(|_| left > 0) {
        let in_order = if request.shuffle_seed.is_some() { 0 } else { left };
        let encoder = match request.packed {
            true => Encoder::Packed(PackedEncoder::new(&dag, in_order, job)?),
            false => Encoder::Plain(LadderEncoder::new(&dag, job)?),
        };
        let order = match request.shuffle_seed {
            Some(seed) => Order::Shuffled(dag.shuffle(seed, &offset, job)?),
            None => Order::Sorted(dag.seek(&offset, job)?),
        };
        listing.ladders = Some((order, encoder));
    }
    Ok((head, Some(listing)))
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

enum Order {
    Sorted(Cursor),
    Shuffled(Shuffled),
}

impl Order {
    #[inline(always)]
    fn advance(&mut self, job: &Job) -> Result<Option<Ladder<'_>>, Halt> {
        match self {
            Self::Sorted(cursor) => Ok(cursor.advance()),
            Self::Shuffled(shuffled) => shuffled.metered_advance(job),
        }
    }
}

enum Encoder {
    Plain(LadderEncoder),
    Packed(PackedEncoder),
}

pub(super) struct Listing {
    summary: Option<Summary>,
    ladders: Option<(Order, Encoder)>,
    left: u64,
    batch: u64,
    written: u64,
}

impl Messages for Listing {
    #[inline]
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        if self.summary.is_some() {
            out.message(
                &AllLaddersResponse { summary: self.summary.take(), ..Default::default() },
                job,
            )?;
            return Ok(self.ladders.is_some());
        }
        let Some((order, encoder)) = &mut self.ladders else {
            return Ok(false);
        };
        let (most, mut written, mut has_more) = (self.batch.min(self.left), 0, true);
        // Only a shuffle can be slow enough to end a message early.
        let is_slow = matches!(order, Order::Shuffled(_));
        let mut has_room = |wrote: bool| {
            (written, has_more) = (written + u64::from(wrote), wrote);
            wrote && written < most && !(is_slow && job.has_lingered())
        };
        match encoder {
            Encoder::Plain(plain) => out.items(job, |out| {
                Ok(has_room(order.advance(job)?.map(|ladder| plain.write(ladder, out)).is_some()))
            })?,
            Encoder::Packed(packed) => {
                let enough = if packed.largest() < HEAVY_ITEM_BYTES { MESSAGE_BYTES } else { 0 };
                if let Order::Sorted(cursor) = order {
                    (written, has_more) = packed.extend(cursor, most, enough);
                } else {
                    while let size = order.advance(job)?.map(|ladder| packed.push(ladder))
                        && has_room(size.is_some())
                        && size < Some(enough)
                    {}
                }
                if written > 0 {
                    out.encoded(|out| packed.write(out), job)?;
                }
            }
        }
        self.left -= written;
        self.written += written;
        Ok(has_more && self.left > 0)
    }

    fn is_heavy(&self) -> bool {
        match &self.ladders {
            None => false,
            Some((Order::Shuffled(_), _)) => true,
            Some((_, Encoder::Plain(plain))) => plain.largest() >= HEAVY_ITEM_BYTES,
            Some((_, Encoder::Packed(packed))) => packed.largest() >= HEAVY_ITEM_BYTES,
        }
    }

    fn memory(&self) -> usize {
        self.ladders.as_ref().map_or(0, |(order, encoder)| {
            let order = match order {
                Order::Sorted(cursor) => cursor.memory(),
                Order::Shuffled(shuffled) => shuffled.memory(),
            };
            match encoder {
                Encoder::Plain(plain) => order + plain.memory(),
                Encoder::Packed(packed) => order + packed.memory(),
            }
        })
    }

    fn take_ladder_count(&mut self) -> u64 {
        std::mem::take(&mut self.written)
    }
}
