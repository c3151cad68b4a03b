//! Reads words and scores from a JSON value.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use crate::engine::excerpt;
use crate::wordfile::collector::Collector;
use crate::wordfile::decode::visible;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{line_at, trim};
use crate::wordfile::literal::SHAPES;
use crate::wordfile::number::{Cell, Marks};
use crate::wordfile::options::Options;

#[derive(Debug)]
pub(in crate::wordfile) struct Json<'a> {
    pub(in crate::wordfile) text: &'a str,
    pub(in crate::wordfile) shape: Shape<'a>,
}

#[derive(Debug)]
pub(in crate::wordfile) enum Shape<'a> {
    /// Lists of words, and perhaps one as long of scores.
    Lists { words: Vec<Vec<Value<'a>>>, scores: Option<Vec<Value<'a>>> },
    /// An object whose keys are the words.
    Keys { object: Object<'a>, has_scores: bool },
    /// A list of objects, whose keys the options name as columns.
    Records { records: Vec<Value<'a>>, score: Option<String>, options: &'a Options },
}

impl Json<'_> {
    pub(super) fn read(&self, collector: &mut Collector) -> Result<(), FileError> {
        match &self.shape {
            Shape::Lists { words, scores } => {
                for (index, entry) in words.iter().flat_map(|list| list.iter().enumerate()) {
                    let score = self.score(scores.as_ref().and_then(|scores| scores.get(index)))?;
                    self.add(entry, index + 1, score, collector)?;
                }
            }
            Shape::Keys { object, has_scores } => {
                for member in &object.properties {
                    let score = self.score(has_scores.then_some(&member.value))?;
                    collector.add(trim(&visible(member.name.as_str())), score, || "a key".into());
                }
            }
            Shape::Records { records, score, options } => {
                self.records(records, score.as_deref(), options, collector)?
            }
        }
        collector.trust_punctuation();
        Ok(())
    }

    fn records(
        &self,
        records: &[Value],
        score_key: Option<&str>,
        options: &Options,
        collector: &mut Collector,
    ) -> Result<(), FileError> {
        let mut is_any_admitted = options.conditions.is_empty();
        for (record, number) in records.iter().zip(1..) {
            let member = |key: &str| Some(&record.as_object()?.get(key)?.value);
            let holds = |(key, values): (&String, &Vec<String>)| {
                member(key).is_some_and(|value| values.iter().any(|v| v == self.written(value)))
            };
            if !options.conditions.iter().all(holds) {
                continue;
            }
            is_any_admitted = true;
            let score = self.score(score_key.and_then(member))?;
            for key in &options.word_columns {
                let lacks = || format!("entry {number} has no {}; give it one", excerpt(key));
                let entry = member(key).ok_or_else(|| self.error(record, lacks()))?;
                self.add(entry, number, score, collector)?;
            }
        }
        let cause = "has no entry that meets `where`; check its values, whose case counts";
        if is_any_admitted { Ok(()) } else { Err(FileError::new(cause)) }
    }

    fn add(
        &self,
        entry: &Value,
        number: usize,
        score: Option<f64>,
        collector: &mut Collector,
    ) -> Result<(), FileError> {
        let Value::StringLit(word) = entry else {
            let cause = format!("entry {number} of the JSON list is not a string; {SHAPES}");
            return Err(self.error(entry, cause));
        };
        collector.add(trim(&visible(&word.value)), score, || format!("entry {number}"));
        Ok(())
    }

    fn score(&self, value: Option<&Value>) -> Result<Option<f64>, FileError> {
        let Some(value) = value else { return Ok(None) };
        let written = self.written(value);
        let score = Marks::default().score(Cell::parse(written), written);
        score.map_err(|cause| self.error(value, cause))
    }

    /// A string's content, or any other value as it is written.
    fn written<'v>(&'v self, value: &'v Value) -> &'v str {
        match value {
            Value::StringLit(string) => trim(&string.value),
            _ => value.text(self.text),
        }
    }

    fn error(&self, value: &Value, cause: String) -> FileError {
        FileError::at(line_at(self.text, value.start()), cause)
    }
}
