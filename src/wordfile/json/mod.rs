//! Reads JSON, JSON Lines, or a list in source code, as words or as the rows of a table.
//!
//! A list and JSON Lines are read a value at a time. One object is held as text, never as a tree.

mod values;

use std::fmt;

use foldhash::HashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
pub(super) use values::{Values, find};

use super::collector::Collector;
use super::error::FileError;
use super::line::{are_same, trim};
use super::names::{Name, is_all_names};
use super::number::{Cell, is_number, is_text};
use super::options::{NO_SCORES, Options};
use super::rows::Row;
use super::text::{Text, line_feeds, visible};
use super::way_out::listed;
use super::{WordFile, table};
use crate::engine::{StringList, excerpt};

const SHAPES: &str = r#"use ["bat","bet"] or {"bat":1,"bet":2}, or save a table as CSV"#;

fn fault(line: usize, cause: &str) -> FileError {
    FileError::at(line, format!("starts as JSON, but {cause}; {SHAPES}"))
}

/// `json` starts at `line`.
pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str, line: usize) -> Result<T, FileError> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split([':', '"']).next().and_then(|cause| cause.split(" at line").next());
        fault(
            line + error.line().saturating_sub(1),
            &format!("has a fault: {}", cause.unwrap_or("")),
        )
    })
}

/// An object's keys and the JSON of their values, in order, and with any repeats.
struct Members<'a>(Vec<(String, &'a str)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((trim(&visible(&key)).into(), value.get()));
        }
        Ok(self)
    }
}

fn items(json: &str, line: usize) -> Result<impl Iterator<Item = &str>, FileError> {
    Ok(parse::<Vec<&RawValue>>(json, line)?.into_iter().map(RawValue::get))
}

/// A value as a table would have it. `null`, a list and an object are empty.
fn cell(json: &str, line: usize) -> Result<String, FileError> {
    match json.as_bytes()[0] {
        b'"' => Ok(trim(&visible(&parse::<String>(json, line)?)).into()),
        b'n' | b'[' | b'{' => Ok(String::new()),
        _ => Ok(json.into()),
    }
}

fn cells<'a>(values: impl Iterator<Item = &'a str>, line: usize) -> Result<StringList, FileError> {
    values.map(|json| cell(json, line)).collect()
}

/// The value begins at byte `start`.
pub(super) fn read(text: Text, start: usize, words: Collector) -> Result<WordFile, FileError> {
    let mut values = Values::new(text, start);
    let top: Vec<_> = values.by_ref().take(2).collect::<Result<_, _>>()?;
    match (&top[..], &words.options.within) {
        ([(line, json)], within) if !values.is_list => {
            // It is held twice, and each item of a list or an object takes a place in a vector.
            words.meter().hold(3 * json.len() + 96 * json.matches(',').count())?;
            let (part, line) = part(json, *line, within.as_deref())?;
            read_value(part, line, words)
        }
        (_, Some(_)) => {
            Err(FileError::new("is not one JSON object, which `within` needs; leave that out"))
        }
        _ => read_items(top.into_iter().map(Ok).chain(values), words),
    }
}

/// The value that `path` leads to, and its line. A key may have dots of its own.
fn part<'a>(json: &'a str, line: usize, path: Option<&str>) -> Result<(&'a str, usize), FileError> {
    let Some(path) = path else { return Ok((json, line)) };
    let members = if json.starts_with('{') { parse::<Members>(json, line)?.0 } else { Vec::new() };
    let leads =
        |key: &str| path.strip_prefix(key).is_some_and(|r| r.is_empty() || r.starts_with('.'));
    let Some((key, value)) = members.iter().filter(|(key, _)| leads(key)).max_by_key(|m| m.0.len())
    else {
        let keys = listed(members.iter().map(|(key, _)| key));
        return Err(FileError::at(line, format!("has no key {}; there are {keys}", excerpt(path))));
    };
    let above = line_feeds(&json[..value.as_ptr().addr() - json.as_ptr().addr()]);
    part(value, line + above, path[key.len()..].strip_prefix('.'))
}

