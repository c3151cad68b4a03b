//! Picks the parts of a JSON value that hold the words and the scores.

use std::collections::HashMap;

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;

use super::columns::listed;
use super::names::{names_ids, names_scores, names_words};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::line_at;
use crate::wordfile::literal::{self, SHAPES};
use crate::wordfile::notes::{Ambiguity, Notes};
use crate::wordfile::number::Cell;
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::readers::{Json, Shape};

const LIST_NAMES: [&str; 3] = ["wordList", "word_list", "words"];
/// The two columns of an object such as `{"cat": 1}`.
const KEY: &str = "key";
const VALUE: &str = "value";

pub(super) fn json<'a>(text: &'a str, notes: &mut Notes<'a>) -> Result<Json<'a>, FileError> {
    let (mut value, options) = (literal::parse(text)?, notes.options);
    if let Some(path) = &options.within {
        value = within(value, path)?;
    }
    let line = line_at(text, value.start());
    let is_record = |object: &Object| {
        let names_a_word = |key: &String| key != KEY && object.get_string(key).is_some();
        let has = |is_name: fn(&str) -> bool, is_value: fn(&Value) -> bool| {
            object.properties.iter().any(|m| is_name(m.name.as_str()) && is_value(&m.value))
        };
        options.word_columns.first().is_some_and(names_a_word)
            || has(names_words, |value| value.as_string_lit().is_some())
                && has(names_scores, |value| value.as_number_lit().is_some())
    };
    let is_nested = |value: &Value| matches!(value, Value::Array(_) | Value::Object(_));
    let shape = match value {
        Value::Array(list) => of_list(list.elements, notes).map(|shape| (shape, None)),
        // JSON Lines of one line.
        Value::Object(ref object) if is_record(object) => {
            of_list(vec![value], notes).map(|shape| (shape, None))
        }
        _ if !options.conditions.is_empty() => {
            Err("is not a list of objects, which `where` needs; leave that out".into())
        }
        Value::Object(object) if object.properties.iter().any(|m| is_nested(&m.value)) => {
            of_lists(object, line, notes)
        }
        Value::Object(object) => of_keys(object, line, options),
        _ => Err(format!("is not a JSON list or object; {SHAPES}")),
    };
    let (shape, ambiguity) = shape.map_err(|cause| FileError::at(line, cause))?;
    notes.ambiguous(ambiguity)?;
    Ok(Json { text, shape })
}

/// A key may have dots of its own.
fn within<'a>(value: Value<'a>, path: &str) -> Result<Value<'a>, FileError> {
    let mut members =
        if let Value::Object(object) = value { object.properties } else { Vec::new() };
    let rest_after = |key: &str| match path.strip_prefix(key)? {
        "" => Some(None),
        rest => rest.strip_prefix('.').map(Some),
    };
    let keys: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
    let found =
        keys.iter().enumerate().filter_map(|(at, key)| Some((key.len(), at, rest_after(key)?)));
    match found.max() {
        Some((_, at, None)) => Ok(members.swap_remove(at).value),
        Some((_, at, Some(rest))) => within(members.swap_remove(at).value, rest),
        None if keys.is_empty() => {
            Err(FileError::new(format!("has no object that {} could be in", excerpt(path))))
        }
        None => Err(FileError::new(format!(
            "has no key {}; there are {}",
            excerpt(path),
            listed(&keys)
        ))),
    }
}

/// The keys that lead to the longest list, and its length.
fn longest_list(object: &Object) -> Option<(usize, String)> {
    let of = |member: &ObjectProp| match &member.value {
        Value::Array(list) => Some((list.elements.len(), member.name.as_str().to_owned())),
        Value::Object(inner) => longest_list(inner)
            .map(|(size, path)| (size, format!("{}.{path}", member.name.as_str()))),
        _ => None,
    };
    object.properties.iter().rev().filter_map(of).max_by_key(|list| list.0)
}

