//! The transcripts: one JSON object a line.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub const CHANGES: &str = "changes";

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

fn path(file: &str) -> PathBuf {
    folder().join(format!("{file}.jsonl"))
}

/// The transcripts of one release, each as "0.1.0/calls".
pub fn of_release(release: &str) -> Vec<String> {
    let files = std::fs::read_dir(folder().join(release)).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(format!("{release}/{}", name.strip_suffix(".jsonl")?))).collect()
}

pub fn read(file: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    std::fs::read_to_string(path(file)).unwrap().lines().map(parse).collect()
}

pub fn write(file: &str, cases: &[Value]) {
    std::fs::write(path(file), cases.iter().map(|case| line(case) + "\n").collect::<String>())
        .unwrap();
}

/// Puts the name first and the expected value last.
pub fn line(case: &Value) -> String {
    let mut fields: Vec<_> = case.as_object().unwrap().iter().collect();
    fields.sort_by_key(|&(key, _)| (key != "name", key == "expect", key));
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key:?}:{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn name(case: &Value) -> &str {
    case["name"].as_str().unwrap()
}

/// The strings of an array, or none if it is absent.
pub fn strings(array: &Value) -> Vec<&str> {
    array.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}

/// The entries of an object of strings, or none if it is absent.
pub fn pairs(object: &Value) -> Vec<(&str, &str)> {
    let entries = object.as_object().into_iter().flatten();
    entries.map(|(key, value)| (key.as_str(), value.as_str().unwrap())).collect()
}

/// The bytes of `"text"` or of `{"hex": "74657874"}`.
pub fn bytes(content: &Value) -> Vec<u8> {
    let Some(hex) = content["hex"].as_str() else {
        return content.as_str().unwrap().into();
    };
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}
