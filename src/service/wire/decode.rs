//! From a request's bytes to its fields, within the limits.
//!
//! prost would make a `String` of every entry before any could be counted: 64 MiB of empty
//! strings become 839 MiB. So it is given the fields one at a time, all but the entries of
//! lists, which go into a [`StringList`].
//!
//! prost skips a field that it does not know, and the answer would then be to another question than
//! the one that was asked. Here such a field fails the call.

use super::error::Error;
use super::fields::all_ladders_request::AFTER;
use super::fields::{Decodable, Field, FieldKind, engine_rules};
use super::scan;
use crate::engine::{Census, Meter, Rules, StringList};
use crate::options::Limits;
use crate::proto;

/// An entry of a map takes far more memory than it has bytes, so few are allowed.
const MAX_MAP_ENTRIES: usize = 64;
const WORD_LIST: &str = "word_list";

/// A request. Its lists, rules and shape are decoded into the other fields here, and are left
/// empty in `message`.
#[derive(Debug)]
pub(crate) struct Decoded<M> {
    pub(crate) message: M,
    pub(crate) word_list: StringList,
    pub(crate) rules: Rules,
    pub(crate) shape: proto::Shape,
    lists: Lists,
}

impl<M> Decoded<M> {
    /// Takes one of the request's own lists.
    pub(crate) fn take_list(&mut self, field: Field) -> StringList {
        self.lists.take(field.name)
    }
}

