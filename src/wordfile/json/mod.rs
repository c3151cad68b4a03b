//! Reads JSON, JSON Lines, or a list in source code, as words or as the rows of a table.
//!
//! A list, also inside an object, and JSON Lines are read a value at a time. Any other object is
//! held as text, never as a tree.

mod code;
mod object;
mod raw;
mod values;

pub(super) use code::find;
use foldhash::HashMap;
pub(super) use raw::parse;
use raw::{MAX_DEPTH, Member, Members, cell, cells, fault, is_deep, is_nested, items, with_lines};
pub(super) use values::Values;

use super::collector::Collector;
use super::error::{FileError, Result, listed};
use super::names::is_known;
use super::options::Options;
use super::rows::Row;
use super::text::Text;
use super::{WordFile, table};
use crate::engine::excerpt;

/// The value begins at byte `start`.
pub(super) fn read(text: Text, start: usize, words: Collector) -> Result<WordFile> {
    let (mut values, within) = (Values::new(text, start), words.options.within.as_deref());
    if values.enter_long_list(words.options) {
        return read_items(values, words);
    }
    let top: Vec<_> = values.by_ref().take(2).collect::<Result<_>>()?;
    let &[(line, ref json)] = &top[..usize::from(!values.is_list) * top.len()] else {
        let is_whole = within.is_none().then_some(top.into_iter().map(Ok).chain(values));
        let cause = "is not one JSON object; leave out `within`";
        return read_items(is_whole.ok_or(FileError::new(cause))?, words);
    };
    drop(values);
    // Its text is copied, and each item of a list or an object takes a place in a vector.
    words.meter().hold(3 * json.len() + 96 * json.matches(',').count())?;
    let (line, json) =
        with_lines(json, line, [part(json, line, within)?]).next().expect("one part");
    if !json.starts_with('[') {
        return object::read(json, line, words);
    }
    let items = with_lines(json, line, items(json, line)?);
    read_items(items.map(|(line, item)| Ok((line, item.into()))), words)
}

/// The value that `path` leads to, less any objects that only wrap it. A key may have dots.
fn part<'a>(mut json: &'a str, line: usize, mut path: Option<&str>) -> Result<&'a str> {
    for _ in 0..MAX_DEPTH {
        if path.is_none() && !json.starts_with('{') {
            return Ok(json);
        }
        let (Members(members), dotted) = (parse(json, line)?, format!("{}.", path.unwrap_or("")));
        let leads = |(key, _): &&Member| path.is_some() && dotted.starts_with(&format!("{key}."));
        match (members.iter().filter(leads).max_by_key(|(key, _)| key.len()), &members[..], path) {
            (Some((key, value)), _, Some(keys)) => {
                (json, path) = (value, keys[key.len()..].strip_prefix('.'));
            }
            (_, [(key, only)], _) if is_deep(only) && (only.contains('[') || is_known(key)) => {
                json = only
            }
            (_, _, None) => return Ok(json),
            (_, _, Some(path)) => {
                let (path, keys) = (excerpt(path), listed(members.iter().map(|(key, _)| key)));
                return Err(FileError::new(format!("has no key {path}; there are {keys}")));
            }
        }
    }
    Err(fault(line, "it is nested too deep"))
}

/// Strings are words. Objects and lists are rows.
fn read_items(
    items: impl Iterator<Item = Result<(usize, String)>>,
    mut words: Collector,
) -> Result<WordFile> {
    let (options, mut items, mut keys) = (words.options, items.peekable(), HashMap::default());
    if matches!(items.peek(), Some(Ok((_, json))) if is_nested(json)) {
        let rows = items.map(|item| row(item?, &mut keys, options));
        return table::read(rows, false, options, words);
    } else if options.columns().next().is_some() && items.peek().is_some() {
        return Err(FileError::new("is a list, and only objects have keys; leave out the columns"));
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

/// `keys` has the column of each key so far.
fn row(item: (usize, String), keys: &mut HashMap<String, usize>, stated: &Options) -> Result<Row> {
    let ((line, json), mut new_keys, mut values) = (item, Vec::new(), Vec::new());
    if json.starts_with('[') && keys.is_empty() {
        return Ok(Row { line, cells: cells(items(&json, line)?, line)?, ..Row::default() });
    }
    let Members(mut members) = parse(&json, line)?;
    // The scores may first appear far down, so a key that is stated is given a column now.
    let is_absent = |name: &&str| !members.iter().any(|(key, _)| key.eq_ignore_ascii_case(name));
    let late = stated.names().find(|&name| keys.is_empty() && Some(name) == stated.scores());
    members.extend(late.filter(is_absent).map(|name| (name.into(), "null")));
    for (key, value) in members {
        let next = keys.len();
        new_keys.extend((!keys.contains_key(&key)).then(|| key.clone()));
        let column = *keys.entry(key).or_insert(next);
        values.resize(values.len().max(column + 1), "null");
        values[column] = value;
    }
    Ok(Row { line, cells: cells(values.into_iter(), line)?, new_keys, ..Row::default() })
}