/// A key, and its values in a list of objects or its list in an object.
type Column<'v, 'a> = (&'v str, Vec<&'v Value<'a>>);

fn holds_scores((_, values): &Column) -> bool {
    let cell = |value: &Value| match value {
        Value::NumberLit(number) => Cell::parse(number.value),
        Value::StringLit(text) => Cell::parse(text.value.trim()),
        Value::NullKeyword(_) => Cell::Missing,
        _ => Cell::Text,
    };
    values.iter().any(|value| cell(value).is_number())
        && values.iter().all(|value| cell(value) != Cell::Text)
}

/// Which options would read these columns.
fn advice(columns: &[Column], options: &Options) -> Option<String> {
    let is_text =
        |column: &&Column| column.1.first().is_some_and(|value| value.as_string_lit().is_some());
    let texts = columns.iter().filter(is_text).map(|column| column.0);
    let word = texts.min_by_key(|name| (!names_words(name), names_ids(name)))?;
    let numbers = columns.iter().filter(|column| column.0 != word && holds_scores(column));
    let score = numbers
        .map(|column| column.0)
        .filter(|name| !names_ids(name))
        .min_by_key(|name| !names_scores(name));
    let stated = [Some(("word-column", word)), score.map(|name| ("score-column", name))];
    let (names, stated): (Vec<_>, Vec<_>) =
        (columns.iter().map(|c| c.0).collect(), stated.into_iter().flatten().collect());
    Some(format!("{}; {}, or those that are meant", listed(&names), options.hint_all(&stated)))
}

/// As in a table: the stated column, or else the only one with a usual name. Others are warned of.
fn score_key(columns: &[Column], notes: &mut Notes) -> Option<String> {
    let options = notes.options;
    if options.score_column.is_some() || options.word_columns.is_empty() {
        return options.scores().map(Into::into);
    }
    let is_free = |name: &str| !names_ids(name) && !options.columns().any(|stated| stated == name);
    let numbers = columns.iter().filter(|column| is_free(column.0) && holds_scores(column));
    let (usual, others): (Vec<_>, Vec<_>) =
        numbers.map(|column| column.0).partition(|name| names_scores(name));
    if let [only] = usual[..] {
        return Some(only.into());
    }
    notes.warn(usual.iter().chain(&others).next().map(|name| {
        let hint = options.hint("score-column", &[name]);
        format!("the numbers of {} are left out; for scores, {hint}", excerpt(name))
    }));
    None
}

fn of_list<'a>(list: Vec<Value<'a>>, notes: &mut Notes<'a>) -> Result<Shape<'a>, String> {
    let (options, mut columns, mut places) = (notes.options, Vec::<Column>::new(), HashMap::new());
    for member in list.iter().filter_map(Value::as_object).flat_map(|object| &object.properties) {
        let at = *places.entry(member.name.as_str()).or_insert(columns.len());
        if at == columns.len() {
            columns.push((member.name.as_str(), Vec::new()));
        }
        columns[at].1.push(&member.value);
    }
    if let Some(key) = options.columns().find(|key| !places.contains_key(key)) {
        let names: Vec<_> = columns.iter().map(|column| column.0).collect();
        let way_out = if names.is_empty() {
            "only objects have keys, so save it as those or as CSV".into()
        } else {
            format!("there are {}", listed(&names))
        };
        return Err(format!("no entry of the JSON list has the key {}; {way_out}", excerpt(key)));
    }
    if !options.word_columns.is_empty() {
        let score = score_key(&columns, notes);
        return Ok(Shape::Records { records: list, score, options });
    }
    match advice(&columns, options).filter(|_| list[0].as_object().is_some()) {
        Some(advice) => Err(format!("has JSON objects with the keys {advice}")),
        None => Ok(Shape::Lists { words: vec![list], scores: None }),
    }
}

fn of_keys<'a>(
    object: Object<'a>,
    line: usize,
    options: &Options,
) -> Result<(Shape<'a>, Option<Ambiguity>), String> {
    let words = options.word_columns.iter().map(String::as_str).find(|&name| name != KEY);
    if let Some(name) = words.or(options.scores().filter(|&name| name != VALUE)) {
        let name = excerpt(name);
        return Err(format!(
            "the JSON object has no list {name}; its columns are {KEY:?}, the words, and {VALUE:?}"
        ));
    }
    if object.get_string("0").is_some() && options.word_columns.is_empty() {
        return Err(format!("the JSON object's keys are row numbers; {SHAPES}"));
    }
    let mut numbers = object.properties.iter().filter_map(|m| Some(m.value.as_number_lit()?.value));
    // One number for all, as in {"bat": 1, "bet": 1}, only makes a set of the keys.
    let do_differ = numbers.next().is_some_and(|first| numbers.any(|number| number != first));
    let ambiguity = (do_differ && options.score_column.is_none()).then(|| {
        let guess = "the JSON object's keys are taken as the words, and its numbers are left out";
        let hint = options.hint("score-column", &[VALUE]);
        Ambiguity::new(
            line,
            guess.into(),
            format!("for scores, {hint}, and for none, {NO_SCORES:?}"),
        )
    });
    Ok((Shape::Keys { object, has_scores: options.scores().is_some() }, ambiguity))
}

