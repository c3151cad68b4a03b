//! `AllLadders`.

use num_bigint::BigUint;

use super::count::counted;
use super::reply::Stream;
use super::request::Request;
use crate::engine::{Answer, Halt, Input, Ladder, Listing, Meter, Shuffled, at_least, excerpt};
use crate::proto::all_ladders_response::Summary;
use crate::proto::{AllLaddersRequest, AllLaddersResponse, CountResponse};
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages, Pace};
use crate::service::wire::fields::all_ladders_request::AFTER;
use crate::service::wire::{Error, Framer, Head, LadderEncoder, MESSAGE_BYTES, PackedEncoder};

pub(super) fn answer(request: &mut Request<AllLaddersRequest>) -> Result<Stream<Sending>, Error> {
    let job = request.job;
    let offset = offset(&request.offset, job)?;
    // No stream lives to send the greatest limit.
    let left = at_least(Input::Limit, request.limit.unwrap_or(i64::MAX), 0)?;
    let batch = match at_least(Input::BatchSize, request.batch_size, 0)? {
        0 if request.packed => u64::MAX,
        size => size.max(1),
    };
    let after = request.take_list(AFTER);
    // The template that grpcurl prints has one empty entry.
    let after = after.iter().skip(usize::from(after.len() == 1 && after.text().is_empty()));
    if after.len() > 0 && request.shuffle_seed.is_some() {
        let cause = "is set together with shuffle_seed; resume a shuffle with offset";
        return Err(Error::invalid("after", "AFTER_WITH_SHUFFLE", cause));
    }
    let (measure, answer) = request.about_shape(|message, solver, shape| {
        let after = solver.ladder_to_follow(after)?;
        let shaped = solver.narrow(&message.begin_word, &message.end_word, shape)?;
        let measure = message.with_summary.then(|| solver.count_of(&shaped)).transpose()?;
        let sorted = |listing| Ok::<_, Halt>(Some(Order::Sorted(listing)));
        let order: Answer<Order> = match message.shuffle_seed {
            _ if after.is_empty() && matches!(measure, Some(Answer::NoneOfThatShape)) => {
                Answer::NoneOfThatShape
            }
            _ if left == 0 => {
                solver.listing_of(shaped, &after, &BigUint::ZERO)?.and_then(sorted)?
            }
            None => solver.listing_of(shaped, &after, &offset)?.and_then(sorted)?,
            Some(seed) => (solver.dag_of(shaped)?).and_then(|dag| {
                dag.shuffle(seed, &offset, job).map(Box::new).map(Order::Shuffled).map(Some)
            })?,
        };
        Ok((measure, order))
    })?;
    let head = Head { pin: request.pin(), outcome: Some(request.outcome(&answer)) };
    let counted = measure.map(|measure| counted(request, &measure)).transpose()?;
    let summary = counted.map(|CountResponse { count, length, outcome, dictionary }| Summary {
        count,
        length,
        outcome,
        dictionary,
    });
    let mut sending = Sending { summary, ladders: None, pace: None, left, batch, written: 0 };
    if let Some(mut order) = answer.found().filter(|_| left > 0) {
        let encoder = match (&mut order, request.packed) {
            (Order::Sorted(all), true) => Encoder::Packed(PackedEncoder::in_order(all, left, job)?),
            (Order::Shuffled(all), true) => {
                Encoder::Packed(PackedEncoder::new(all.node_words(), all.length(), job)?)
            }
            (Order::Sorted(all), false) => {
                Encoder::Plain(LadderEncoder::new(all.node_words(), all.length(), job)?)
            }
            (Order::Shuffled(all), false) => {
                Encoder::Plain(LadderEncoder::new(all.node_words(), all.length(), job)?)
            }
        };
        sending.pace = matches!(&order, Order::Sorted(all) if all.searches()).then(Pace::default);
        sending.ladders = Some((order, encoder));
    }
    Ok((head, Some(sending)))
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
    Sorted(Listing),
    Shuffled(Box<Shuffled>),
}

impl Order {
    #[inline(always)]
    fn advance(&mut self, meter: &dyn Meter) -> Result<Option<Ladder<'_>>, Halt> {
        match self {
            Self::Sorted(listing) => listing.metered_advance(meter),
            Self::Shuffled(shuffled) => shuffled.metered_advance(meter),
        }
    }
}

enum Encoder {
    Plain(LadderEncoder),
    Packed(PackedEncoder),
}

pub(super) struct Sending {
    summary: Option<Summary>,
    ladders: Option<(Order, Encoder)>,
    /// Set if the ladders are searched for as they are sent.
    pace: Option<Pace>,
    left: u64,
    batch: u64,
    written: u64,
}

impl Messages for Sending {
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
        let meter: &dyn Meter = match (&mut self.pace, &mut *order, &mut *encoder) {
            (Some(pace), Order::Sorted(listing), encoder) => {
                if pace.is_slow() {
                    // The message is empty, so nothing is held back however long this takes.
                    match encoder {
                        Encoder::Plain(_) => listing.look_ahead(job)?,
                        Encoder::Packed(packed) => packed.look_ahead(listing, job)?,
                    }
                }
                pace.begin_message(out.len());
                pace
            }
            _ => job,
        };
        let (most, mut written, mut has_more) = (self.batch.min(self.left), 0, true);
        let is_shuffled = matches!(order, Order::Shuffled(_));
        let mut has_room = |wrote: bool| {
            (written, has_more) = (written + u64::from(wrote), wrote);
            wrote && written < most && !(is_shuffled && job.has_lingered())
        };
        let result = match encoder {
            Encoder::Plain(plain) => out.items(job, |out| {
                Ok(has_room(order.advance(meter)?.map(|ladder| plain.write(ladder, out)).is_some()))
            }),
            Encoder::Packed(packed) => {
                let enough = if packed.largest() < HEAVY_ITEM_BYTES { MESSAGE_BYTES } else { 0 };
                let mut result = Ok(true);
                if let Order::Sorted(listing) = order {
                    (written, result) = packed.extend(listing, most, enough, meter);
                    has_more = result != Ok(false);
                } else {
                    while let size = order.advance(meter)?.map(|ladder| packed.push(ladder))
                        && has_room(size.is_some())
                        && size < Some(enough)
                    {}
                }
                if written > 0 {
                    out.encoded(|out| packed.write(out), job)?;
                }
                result.map(drop).map_err(Error::from)
            }
        };
        match &mut self.pace {
            Some(pace) => pace.end_message(result, out.len(), job)?,
            None => result?,
        }
        self.left -= written;
        self.written += written;
        Ok(has_more && self.left > 0)
    }

    fn is_heavy(&self) -> bool {
        match &self.ladders {
            None => false,
            _ if self.pace.as_ref().is_some_and(Pace::is_slow) => true,
            Some((Order::Shuffled(_), _)) => true,
            Some((_, Encoder::Plain(plain))) => plain.largest() >= HEAVY_ITEM_BYTES,
            Some((_, Encoder::Packed(packed))) => packed.largest() >= HEAVY_ITEM_BYTES,
        }
    }

    fn pace(&self) -> Option<&Pace> {
        self.pace.as_ref()
    }

    fn memory(&self) -> usize {
        self.ladders.as_ref().map_or(0, |(order, encoder)| {
            let order = match order {
                Order::Sorted(listing) => listing.memory(),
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
