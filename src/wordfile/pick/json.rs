//! Picks the parts of a JSON value that hold the words and the scores.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::line_at;
use crate::wordfile::literal::{self, SHAPES};
use crate::wordfile::notes::{Ambiguity, Notes};
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::readers::{Json, Shape};

const LIST_NAMES: [&str; 3] = ["wordList", "word_list", "words"];
/// The two columns of an object such as `{"cat": 1}`.
const KEY: &str = "key";
const VALUE: &str = "value";

pub(super) fn json<'a>(text: &'a str, notes: &mut Notes<'a>) -> Result<Json<'a>, FileError> {
    let value = literal::parse(text)?;
    let (line, options) = (line_at(text, value.start()), notes.options);
    let is_nested = |value: &Value| matches!(value, Value::Array(_) | Value::Object(_));
    let shape = match value {
        Value::Array(list) => of_list(list.elements, options).map(|shape| (shape, None)),
        _ if !options.conditions.is_empty() => {
            Err("is not a list of objects, which `where` needs; leave that out".into())
        }
        Value::Object(object) if object.properties.iter().any(|m| is_nested(&m.value)) => {
            of_lists(object, line, options)
        }
        Value::Object(object) => of_keys(object, line, options),
        _ => Err(format!("is not a JSON list or object; {SHAPES}")),
    };
    let (shape, ambiguity) = shape.map_err(|cause| FileError::at(line, cause))?;
    notes.ambiguous(ambiguity)?;
    Ok(Json { text, shape })
}

fn of_list<'a>(list: Vec<Value<'a>>, options: &'a Options) -> Result<Shape<'a>, String> {
    let has = |key: &str| {
        list.iter().any(|entry| entry.as_object().is_some_and(|o| o.get(key).is_some()))
    };
    if let Some(key) = options.columns().find(|key| !has(key)) {
        return Err(format!(
            "no entry of the JSON list has the key {}; check its spelling",
            excerpt(key)
        ));
    }
    Ok(match options.word_columns.is_empty() {
        true => Shape::Lists { words: vec![list], scores: None },
        false => Shape::Records(list, options),
    })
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
    options: &Options,
) -> Result<(Shape<'a>, Option<Ambiguity>), String> {
    let mut lists: Vec<(String, Vec<Value>)> = Vec::new();
    for member in object.properties {
        if let Value::Array(list) = member.value {
            lists.push((member.name.into_string(), list.elements));
        }
    }
    let usual = LIST_NAMES.into_iter().find(|name| lists.iter().any(|list| list.0 == *name));
    let mut keys: Vec<&str> = options.word_columns.iter().map(String::as_str).collect();
    if keys.is_empty() {
        keys.push(usual.ok_or(format!("the JSON object holds lists or objects; {SHAPES}"))?);
    }
    let mut take = |key: &str| match lists.iter().rposition(|list| list.0 == key) {
        Some(at) => Ok(lists.remove(at).1),
        None => Err(format!("the JSON object has no list {}; check its spelling", excerpt(key))),
    };
    let words = keys.iter().map(|key| take(key)).collect::<Result<Vec<_>, _>>()?;
    let scores = options.scores().map(take).transpose()?;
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
