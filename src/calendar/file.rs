//! The calendar as users keep it: JSON Lines, a header and then one line a day.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use time::Date;
use time::format_description::well_known::Iso8601;

use super::error::CalendarError;
use super::settings::Settings;
use crate::proto::Rules;

const NEWEST_VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub(super) version: u64,
    /// Pins. The second is empty if any word may be an end.
    pub(super) dictionary: String,
    pub(super) ends_dictionary: String,
    pub(super) settings: Settings,
    /// The pairs of days that were replaced, which do not come again.
    #[serde(default)]
    pub(super) retired: Vec<[String; 2]>,
    /// Whatever else its owner has put there.
    #[serde(flatten)]
    pub(super) other: Map<String, Value>,
}

impl Header {
    /// The rules that every day is played under.
    pub(super) fn rules(&self) -> Option<Rules> {
        Some(Rules { avoid: self.settings.avoid.iter().cloned().collect(), ..Rules::default() })
    }
}

/// One day's puzzle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredPuzzle {
    /// The word that the player starts from.
    pub begin_word: String,
    /// The word to reach.
    pub end_word: String,
    /// Par: the words in a shortest ladder.
    pub length: i32,
    /// How many ladders make par, in decimal.
    pub count: String,
    /// The ladder to show as the answer.
    pub solution: Solution,
    #[serde(flatten)]
    pub(super) other: Map<String, Value>,
}

/// One ladder.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// From the begin word to the end word.
    pub words: Vec<String>,
}

impl StoredPuzzle {
    /// The puzzle as blanks that only its solution fits, if the day has them.
    pub fn rungs(&self) -> Option<Vec<&str>> {
        self.other.get("rungs")?.as_array()?.iter().map(Value::as_str).collect()
    }

    pub(crate) fn ends(&self) -> [&str; 2] {
        [&self.begin_word, &self.end_word]
    }
}

#[derive(Deserialize, Serialize)]
struct DatedPuzzle<P> {
    date: String,
    #[serde(flatten)]
    puzzle: P,
}

#[derive(Clone, Debug)]
pub(super) struct Day {
    pub(super) puzzle: StoredPuzzle,
    /// A day that is kept is written as it was read.
    line: Option<String>,
}

impl From<StoredPuzzle> for Day {
    fn from(puzzle: StoredPuzzle) -> Self {
        Self { puzzle, line: None }
    }
}

pub(super) type Days = BTreeMap<Date, Day>;

/// A date as a calendar writes it: 2027-01-31.
pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    let date = Date::parse(text, &Iso8601::DATE).ok().filter(|date| date.to_string() == text);
    date.ok_or("expected a date such as 2027-01-31")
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
        read.map_err(|cause| fail(format!("line {number}: {cause}")))?;
    }
    Ok((header, days))
}

fn parse<T: for<'a> Deserialize<'a>>(line: &str, what: &str) -> Result<T, String> {
    // Going through a value leaves serde's own "line 1" out of most messages.
    let value: Value = serde_json::from_str(line)
        .map_err(|error| format!("is not JSON from column {} on", error.column()))?;
    T::deserialize(value).map_err(|error| format!("is not {what}: {error}"))
}

fn read_header(line: &str) -> Result<Header, String> {
    const WHAT: &str = "a calendar's header";
    match parse::<Value>(line, WHAT)?["version"].as_u64() {
        Some(version) if !(1..=NEWEST_VERSION).contains(&version) => {
            Err(format!("has format {version}, and this program reads 1 to {NEWEST_VERSION}"))
        }
        _ => parse(line, WHAT),
    }
}

fn read_day(line: &str, days: &mut Days) -> Result<(), String> {
    let DatedPuzzle { date, puzzle } = parse(line, "a day")?;
    let day = Day { puzzle, line: Some(line.into()) };
    match days.insert(parse_date(&date)?, day) {
        Some(_) => Err(format!("{date} comes twice")),
        None => Ok(()),
    }
}

/// Replaces the file whole or not at all.
pub(super) fn write(path: &Path, header: &Header, days: &Days) -> std::io::Result<()> {
    let mut text = serde_json::to_string(header)? + "\n";
    for (date, day) in days {
        match &day.line {
            Some(line) => text += line,
            None => {
                text += &serde_json::to_string(&DatedPuzzle {
                    date: date.to_string(),
                    puzzle: &day.puzzle,
                })?
            }
        }
        text += "\n";
    }
    // A link stays a link, and the file keeps its permissions.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut next = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Ok(old) = path.metadata() {
        next.as_file().set_permissions(old.permissions())?;
    }
    next.write_all(text.as_bytes())?;
    next.as_file().sync_all()?;
    Ok(next.persist(&path).map(drop)?)
}
