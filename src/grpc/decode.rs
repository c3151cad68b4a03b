//! From a request's bytes to its fields, within the limits.
//!
//! prost would make a `String` of every entry before any could be counted: 64 MiB of empty
//! strings become 839 MiB. So its field decoders are driven from here, one field at a time,
//! and lists go into [`Packed`]. Every request numbers its list, dictionary and rules alike.

use std::borrow::Cow;
use std::io::Read;

use bytes::Bytes;
use flate2::bufread::MultiGzDecoder;
use prost::encoding::{self, DecodeContext, WireType};
use prost::{DecodeError, Message};

use super::upload::{Receipt, malformed};
use super::{Error, Limits};
use crate::engine::{Meter, Packed, Rules};
use crate::proto;

const WORD_LIST: u32 = 3;
const DICTIONARY: u32 = 4;
const RULES: u32 = 5;
const RULES_AVOID: u32 = 2;
/// A request's list, its index and a search over it take up to this many times its size.
const MEMORY_PER_REQUEST_BYTE: usize = 12;

/// A request as it came.
#[derive(Debug)]
pub(super) struct Encoded {
    pub(super) bytes: Bytes,
    pub(super) receipt: Option<Receipt>,
}

/// The words that a request may use, and its rules.
#[derive(Debug, Default)]
pub(super) struct Scope {
    pub(super) word_list: Packed,
    pub(super) dictionary: String,
    pub(super) rules: Rules,
}

/// A request that has a [`Scope`].
pub(super) trait Scoped: Message + Default {
    /// The number of one more repeated field, whose entries count toward the limit.
    const OTHER_LIST: Option<u32> = None;
}

impl Scoped for proto::LengthRequest {}
impl Scoped for proto::AllLaddersRequest {}
impl Scoped for proto::CountRequest {}
impl Scoped for proto::LadderGraphRequest {}
impl Scoped for proto::NeighborsRequest {}
impl Scoped for proto::DistancesRequest {}
impl Scoped for proto::GeneratePuzzlesRequest {}
impl Scoped for proto::CheckLadderRequest {
    const OTHER_LIST: Option<u32> = Some(1);
}

impl Encoded {
    fn is_gzip(&self) -> bool {
        self.receipt.as_ref().is_some_and(|receipt| receipt.gzip)
    }

    /// A guess at the memory that answering will take. What it does take is metered.
    pub(super) fn expected_memory(&self, limits: &Limits) -> usize {
        let size = match self.bytes.last_chunk() {
            Some(&inflated) if self.is_gzip() => u32::from_le_bytes(inflated) as usize,
            _ => self.bytes.len(),
        };
        size.min(limits.max_request_bytes).saturating_mul(MEMORY_PER_REQUEST_BYTE)
    }

    pub(super) fn plain(
        &self,
        limits: &Limits,
        meter: &mut dyn Meter,
    ) -> Result<Cow<'_, [u8]>, Error> {
        meter.spend(2 * self.bytes.len())?;
        if !self.is_gzip() {
            return Ok(Cow::Borrowed(&self.bytes));
        }
        const STEP: usize = 16 << 10;
        let mut inflater = MultiGzDecoder::new(&self.bytes[..]);
        let mut plain = Vec::new();
        loop {
            meter.spend(4 * STEP)?;
            meter.hold(STEP)?;
            let read = inflater.by_ref().take(STEP as u64).read_to_end(&mut plain);
            let read = read.map_err(|error| malformed(format!("is not gzip: {error}")))?;
            let limit = limits.max_request_bytes;
            if plain.len() > limit {
                let cause = "the request is too large once inflated";
                return Err(Error::too_large(cause, "max-request-bytes", limit));
            }
            if read < STEP {
                return Ok(Cow::Owned(plain));
            }
        }
    }
}

pub(super) fn check_word_size(field: &str, word: &str, limits: &Limits) -> Result<(), Error> {
    if word.len() <= limits.max_word_bytes {
        return Ok(());
    }
    let cause = format!("{field}: a word has {} bytes", word.len());
    Err(Error::too_large(cause, "max-word-bytes", limits.max_word_bytes))
}