fn of_lists<'a>(
    object: Object<'a>,
    line: usize,
    notes: &mut Notes,
) -> Result<(Shape<'a>, Option<Ambiguity>), String> {
    let options = notes.options;
    let go_deeper = longest_list(&object).map(|(_, path)| {
        let path = options.within.as_ref().map_or(path.clone(), |outer| format!("{outer}.{path}"));
        format!("for a list inside it, {}", options.hint("within", &[&path]))
    });
    let mut lists: Vec<(String, Vec<Value>)> = Vec::new();
    for member in object.properties {
        if let Value::Array(list) = member.value {
            lists.push((member.name.into_string(), list.elements));
        }
    }
    let columns: Vec<Column> =
        lists.iter().map(|(name, list)| (&**name, list.iter().collect())).collect();
    let way_out = advice(&columns, options).map(|advice| format!("it has the lists {advice}"));
    let way_out = way_out.or(go_deeper).unwrap_or(SHAPES.into());
    let usual = LIST_NAMES.into_iter().find(|name| lists.iter().any(|list| list.0 == *name));
    let mut keys: Vec<&str> = options.word_columns.iter().map(String::as_str).collect();
    if keys.is_empty() {
        keys.push(usual.ok_or(format!("the JSON object holds lists or objects; {way_out}"))?);
    }
    let first = columns.iter().rfind(|column| column.0 == keys[0]).map(|column| &column.1);
    if first.and_then(|list| list.first()).is_some_and(|entry| entry.as_object().is_some()) {
        let hint = options.hint("within", &[keys[0]]);
        return Err(format!("the list {} holds objects; {hint}", excerpt(keys[0])));
    }
    let as_long = columns.iter().filter(|column| Some(column.1.len()) == first.map(Vec::len));
    let score = score_key(&as_long.cloned().collect::<Vec<_>>(), notes);
    let mut take = |key: &str| match lists.iter().rposition(|list| list.0 == key) {
        Some(at) => Ok(lists.remove(at).1),
        None => Err(format!("the JSON object has no list {}; {way_out}", excerpt(key))),
    };
    let words = keys.iter().map(|key| take(key)).collect::<Result<Vec<_>, _>>()?;
    let scores = score.as_deref().map(take).transpose()?;
    if scores.as_ref().is_some_and(|scores| words.iter().any(|list| list.len() != scores.len())) {
        return Err("the lists of words and of scores differ in length; even them out".into());
    }

    let left = lists.iter().find(|(_, list)| !list.is_empty() && options.word_columns.is_empty());
    let ambiguity = left.map(|(name, list)| {
        let guess = format!(
            "the list {:?} is taken as the words, and {} is left out",
            keys[0],
            excerpt(name)
        );
        let way_out = match list[0] {
            Value::NumberLit(_) => format!("for scores, {}", options.hint("score-column", &[name])),
            _ => format!("for both, {}", options.hint("word-column", &[keys[0], name])),
        };
        Ambiguity::new(line, guess, way_out)
    });
    Ok((Shape::Lists { words, scores }, ambiguity))
}