/// Strings are words. Objects and lists are rows.
fn read_items(
    items: impl Iterator<Item = Result<(usize, String), FileError>>,
    mut words: Collector,
) -> Result<WordFile, FileError> {
    let (options, mut items) = (words.options, items.peekable());
    if items
        .peek()
        .is_some_and(|first| first.as_ref().is_ok_and(|(_, json)| json.starts_with(['[', '{'])))
    {
        let mut keys = Keys::default();
        let rows = items.map(|item| item.and_then(|(line, json)| keys.row(&json, line, options)));
        return table::read(rows, None, options, words);
    } else if let Some(key) = options.columns().next().filter(|_| items.peek().is_some()) {
        let way_out = "only objects have keys, so leave that out";
        return Err(FileError::new(format!("has no key {}; {way_out}", excerpt(key))));
    }
    for item in items {
        let (line, json) = item?;
        if !json.starts_with('"') {
            return Err(fault(line, &format!("{} is not a string", excerpt(&json))));
        }
        words.add(&cell(&json, line)?, line)?;
    }
    words.finish(Default::default())
}

/// The column of each key so far.
#[derive(Default)]
struct Keys(HashMap<String, usize>);

impl Keys {
    fn row(&mut self, json: &str, line: usize, options: &Options) -> Result<Row, FileError> {
        let mut row = Row { line, ..Row::default() };
        if json.starts_with('[') && self.0.is_empty() {
            return Ok(Row { cells: cells(items(json, line)?, line)?, ..row });
        }
        let mut members = parse::<Members>(json, line)?.0;
        // A key that is stated may first appear far down, so it is given a column now.
        for name in options.names().filter(|_| self.0.is_empty()) {
            if !members.iter().any(|(key, _)| key.eq_ignore_ascii_case(name)) {
                members.push((name.into(), "null"));
            }
        }
        let mut values = Vec::new();
        for (key, value) in members {
            let next = self.0.len();
            let column = *self.0.entry(key).or_insert_with_key(|key| {
                row.new_keys.push(key.clone());
                next
            });
            values.resize(values.len().max(column + 1), "null");
            values[column] = value;
        }
        Ok(Row { cells: cells(values.into_iter(), line)?, ..row })
    }
}

/// Reads a value that is all in memory.
fn read_value(json: &str, line: usize, words: Collector) -> Result<WordFile, FileError> {
    if json.starts_with('[') {
        let lines = items(json, line)?.scan((line, 0), |(line, done), item| {
            let start = item.as_ptr().addr() - json.as_ptr().addr();
            *line += line_feeds(&json[std::mem::replace(done, start)..start]);
            Some(Ok((*line, item.into())))
        });
        return read_items(lines, words);
    }
    let (Members(members), mut options) = (parse(json, line)?, words.options.clone());
    let keys: StringList = members.iter().map(|(key, _)| key).collect();
    let values = cells(members.iter().map(|&(_, value)| value), line)?;
    let (names, columns) = if is_record(&keys, &values, &options) {
        return read_items([Ok((line, json.to_owned()))].into_iter(), words);
    } else if members.iter().any(|(_, value)| value.starts_with(['[', '{'])) {
        lists(&members, line, &options)?.into_iter().unzip()
    } else {
        state_columns(&keys, &values, &mut options);
        (vec!["key".into(), "value".into()], vec![keys, values])
    };
    let mut names = Some(names);
    let rows = (0..columns.iter().map(StringList::len).max().unwrap_or(0)).map(|at| {
        let cells = columns.iter().map(|list| if at < list.len() { list.get(at) } else { "" });
        let new_keys = names.take().unwrap_or_default();
        Ok(Row { line, cells: cells.collect(), new_keys, ..Row::default() })
    });
    table::read(rows, None, &options, words)
}

/// True for one word and facts about it, as a line of JSON Lines has.
fn is_record(keys: &StringList, values: &StringList, options: &Options) -> bool {
    let members = || keys.iter().zip(values.iter());
    let is_stated = |key| key != "key" && options.word_columns.iter().any(|stated| stated == key);
    let has_word = members()
        .any(|(key, value)| Name::of(key).is_words() && is_text(value) && !value.contains(' '));
    let has_score = || members().any(|(key, value)| Name::of(key).is_scores() && is_number(value));
    members().any(|(key, value)| is_stated(key) && !value.is_empty())
        || has_word && (has_score() || is_all_names(&keys.iter().collect::<Vec<_>>()))
}