/// The request's own fields, and apart from them its scope.
pub(super) fn decode<M: Scoped>(
    mut bytes: &[u8],
    limits: &Limits,
    meter: &mut dyn Meter,
) -> Result<(M, Scope), Error> {
    let mut lists = ListDecoder { limits, meter, entries: 0, entry: String::new() };
    let (mut message, mut scope) = (M::default(), Scope::default());
    let mut rules = proto::Rules::default();
    let context = DecodeContext::default;
    while !bytes.is_empty() {
        match encoding::decode_key(&mut bytes).map_err(in_field("request"))? {
            (WORD_LIST, wire) => {
                lists.entry("word_list", wire, &mut bytes, &mut scope.word_list)?
            }
            (DICTIONARY, wire) => {
                encoding::string::merge(wire, &mut scope.dictionary, &mut bytes, context())
                    .map_err(in_field("dictionary"))?;
            }
            (RULES, wire) => {
                let mut nested = Vec::new();
                encoding::bytes::merge(wire, &mut nested, &mut bytes, context())
                    .map_err(in_field("rules"))?;
                lists.rules(&nested, &mut rules, &mut scope.rules.avoid)?;
            }
            (tag, wire) => {
                if M::OTHER_LIST == Some(tag) {
                    lists.count(64)?;
                }
                let before = bytes.len();
                (message.merge_field(tag, wire, &mut bytes, context())).map_err(in_own_field)?;
                lists.meter.hold(before - bytes.len())?;
            }
        }
    }
    scope.rules.allow_unlisted_end = rules.allow_unlisted_end;
    scope.rules.min_score = rules.min_score;
    scope.rules.uphill = rules.uphill;
    Ok((message, scope))
}

fn in_field(field: &'static str) -> impl Fn(DecodeError) -> Error {
    move |error| Error::invalid(field, "MALFORMED_REQUEST", error)
}

/// prost names the field only inside its message: "LengthRequest.begin_word: ...".
fn in_own_field(error: DecodeError) -> Error {
    let message = error.to_string();
    let text_fields = ["begin_word", "end_word", "word", "words", "offset", "ends_dictionary"];
    let named = (text_fields.into_iter()).find(|field| message.contains(&format!(".{field}:")));
    in_field(named.unwrap_or("request"))(error)
}

struct ListDecoder<'a> {
    limits: &'a Limits,
    meter: &'a mut dyn Meter,
    entries: usize,
    entry: String,
}

impl ListDecoder<'_> {
    fn count(&mut self, memory: usize) -> Result<(), Error> {
        self.entries += 1;
        if self.entries > self.limits.max_words {
            let cause = "the request has too many entries";
            return Err(Error::too_large(cause, "max-words", self.limits.max_words));
        }
        self.meter.spend(16)?;
        Ok(self.meter.hold(memory)?)
    }

    fn entry(
        &mut self,
        field: &'static str,
        wire: WireType,
        bytes: &mut &[u8],
        list: &mut Packed,
    ) -> Result<(), Error> {
        encoding::string::merge(wire, &mut self.entry, bytes, DecodeContext::default()).map_err(
            |error| {
                let cause = format!("entry {}: {error}", list.len());
                Error::invalid(field, "MALFORMED_REQUEST", cause)
            },
        )?;
        check_word_size(field, &self.entry, self.limits)?;
        self.count(Packed::cost(self.entry.len()))?;
        list.push(&self.entry);
        Ok(())
    }

    fn rules(
        &mut self,
        mut bytes: &[u8],
        rules: &mut proto::Rules,
        avoid: &mut Packed,
    ) -> Result<(), Error> {
        while !bytes.is_empty() {
            match encoding::decode_key(&mut bytes).map_err(in_field("rules"))? {
                (RULES_AVOID, wire) => self.entry("rules.avoid", wire, &mut bytes, avoid)?,
                (tag, wire) => rules
                    .merge_field(tag, wire, &mut bytes, DecodeContext::default())
                    .map_err(in_field("rules"))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
