//! Reads JSON, JSON Lines, or a list in source code. No tree of the whole value is ever built.

mod literal;
mod object;
mod records;
mod tokens;

pub(super) use literal::find;
use object::Object;
use records::Records;
use tokens::{SHAPES, Token, Tokens};

use super::collector::Collector;
use super::error::FileError;
use super::text::Text;
use super::way_out::listed;
use super::{WordFile, table};
use crate::engine::excerpt;

/// How many keys are kept to tell a user of.
const MAX_KEYS_SEEN: usize = 16;

/// The value begins at byte `start`.
pub(super) fn read(
    text: Text,
    start: usize,
    mut collector: Collector,
) -> Result<WordFile, FileError> {
    let (mut tokens, options) = (Tokens::new(text, start)?, collector.options);
    if let Some(path) = &options.within {
        let mut seen = Vec::new();
        if !go_to(&mut tokens, path, &mut seen)? {
            let others = if seen.is_empty() {
                "leave out `within`".into()
            } else {
                format!("there are {}", listed(&seen))
            };
            return Err(FileError::new(format!("has no key {}; {others}", excerpt(path))));
        }
    }
    if tokens.token == Token::Mark(b'{') {
        let object = Object::read(&mut tokens)?;
        let has_next = tokens.next_object()?;
        if has_next || object.is_record(options) {
            let (keys, first) = object.into_record();
            return table::read(
                Records::on_lines(tokens, has_next, keys, first),
                options,
                collector,
            );
        }
        tokens.finish()?;
        return object.into_words(collector);
    } else if !tokens.is_nested() {
        return Err(tokens.error("expected a list or an object"));
    }
    let mut has_item = tokens.open()?;
    if has_item && tokens.is_nested() {
        return table::read(Records::in_list(tokens), options, collector);
    } else if let Some(key) = options.columns().next().filter(|_| has_item) {
        let way_out = "only objects have keys, so leave that out";
        return Err(FileError::new(format!(
            "no entry of the JSON list has the key {}; {way_out}",
            excerpt(key)
        )));
    }
    while has_item {
        if tokens.token != Token::String {
            let cause = format!("has an entry of the JSON list that is not a string; {SHAPES}");
            return Err(FileError::at(tokens.text.line(), cause));
        }
        collector.add(&tokens.value, tokens.text.line())?;
        has_item = tokens.next_item()?;
    }
    tokens.finish()?;
    collector.finish(Default::default())
}

/// Goes to the value that `path` leads to, and returns true, or else to the end of this value.
/// A key may have dots of its own.
fn go_to(tokens: &mut Tokens, path: &str, seen: &mut Vec<String>) -> Result<bool, FileError> {
    if tokens.token != Token::Mark(b'{') {
        return tokens.skip_value().map(|()| false);
    }
    let (mut has_item, mut key) = (tokens.open()?, String::new());
    while has_item {
        tokens.member(&mut key)?;
        match path.strip_prefix(&key).map(|rest| (rest, rest.strip_prefix('.'))) {
            Some(("", _)) => return Ok(true),
            Some((_, Some(rest))) if go_to(tokens, rest, seen)? => return Ok(true),
            Some((_, Some(_))) => {}
            _ => {
                seen.extend((seen.len() < MAX_KEYS_SEEN).then(|| key.chars().take(64).collect()));
                tokens.skip_value()?;
            }
        }
        has_item = tokens.next_item()?;
    }
    Ok(false)
}