/// Settles the columns of an object such as `{"cat": 1}`.
fn state_columns(keys: &StringList, values: &StringList, options: &mut Options) {
    let texts = values.iter().filter(|value| is_text(value)).count();
    // pandas writes a column as {"0": "bat", "1": "bet"}.
    let is_numbered = texts > 0 && keys.iter().zip(0..).all(|(key, n)| key.parse() == Ok(n));
    if options.word_columns.is_empty() {
        options.word_columns.push(if is_numbered { "value" } else { "key" }.into());
    }
    // One number for all, as in {"bat": 1, "bet": 1}, only makes a set of the keys.
    let has_scores = values.iter().filter(|value| is_number(value)).count() > texts
        && !are_same(values.iter().map(|value| Cell::parse(value).values()));
    options.score_column.get_or_insert(if has_scores { "value" } else { NO_SCORES }.into());
}

/// An object's lists as columns: those that are stated or hold the words, and those as long.
fn lists(
    members: &[(String, &str)],
    line: usize,
    options: &Options,
) -> Result<Vec<(String, StringList)>, FileError> {
    let (mut lists, mut words, mut deeper) = (Vec::new(), Vec::new(), Vec::new());
    for (key, json) in members.iter().filter(|(_, json)| json.starts_with(['[', '{'])) {
        let inner = json[1..].trim_start();
        if json.starts_with('{') || inner.starts_with(['[', '{']) {
            let path = options.within.iter().chain([key]).cloned().collect::<Vec<_>>().join(".");
            deeper.extend((json.contains('[') || members.len() == 1).then_some(path));
            continue;
        }
        let list = cells(items(json, line)?, line)?;
        let is_words = inner.starts_with('"') && options.scores() != Some(key);
        if options.word_columns.contains(key) || options.word_columns.is_empty() && is_words {
            words.push((key.clone(), list.len()));
        }
        lists.push((key.clone(), list));
    }
    let is_named = |key: &str| Name::of(key).is_words() || key.to_lowercase().starts_with("word");
    let is_sure = words.iter().any(|(key, _)| is_named(key) || !options.word_columns.is_empty());
    if !deeper.is_empty() && !is_sure {
        let paths = words.iter().map(|(key, _)| {
            options.within.iter().chain([key]).cloned().collect::<Vec<_>>().join(".")
        });
        let cause = "the JSON object has its words in a value inside it";
        return Err(options.origin.ambiguous(
            line,
            cause,
            "within",
            deeper.into_iter().chain(paths),
        ));
    } else if lists.is_empty() {
        return Err(fault(line, "has no list of words"));
    }
    let size = words.first().map_or(0, |&(_, size)| size);
    let are_as_long = words.iter().all(|&(_, other)| other == size);
    let has_scores = lists.iter().any(|(_, list)| list.len() == size && list.iter().any(is_number));
    if options.word_columns.is_empty() && words.len() > 1 && !(are_as_long && has_scores) {
        let all: Vec<String> = words.into_iter().map(|(key, _)| key).collect();
        let cause = format!("the JSON object has the lists {}", listed(&all));
        let choices = [all.clone()].into_iter().chain(all.into_iter().map(|one| vec![one]));
        return Err(options.origin.ambiguous_lists(
            Some(line),
            cause,
            "word-column",
            choices.collect(),
        ));
    }
    let is_column = |list: &StringList| {
        words.is_empty() && !options.word_columns.is_empty() || are_as_long && list.len() == size
    };
    if lists.iter().any(|(key, list)| options.scores() == Some(key) && !is_column(list)) {
        let cause = "the lists of words and of scores differ in length; even them out";
        return Err(FileError::at(line, cause));
    }
    lists.retain(|(key, list)| is_column(list) || options.columns().any(|name| name == key));
    Ok(lists)
}
