//! Reads a request in protobuf's JSON mapping, by the contract's descriptors.
//!
//! JSON is turned into the binary form inside the call's job, so it meets the same
//! limits and the same budget.

use std::io::BufReader;
use std::ops::Range;

use prost::Message;
use prost_reflect::{DeserializeOptions, DynamicMessage, MessageDescriptor};
use serde_path_to_error::{Deserializer as Tracked, Path, Segment, Track};

use super::error::Error;
use super::metered::MeteredInput;
use crate::engine::Meter;
use crate::options::Limits;

/// No request has this many fields, so any values past it are entries of lists.
const MOST_FIELDS: usize = 64;
/// serde quotes what it cannot read, however long that is.
const MOST_QUOTED_CHARS: usize = 160;
/// serde's error quotes a string that it cannot use, whole and several times over. So a request
/// with strings longer than this is first checked with those cut short.
const LONG_STRING: usize = 4 << 10;
/// A larger request is read in steps, which is slower but can be stopped.
const READ_AT_ONCE: usize = 256 << 10;

/// The most values that `json` can hold, going by its commas outside strings; and where its long
/// strings are.
fn outline(json: &[u8], meter: &dyn Meter) -> Result<(usize, Vec<Range<usize>>), Error> {
    let (mut commas, mut long, mut start, mut is_escaped) = (0, Vec::new(), None, false);
    for (piece, first) in json.chunks(READ_AT_ONCE).zip((0..).step_by(READ_AT_ONCE)) {
        meter.spend(piece.len())?;
        for (&byte, at) in piece.iter().zip(first..) {
            match (byte, start) {
                _ if std::mem::take(&mut is_escaped) => {}
                (b'\\', _) => is_escaped = true,
                (b'"', None) => start = Some(at + 1),
                (b'"', Some(from)) => {
                    long.extend(Some(from..at).filter(|content| content.len() > LONG_STRING));
                    start = None;
                }
                (b',', None) => commas += 1,
                _ => {}
            }
        }
    }
    Ok((commas + 1, long))
}

/// A copy of `json` with each of the `long` strings cut short. Spaces fill the gap, so that an
/// error still gives the right line and column.
fn abridged(json: &[u8], long: &[Range<usize>]) -> Vec<u8> {
    let mut copy = json.to_vec();
    for content in long {
        let is_plain = |byte: &&u8| byte.is_ascii_graphic() && **byte != b'\\';
        let end =
            content.start + json[content.clone()].iter().take(64).take_while(is_plain).count();
        copy[end..=content.end].fill(b' ');
        copy[end..end + 4].copy_from_slice(b"...\"");
    }
    copy
}

/// An empty body is an empty message.
pub(crate) fn from_json(
    json: &[u8],
    kind: &MessageDescriptor,
    limits: &Limits,
    meter: &dyn Meter,
) -> Result<Vec<u8>, Error> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii();
    let (values, long) = outline(json, meter)?;
    let most = |lists: usize| lists * limits.max_words + MOST_FIELDS;
    // Each entry may bring a score.
    let has = |key: &str| json.windows(key.len()).any(|bytes| bytes == key.as_bytes());
    if values > most(2) || values > most(1) && !has("\"wordScores\"") && !has("\"word_scores\"") {
        return Err(Error::too_many_entries(limits.max_words));
    }
    meter.spend(64 * values)?;
    meter.peak(2 * json.len() + 160 * values)?;
    if !long.is_empty() {
        parse(&abridged(json, &long), kind, meter)?;
    }
    let message = parse(if json.is_empty() { b"{}" } else { json }, kind, meter)?;
    meter.hold(json.len())?;
    Ok(message.encode_to_vec())
}

fn parse(
    json: &[u8],
    kind: &MessageDescriptor,
    meter: &dyn Meter,
) -> Result<DynamicMessage, Error> {
    let attempt = |denies_unknown_fields| {
        let options = DeserializeOptions::new().deny_unknown_fields(denies_unknown_fields);
        if json.len() <= READ_AT_ONCE {
            meter.spend(4 * json.len())?;
            return Ok(read(serde_json::Deserializer::from_slice(json), kind, &options));
        }
        let input = BufReader::new(MeteredInput::new(json, 8, meter));
        Ok::<_, Error>(read(serde_json::Deserializer::from_reader(input), kind, &options))
    };
    // serde's error has no kind for an unknown field. It was one if the JSON is fine without that check.
    match attempt(true)? {
        Ok(message) => Ok(message),
        Err((holder, which)) => Err(match attempt(false)? {
            Ok(_) => Error::UnknownField { holder, which },
            Err((blamed, cause)) => Error::malformed(&blamed, cause),
        }),
    }
}

fn read<'de>(
    mut reader: serde_json::Deserializer<impl serde_json::de::Read<'de>>,
    kind: &MessageDescriptor,
    options: &DeserializeOptions,
) -> Result<DynamicMessage, (String, String)> {
    let mut track = Track::new();
    let tracked = Tracked::new(&mut reader, &mut track);
    DynamicMessage::deserialize_with_options(kind.clone(), tracked, options)
        .and_then(|message| reader.end().map(|()| message))
        .map_err(|error| blame(&error, &track.path(), kind))
}

/// The field at fault, and the cause. For a wrong value that is the field at the end of `path`, and
/// else the message around it.
fn blame(error: &serde_json::Error, path: &Path, request: &MessageDescriptor) -> (String, String) {
    let cause: String = error.to_string().chars().take(MOST_QUOTED_CHARS).collect();
    let cause = cause.replace(char::is_control, "\u{fffd}");
    let (mut names, mut kind) = (Vec::new(), Some(request.clone()));
    for segment in path.iter().filter(|_| error.is_data()) {
        let (Segment::Map { key }, Some(message)) = (segment, &kind) else { break };
        let field = message.get_field_by_json_name(key).or_else(|| message.get_field_by_name(key));
        let Some(field) = field else { break };
        names.push(field.name().to_owned());
        kind = field.kind().as_message().filter(|_| !field.is_map()).cloned();
    }
    let advice = kind.map_or_else(String::new, |kind| {
        let fields: Vec<_> = kind.fields().map(|field| field.json_name().to_owned()).collect();
        let fields = if fields.is_empty() { "none".into() } else { fields.join(", ") };
        format!("; send a JSON object, whose fields may be: {fields}")
    });
    let blamed = if names.is_empty() { "request".into() } else { names.join(".") };
    (blamed, cause + &advice)
}
