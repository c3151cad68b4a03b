//! Protobuf's JSON mapping, driven by the contract's descriptors.
//!
//! JSON is turned into the binary form and back inside the call's job, so it meets the same
//! limits and the same budget.

use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};
use serde_path_to_error::{Deserializer as Tracked, Path, Segment, Track};

use super::error::Error;
use crate::engine::Meter;
use crate::grpc::limits::Limits;

/// More than any request has.
const MOST_FIELDS: usize = 64;
/// serde quotes what it cannot read, however long that is.
const MOST_QUOTED_CHARS: usize = 160;

/// No more values than this can be in `json`: it counts the commas outside strings.
fn most_values(json: &[u8]) -> usize {
    let (mut commas, mut is_quoted, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b',' => commas += usize::from(!is_quoted),
            _ => {}
        }
    }
    commas + 1
}

/// An empty body is an empty message.
pub(crate) fn from_json(
    json: &[u8],
    kind: &MessageDescriptor,
    limits: &Limits,
    meter: &dyn Meter,
) -> Result<Vec<u8>, Error> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii();
    let values = most_values(json);
    let most = |lists: usize| lists * limits.max_words + MOST_FIELDS;
    // Each entry may bring a score.
    let has = |key: &str| json.windows(key.len()).any(|bytes| bytes == key.as_bytes());
    if values > most(2) || values > most(1) && !has("\"wordScores\"") && !has("\"word_scores\"") {
        return Err(Error::too_many_entries(limits.max_words));
    }
    meter.spend(4 * json.len() + 64 * values)?;
    meter.peak(2 * json.len() + 160 * values)?;
    let mut reader =
        serde_json::Deserializer::from_slice(if json.is_empty() { b"{}" } else { json });
    let mut track = Track::new();
    let message = DynamicMessage::deserialize(kind.clone(), Tracked::new(&mut reader, &mut track));
    let message = message
        .and_then(|message| reader.end().map(|()| message))
        .map_err(|error| unreadable(&error, &track.path(), kind))?;
    meter.hold(json.len())?;
    Ok(message.encode_to_vec())
}

/// Blames the field at the end of `path` for a wrong value, and else the message around it.
fn unreadable(error: &serde_json::Error, path: &Path, request: &MessageDescriptor) -> Error {
    let cause: String = error.to_string().chars().take(MOST_QUOTED_CHARS).collect();
    let cause = cause.replace(char::is_control, "\u{fffd}");
    let (mut names, mut kind) = (Vec::new(), Some(request.clone()));
    for segment in path.iter().filter(|_| error.is_data()) {
        let (Segment::Map { key }, Some(message)) = (segment, &kind) else { break };
        let field = message.get_field_by_json_name(key).or_else(|| message.get_field_by_name(key));
        let Some(field) = field else { break };
        names.push(field.name().to_owned());
        kind = field.kind().as_message().cloned();
    }
    let advice = kind.map_or_else(String::new, |kind| {
        let fields: Vec<_> = kind.fields().map(|field| field.json_name().to_owned()).collect();
        let fields = if fields.is_empty() { "none".into() } else { fields.join(", ") };
        format!("; send a JSON object, whose fields may be: {fields}")
    });
    let blamed = if names.is_empty() { "request".into() } else { names.join(".") };
    Error::malformed(&blamed, cause + &advice)
}

pub(crate) fn to_json(
    message: &[u8],
    kind: &MessageDescriptor,
    out: &mut Vec<u8>,
    meter: &dyn Meter,
) -> Result<(), Error> {
    meter.spend(32 * message.len())?;
    meter.peak(48 * message.len())?;
    let message = DynamicMessage::decode(kind.clone(), message).expect("the server encoded it");
    serde_json::to_writer(out, &message).expect("a vector grows");
    Ok(())
}
