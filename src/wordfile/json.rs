//! Word lists in JSON, as saved or as pasted from source code.

use serde_json::Value;

use super::FileError;
use super::collector::{Collector, content_lines, trim};

const SHAPES: &str = r#"use ["bat","bet"] or {"bat":1,"bet":1}, or save a table as CSV"#;

/// Reads `text` if it is meant as JSON, and says whether it is.
pub(super) fn read(text: &str, collector: &mut Collector) -> Result<bool, FileError> {
    let Some((first_line, json)) = find(text) else {
        return Ok(false);
    };
    // Python prints a list with single quotes.
    let parsed = match json.contains('"') {
        true => serde_json::from_str(json),
        false => serde_json::from_str(&json.replace('\'', "\"")),
    };
    let value: Value = parsed.map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        let cause = format!("starts as JSON, but at column {}: {cause}; {SHAPES}", error.column());
        FileError::at(first_line + error.line().saturating_sub(1), cause)
    })?;
    let wrong_shape = |what: &str| FileError::at(first_line, format!("{what}; {SHAPES}"));

    let list = match &value {
        Value::Object(members) if members.get("0").is_some_and(Value::is_string) => {
            return Err(wrong_shape("the JSON object's keys are row numbers"));
        }
        Value::Object(members) if !members.values().any(|v| v.is_array() || v.is_object()) => {
            for key in members.keys() {
                collector.add(trim(key), None, || "a key".into());
            }
            return Ok(true);
        }
        Value::Object(members) => {
            let named = ["wordList", "word_list", "words"].map(|key| members.get(key));
            named.into_iter().flatten().find_map(Value::as_array)
        }
        other => other.as_array(),
    };
    let list = list.ok_or_else(|| wrong_shape("the JSON object holds lists or objects"))?;
    for (entry, number) in list.iter().zip(1..) {
        let not_text = || wrong_shape(&format!("entry {number} of the JSON list is not a string"));
        let entry = entry.as_str().ok_or_else(not_text)?;
        collector.add(trim(entry), None, || format!("entry {number}"));
    }
    Ok(true)
}

/// The JSON in `text` and the line that it starts on, past comments and any `name =`.
fn find(text: &str) -> Option<(usize, &str)> {
    let (number, line) = content_lines(text).next()?;
    let bracket = line.find(['[', '{'])?;
    let before = line[..bracket].trim_end();
    let line_start: usize = (text.split_inclusive('\n').take(number - 1)).map(str::len).sum();
    let rest = &text[line_start..];
    let json = trim(&rest[rest.find(['[', '{'])?..]).trim_end_matches([';', '`', '\n']);
    // "[Animals]" is a title. JSON goes on with a string or another bracket, or is numbers.
    let inner = json[1..].trim_start();
    let is_numbers = inner.starts_with(|c: char| c.is_ascii_digit()) && json.ends_with(']');
    let is_json = inner.starts_with(['"', '\'', '[', '{', ']', '}']) || is_numbers;
    (is_json && (before.is_empty() || before.ends_with('='))).then_some((number, json))
}
