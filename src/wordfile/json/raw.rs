//! Takes apart a JSON value that is held as text, one level at a time.

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::engine::{StringList, excerpt};
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::line::trim;
use crate::wordfile::options::Options;
use crate::wordfile::text::{line_feeds, visible};

/// How many objects may be around the words.
pub(super) const MAX_DEPTH: usize = 16;

pub(super) fn fault(line: usize, cause: &str) -> FileError {
    let shapes = r#"use ["bat","bet"] or {"bat":1,"bet":2}, or save a table as CSV"#;
    FileError::at(line, format!("starts as JSON, but {cause}; {shapes}"))
}

/// Refuses an object, since its words could be in the value at any of `paths`.
pub(super) fn words_inside(line: usize, options: &Options, paths: Vec<String>) -> FileError {
    let doubt = FileError::at(line, "the JSON object has its words in a value inside it");
    doubt.offer(options.origin, "within", paths.into_iter().map(|path| vec![path]).collect())
}

/// `json` starts at `line`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str, line: usize) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let cause = if error.is_data() { "is not an object" } else { "is malformed" };
        let at = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        fault(line + error.line().saturating_sub(1), &format!("{} {cause}", excerpt(at)))
    })
}

/// An object's keys and the JSON of their values, in order, and with any repeats.
pub(super) struct Members<'a>(pub(super) Vec<(String, &'a str)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

pub(super) type Member<'a> = (String, &'a str);

pub(super) fn items(json: &str, line: usize) -> Result<impl Iterator<Item = &str>> {
    Ok(parse::<Vec<&RawValue>>(json, line)?.into_iter().map(RawValue::get))
}

/// Each of `parts`, which lie in that order in `json`, with its line. `json` starts at `line`.
pub(super) fn with_lines<'a>(
    json: &'a str,
    mut line: usize,
    parts: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (usize, &'a str)> {
    let mut counted = 0;
    parts.into_iter().map(move |part| {
        let start = part.as_ptr().addr() - json.as_ptr().addr();
        line += line_feeds(&json[std::mem::replace(&mut counted, start)..start]);
        (line, part)
    })
}

pub(super) fn is_nested(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

/// True for an object, and for a list of objects or lists.
pub(super) fn is_deep(json: &str) -> bool {
    json.starts_with('{') || json.starts_with('[') && is_nested(json[1..].trim_start())
}

/// A value as a table would have it. `null`, a list and an object are empty.
pub(super) fn cell(json: &str, line: usize) -> Result<String> {
    match json.as_bytes()[0] {
        b'"' => Ok(trim(&visible(&parse::<String>(json, line)?)).into()),
        b'n' | b'[' | b'{' => Ok(String::new()),
        _ => Ok(json.into()),
    }
}

pub(super) fn cells<'a>(values: impl Iterator<Item = &'a str>, line: usize) -> Result<StringList> {
    values.map(|json| cell(json, line)).collect()
}
