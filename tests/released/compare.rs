//! What may differ from a transcript, and what a listed change excuses.

use serde_json::{Value, json};

use crate::transcript::{line, name};

/// What is wrong with `actual`, if anything.
pub fn fault(case: &Value, change: Option<&Value>, actual: &Value) -> Option<String> {
    let name = name(case);
    if change.is_some() && agrees(&case["expect"], actual) {
        return Some(format!("{name}: is as released, so its listed change no longer applies"));
    }
    let expected = &change.unwrap_or(case)["expect"];
    let listing = || line(&json!({"name": name, "reason": "", "expect": actual}));
    (!agrees(expected, actual))
        .then(|| format!("{name}: differs\n  expected {expected}\n  to list: {}", listing()))
}

/// Equal but for new warnings, flags, variables and `--json` fields. New headers and fields of
/// messages never reach this far.
fn agrees(expected: &Value, actual: &Value) -> bool {
    let mut actual = actual.clone();
    let is_expected =
        |key: &str, item: &Value| expected[key].as_array().is_some_and(|all| all.contains(item));
    if let Some(Value::Array(names)) = actual.get_mut("lists") {
        names.retain(|name| is_expected("lists", name));
    }
    if let Some(Value::Array(lines)) = actual.get_mut("stderr") {
        let is_warning = |line: &Value| line.as_str().unwrap().starts_with("warning:");
        lines.retain(|line| !is_warning(line) || is_expected("stderr", line));
        if lines.is_empty() {
            actual.as_object_mut().unwrap().remove("stderr");
        }
    }
    if let (Some(Value::Array(lines)), Value::Array(expected_lines)) =
        (actual.get_mut("stdout"), &expected["stdout"])
    {
        for (line, expected_line) in lines.iter_mut().zip(expected_lines) {
            if only_adds_fields(expected_line, line) {
                line.clone_from(expected_line);
            }
        }
    }
    actual == *expected
}

fn only_adds_fields(expected_line: &Value, line: &Value) -> bool {
    let parse = |line: &Value| serde_json::from_str::<Value>(line.as_str()?).ok();
    let parsed = parse(expected_line).zip(parse(line));
    parsed.is_some_and(|(expected, actual)| expected != actual && extends(&expected, &actual))
}

fn extends(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => expected
            .iter()
            .all(|(key, value)| actual.get(key).is_some_and(|actual| extends(value, actual))),
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(a, b)| extends(a, b))
        }
        _ => expected == actual,
    }
}

#[test]
fn only_additions_agree() {
    for (expected, actual, is_allowed) in [
        (json!({}), json!({"stderr": ["warning: new"]}), true),
        (json!({}), json!({"stderr": ["error: new"]}), false),
        (json!({"stderr": ["warning: old"]}), json!({"stderr": ["warning: new"]}), false),
        (json!({"lists": ["--a"]}), json!({"lists": ["--a", "--b"]}), true),
        (json!({"lists": ["--a"]}), json!({"lists": ["--b"]}), false),
        (json!({"stdout": [r#"{"a":1}"#]}), json!({"stdout": [r#"{"a":1,"b":2}"#]}), true),
        (json!({"stdout": [r#"{"a":1}"#]}), json!({"stdout": [r#"{"a":2,"b":2}"#]}), false),
        (json!({"stdout": [r#"{"a":null}"#]}), json!({"stdout": ["{}"]}), false),
        (json!({"stdout": ["1"]}), json!({"stdout": ["1", "2"]}), false),
        (json!({"response": {}}), json!({"response": {"length": 0}}), false),
    ] {
        assert_eq!(agrees(&expected, &actual), is_allowed, "{expected} and {actual}");
    }
}

#[test]
fn a_listed_change_excuses_only_its_own_value() {
    let case = json!({"name": "case", "expect": {"exit": 0}});
    let change = json!({"name": "case", "expect": {"exit": 1}});
    let fault = |exit: i32| fault(&case, Some(&change), &json!({"exit": exit}));
    assert!(fault(0).unwrap().contains("no longer applies"));
    assert_eq!(fault(1), None);
    assert!(fault(2).unwrap().contains("differs"));
}
