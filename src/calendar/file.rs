//! The calendar as users keep it: JSON Lines, a header and then one line a day.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::day::{Day, Days, OtherKeys, StoredPuzzle, parse_date};
use super::error::CalendarError;
use super::settings::Settings;

pub(super) const NEWEST_VERSION: u64 = 2;
const HEADER_KEYS: [&str; 5] = ["version", "dictionary", "endsDictionary", "settings", "retired"];
const DAY_KEYS: [&str; 6] = ["date", "beginWord", "endWord", "length", "count", "solution"];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub(super) version: u64,
    /// Pins. The second is empty if any word may be an end.
    pub(super) dictionary: String,
    pub(super) ends_dictionary: String,
    pub(super) settings: Settings,
    /// The pairs of days that were replaced or set, which do not come again.
    #[serde(default)]
    pub(super) retired: Vec<[String; 2]>,
    /// Whatever else its owner has put there.
    #[serde(flatten, skip_deserializing)]
    pub(super) other: OtherKeys,
}

#[derive(Deserialize, Serialize)]
struct DatedPuzzle<P> {
    date: String,
    #[serde(flatten)]
    puzzle: P,
}

/// No header and no days if there is no file yet, or an empty one.
pub(super) fn read(path: &Path) -> Result<(Option<Header>, Days), CalendarError> {
    let fail = |cause: String| {
        CalendarError::Invalid(format!("{}: {cause}; it is left as it was", path.display()))
    };
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| fail(format!("cannot be read: {error}")))?,
    };
    from_bytes(&bytes).map_err(fail)
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<(Option<Header>, Days), String> {
    let (mut header, mut days) = (None, Days::new());
    for (line, number) in bytes.split(|&byte| byte == b'\n').zip(1..) {
        let read =
            str::from_utf8(line).map_err(|_| "is not UTF-8".to_owned()).and_then(|line| match line
                .trim_start_matches('\u{feff}')
                .trim()
            {
                "" => Ok(()),
                line if header.is_none() => read_header(line).map(|read| header = Some(read)),
                line => read_day(line, &mut days),
            });
        read.map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Ok((header, days))
}

/// What the `known` keys of a line make, and its other keys.
fn parse<T: DeserializeOwned>(
    line: &str,
    what: &str,
    known: &[&str],
) -> Result<(T, OtherKeys), String> {
    serde_json::from_str::<&RawValue>(line)
        .map_err(|error| format!("is not JSON from column {} on", error.column()))?;
    let mut other =
        OtherKeys(serde_json::from_str(line).map_err(|_| format!("is not {what}: expected {{"))?);
    // Going through a value leaves serde's own "line 1" out of most messages.
    let values = known.iter().filter_map(|&key| Some((key, other.0.remove(key)?)));
    let value = values.map(|(key, raw)| Ok((key, serde_json::from_str::<Value>(raw.get())?)));
    let parsed = value.collect::<Result<Value, _>>().and_then(T::deserialize);
    Ok((parsed.map_err(|error| format!("is not {what}: {error}"))?, other))
}

fn read_header(line: &str) -> Result<Header, String> {
    const WHAT: &str = "a calendar's header";
    match parse::<Value>(line, WHAT, &["version"])?.0["version"].as_u64() {
        Some(version) if !(1..=NEWEST_VERSION).contains(&version) => {
            Err(format!("has format {version}, and this program reads 1 to {NEWEST_VERSION}"))
        }
        _ => parse(line, WHAT, &HEADER_KEYS).map(|(header, other)| Header { other, ..header }),
    }
}

fn read_day(line: &str, days: &mut Days) -> Result<(), String> {
    let (DatedPuzzle { date, puzzle }, other) = parse(line, "a day", &DAY_KEYS)?;
    let day = Day { puzzle: StoredPuzzle { other, ..puzzle }, line: Some(line.into()) };
    match days.insert(parse_date(&date)?, day) {
        Some(_) => Err(format!("{date} comes twice")),
        None => Ok(()),
    }
}

pub(super) fn text(header: &Header, days: &Days) -> serde_json::Result<String> {
    let mut text = serde_json::to_string(header)? + "\n";
    for (date, Day { puzzle, line }) in days {
        match line {
            Some(line) => text += line,
            None => {
                text += &serde_json::to_string(&DatedPuzzle { date: date.to_string(), puzzle })?
            }
        }
        text += "\n";
    }
    Ok(text)
}