#[derive(Debug, Default)]
struct Lists(Vec<(&'static str, StringList)>);

impl Lists {
    #[inline]
    fn entry(&mut self, name: &'static str) -> &mut StringList {
        // Comparing the addresses first spares each entry a comparison of text.
        let at = self.0.iter().position(|list| std::ptr::eq(list.0, name));
        let at =
            at.or_else(|| self.0.iter().position(|list| list.0 == name)).unwrap_or_else(|| {
                self.0.push((name, StringList::new()));
                self.0.len() - 1
            });
        &mut self.0[at].1
    }

    fn take(&mut self, name: &str) -> StringList {
        let at = self.0.iter().position(|list| list.0 == name);
        at.map(|at| self.0.swap_remove(at).1).unwrap_or_default()
    }
}

pub(crate) fn decode<M: Decodable>(
    bytes: &[u8],
    limits: &Limits,
    meter: &impl Meter,
) -> Result<Decoded<M>, Error> {
    decode_with(bytes, limits, meter, None)
}

/// Foresees the memory of a request's lists, before any is taken. If it has a `word_list`, this
/// goes on to count those words, and decodes only the rest.
pub(crate) fn decode_for_trial<M: Decodable>(
    bytes: &[u8],
    limits: &Limits,
    meter: &impl Meter,
) -> Result<Option<(Decoded<M>, Census)>, Error> {
    let (mut memory, mut words) = (0, 0);
    for span in scan::fields(bytes) {
        meter.spend(8)?;
        if let Some((list, entry)) = M::field(span.number).zip(span.payload)
            && list.kind == FieldKind::List
        {
            memory += StringList::cost(entry.len());
            words += usize::from(list.name == WORD_LIST);
        }
    }
    meter.foresee(memory)?;
    if words == 0 {
        return Ok(None);
    }
    let mut census = Census::new(words, meter)?;
    Ok(Some((decode_with(bytes, limits, meter, Some(&mut census))?, census)))
}

fn decode_with<'a, M: Decodable>(
    bytes: &[u8],
    limits: &'a Limits,
    meter: &'a impl Meter,
    census: Option<&'a mut Census>,
) -> Result<Decoded<M>, Error> {
    let (rules, shape, lists) = Default::default();
    let mut decoder =
        Decoder { limits, meter, census, entries: 0, unknown: None, rules, shape, lists };
    let mut message = M::default();
    decoder.merge(&mut message, "request", bytes)?;
    let Decoder { rules, shape, mut lists, unknown, .. } = decoder;
    if let Some((holder, number)) = unknown {
        let which = format!("number {number}; the server is older than the client");
        return Err(Error::UnknownField { holder: holder.into(), which });
    }
    Ok(Decoded {
        message,
        word_list: lists.take(WORD_LIST),
        rules: engine_rules(&rules, |field| lists.take(field.name)),
        shape,
        lists,
    })
}

struct Decoder<'a, T> {
    limits: &'a Limits,
    meter: &'a T,
    /// If set, it takes the entries of `word_list`.
    census: Option<&'a mut Census>,
    entries: usize,
    /// The first unknown field: the message that holds it, and its number. It is reported only once
    /// all has been read, since bytes that are no message at all often begin like such a field.
    unknown: Option<(&'static str, u64)>,
    rules: proto::Rules,
    shape: proto::Shape,
    lists: Lists,
}

impl<T: Meter> Decoder<'_, T> {
    /// Reads `bytes` into `message`. An error names the field at fault if that holds text, a list
    /// or a message, and otherwise gives `name`.
    fn merge<M: Decodable>(
        &mut self,
        message: &mut M,
        name: &'static str,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let mut map_entries = 0;
        for span in scan::fields(bytes) {
            self.meter.spend(16)?;
            let field = M::field(span.number);
            match (field, span.payload) {
                (Some(field @ Field { kind: FieldKind::List, .. }), Some(entry)) => {
                    self.entry(field.name, entry)?;
                }
                (Some(Field { kind: FieldKind::Rules, name, .. }), Some(nested)) => {
                    let mut rules = std::mem::take(&mut self.rules);
                    self.merge(&mut rules, name, nested)?;
                    self.rules = rules;
                }
                (Some(Field { kind: FieldKind::Shape, name, .. }), Some(nested)) => {
                    let mut shape = std::mem::take(&mut self.shape);
                    self.merge(&mut shape, name, nested)?;
                    self.shape = shape;
                }
                _ => {
                    if field.is_none() {
                        self.unknown.get_or_insert((name, span.number));
                    }
                    if let Some(map) = field.filter(|field| field.kind == FieldKind::Map) {
                        map_entries += 1;
                        if map_entries > MAX_MAP_ENTRIES {
                            let cause = format!("has over {MAX_MAP_ENTRIES} entries");
                            return Err(Error::malformed(map.name, cause));
                        }
                    }
                    self.meter.hold(span.bytes.len())?;
                    let blamed = field.filter(|field| field.kind != FieldKind::Other);
                    let blamed = blamed.map_or(name, |field| field.name);
                    message.merge(span.bytes).map_err(|error| Error::malformed(blamed, error))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn entry(&mut self, field: &'static str, entry: &[u8]) -> Result<(), Error> {
        let list = self.lists.entry(field);
        let not_text = |_| Error::malformed(field, format!("entry {} is not UTF-8", list.len()));
        let entry = str::from_utf8(entry).map_err(not_text)?;
        // Other lists hold words of the question. The solver checks those, and names the entry.
        if entry.len() > self.limits.max_word_bytes
            && (field == WORD_LIST || field.starts_with("rules."))
        {
            return Err(Error::word_too_long(field, entry.len(), self.limits.max_word_bytes));
        }
        // `after` has a limit of its own, so that every request that is answered can be resumed.
        // Its two ends need not be listed.
        let is_ladder = field == AFTER.name;
        self.entries += usize::from(!is_ladder);
        let entries = if is_ladder { list.len().saturating_sub(1) } else { self.entries };
        if entries > self.limits.max_words {
            return Err(Error::too_many_entries(self.limits.max_words));
        }
        if let Some(census) = self.census.as_mut().filter(|_| field == WORD_LIST) {
            return Ok(census.add(entry, self.meter)?);
        }
        self.meter.hold(StringList::cost(entry.len()))?;
        list.push(entry);
        Ok(())
    }
}

#[cfg(any(test, fuzzing))]
pub(crate) mod oracle;
#[cfg(test)]
mod tests;
