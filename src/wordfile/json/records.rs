//! JSON objects as rows, whose keys name the columns: a list of them, or one on each line.

use foldhash::HashMap;

use super::tokens::{SHAPES, Token, Tokens};
use crate::wordfile::error::FileError;
use crate::wordfile::rows::{MAX_COLUMNS, Row, Source, too_wide};

pub(super) struct Records<'a> {
    /// At the start of the next record, if there is one.
    tokens: Tokens<'a>,
    has_next: bool,
    is_list: bool,
    /// False for rows such as `["cat", 1]`.
    has_keys: bool,
    /// A record that was read before it was known to be one.
    first: Option<Row>,
    keys: Vec<String>,
    places: HashMap<String, usize>,
    /// Room for one key, and for the value of each.
    key: String,
    values: Vec<String>,
}

impl<'a> Records<'a> {
    /// `tokens` is at the first item of a list.
    pub(super) fn in_list(tokens: Tokens<'a>) -> Self {
        let has_keys = tokens.token == Token::Mark(b'{');
        let (first, keys, places, key, values) = Default::default();
        Self { tokens, has_next: true, is_list: true, has_keys, first, keys, places, key, values }
    }

    /// `first` has the values of `keys`.
    pub(super) fn on_lines(
        tokens: Tokens<'a>,
        has_next: bool,
        keys: Vec<String>,
        first: Row,
    ) -> Self {
        let (first, list) = (Some(first), Self::in_list(tokens));
        Self { has_next, is_list: false, has_keys: true, first, keys, ..list }
    }

    /// Records mostly have their keys in one order, so `expected` is tried first.
    fn place(&mut self, expected: usize) -> Result<usize, FileError> {
        if self.keys.get(expected) == Some(&self.key) {
            return Ok(expected);
        }
        let known = self.places.len();
        self.places.extend(self.keys.iter().cloned().zip(0..).skip(known));
        if let Some(&place) = self.places.get(&self.key) {
            return Ok(place);
        }
        self.tokens.text.meter.hold(4 * self.key.len() + 1024)?;
        self.keys.push(self.key.clone());
        Ok(self.keys.len() - 1)
    }

    fn read(&mut self, row: &mut Row) -> Result<(), FileError> {
        row.line = self.tokens.text.line();
        if self.tokens.token != Token::Mark(if self.has_keys { b'{' } else { b'[' }) {
            let cause = format!("has an entry of the JSON list that is unlike the first; {SHAPES}");
            return Err(FileError::at(row.line, cause));
        }
        let (mut has_item, mut place, mut size) = (self.tokens.open()?, 0, 0);
        while has_item {
            if self.has_keys {
                self.tokens.member(&mut self.key)?;
                place = self.place(place)?;
            }
            if place == MAX_COLUMNS {
                return Err(too_wide(row.line));
            }
            size = size.max(place + 1);
            self.values.resize(self.values.len().max(size), String::new());
            self.values[place].clone_from(&self.tokens.value);
            self.tokens.skip_value()?;
            (has_item, place) = (self.tokens.next_item()?, place + 1);
        }
        row.cells.clear();
        for value in &mut self.values[..size] {
            row.cells.push(value);
            value.clear();
            value.shrink_to(256);
        }
        Ok(self.tokens.text.meter.peak(4 * row.memory())?)
    }
}

impl Source for Records<'_> {
    fn next(&mut self, row: &mut Row) -> Result<bool, FileError> {
        if let Some(first) = self.first.take() {
            *row = first;
            return Ok(true);
        }
        while self.has_next {
            self.read(row)?;
            self.has_next =
                if self.is_list { self.tokens.next_item()? } else { self.tokens.next_object()? };
            if !row.cells.text().is_empty() {
                return Ok(true);
            }
        }
        self.tokens.finish().map(|()| false)
    }

    fn keys(&mut self) -> Option<&mut Vec<String>> {
        self.has_keys.then_some(&mut self.keys)
    }
}
