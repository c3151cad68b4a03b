//! Cuts a text into JSON values, one at a time. A value in source code is first rewritten as JSON.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::engine::excerpt;
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::options::Options;
use crate::wordfile::text::{BLOCK_BYTES, Text, line_feeds};

/// How many objects may be around the words.
pub(super) const MAX_DEPTH: usize = 16;
const QUOTES: [char; 2] = ['"', '\''];
const COMMENTS: [&str; 3] = ["#", "//", "```"];
/// How the other lines start that may stand above a declaration.
const PREAMBLE: &str = "<?php|import |from |package |use |\"use |'use |public class |export type ";
/// What may stand before a list in round brackets. Any other name makes a call, as `open("x")` is.
const LIST_MAKERS: [&str; 7] = ["", "c", "array", "of", "asList", "listOf", "setOf"];

pub(super) fn fault(line: usize, cause: &str) -> FileError {
    let shapes = r#"use ["bat","bet"] or {"bat":1,"bet":2}, or save a table as CSV"#;
    FileError::at(line, format!("starts as JSON, but {cause}; {shapes}"))
}

/// `json` starts at `line`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str, line: usize) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let cause = if error.is_data() { "is not an object" } else { "is malformed" };
        let at = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        fault(line + error.line().saturating_sub(1), &format!("{} {cause}", excerpt(at)))
    })
}

/// An object's keys and the JSON of their values, in order, and with any repeats.
pub(super) struct Members<'a>(pub(super) Vec<(String, &'a str)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

/// `code` after its white space, its comments, and any lines that `is_skipped` from their start.
fn after_gap(mut code: &str, is_skipped: impl Fn(&str) -> bool) -> &str {
    loop {
        code = code.trim_start();
        let end = match code {
            _ if COMMENTS.iter().any(|start| code.starts_with(start)) || is_skipped(code) => "\n",
            _ if code.starts_with("/*") => "*/",
            // A Python module's docstring.
            _ if code.starts_with("\"\"\"") => "\"\"\"",
            _ => return code,
        };
        code = code[1..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn after_comments(code: &str) -> &str {
    after_gap(code, |_| false)
}

/// True for what stands before a value in code: `x =`, `x <- c`, `x = new Set(` or `Counter(`.
/// Any lines above it are settings too, as in TOML.
fn is_declaration(code: &str) -> bool {
    let Some((name, constructor)) = code.rsplit_once('=').or(code.rsplit_once("<-")) else {
        return matches!(code, "" | "export default" | "return" | "c" | "Counter(");
    };
    let is_setting = |line: &str| line.contains('=') || line.starts_with('[') || line.is_empty();
    name.lines().rev().skip(1).map(after_comments).all(is_setting)
        && !constructor.trim().contains([',', ';', '\t', '\n', '"', '\''])
}

/// Where a list or an object starts, if the text is one or declares one.
pub(in crate::wordfile) fn find(text: &str) -> Option<usize> {
    let code = after_gap(text, |line| PREAMBLE.split('|').any(|start| line.starts_with(start)));
    // "[Animals]" is a title, and the `[]` of `[]string{` a type.
    let is_value = |&(at, bracket): &(usize, &str)| {
        let (before, inner) = (code[..at].trim_end(), after_comments(&code[at + 1..]));
        let after_key = inner.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let is_last = |rest: &str| after_comments(rest.trim_start_matches(';')).is_empty();
        let holds_values = inner.starts_with(['[', '{', '('])
            || inner.strip_prefix([']', '}']).is_some_and(is_last)
            || bracket == "{" && after_key.starts_with(':')
            || inner.starts_with(char::is_numeric) && inner.trim_end().ends_with(']');
        let callee = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(before);
        is_declaration(before)
            && match bracket {
                "(" => inner.starts_with(QUOTES) && LIST_MAKERS.contains(&callee),
                _ => inner.starts_with(QUOTES) || holds_values,
            }
    };
    let (at, _) = code.match_indices(['[', '{', '(']).take(16).find(is_value)?;
    Some(text.len() - code.len() + at)
}

/// The items of a list, or else the values that follow each other, as in JSON Lines.
pub(in crate::wordfile) struct Values<'a> {
    text: Text<'a>,
    pub(super) is_list: bool,
    /// True for a list in round brackets, such as a Python tuple.
    is_round: bool,
    /// True if code declares the value, and so may go on after it.
    is_code: bool,
    /// The text above a list that is read inside its objects, and the error if they go on after it.
    around: Option<(String, Option<FileError>)>,
    has_begun: bool,
    is_done: bool,
}

impl<'a> Values<'a> {
    /// The first value begins at byte `start`.
    pub(in crate::wordfile) fn new(mut text: Text<'a>, start: usize) -> Self {
        let (before, value) = text.rest().split_at(start);
        let is_code = !after_comments(before).is_empty();
        let (is_list, is_round) = (value.starts_with(['[', '(']), value.starts_with('('));
        text.advance(start + usize::from(is_list));
        Self { text, is_list, is_round, is_code, around: None, has_begun: false, is_done: false }
    }

    /// Steps into the objects around a list that is too long to hold, if `within` names that
    /// list, or if it has rows and nothing stands before it. Returns whether it did.
    pub(super) fn enter_long_list(&mut self, options: &Options) -> bool {
        let head = self.text.rest();
        let is_long = !self.is_list && head.len() > BLOCK_BYTES / 2;
        let Some((start, path, is_first)) = is_long.then(|| open_list(head)).flatten() else {
            return false;
        };
        let has_rows = after_comments(&head[start + 1..]).starts_with(['[', '{']);
        let doubt = match &options.within {
            Some(within) if *within == path => None,
            None if is_first && has_rows => {
                Some(words_inside(self.text.line, options, vec![path]).or("name a later key"))
            }
            _ => return false,
        };
        (self.around, self.is_list) = (Some((head[..start].into(), doubt)), true);
        self.text.advance(start + 1);
        true
    }

    fn read(&mut self) -> Result<Option<(usize, String)>> {
        while !self.is_done {
            let rest = self.text.rest();
            let code = after_comments(rest);
            let lacks_comma = self.is_list && self.has_begun && code.starts_with(QUOTES);
            let code = code.strip_prefix(',').map_or(code, after_comments);
            let gap = rest.len() - code.len();
            let is_last = match self.is_list {
                true => code.starts_with(if self.is_round { ')' } else { ']' }),
                false => self.has_begun && (self.is_code || !code.starts_with('{')),
            };
            let line = self.text.line + line_feeds(&rest[..gap]);
            match (!is_last).then(|| value(code, line)) {
                _ if lacks_comma => return Err(fault(line, "a comma is missing")),
                Some(Ok((json, size))) => {
                    self.text.meter.spend(64 + 8 * size)?;
                    self.text.meter.peak(2 * json.len())?;
                    self.text.advance(gap + size);
                    self.has_begun = true;
                    return Ok(Some((line, json)));
                }
                // The block may stop in the middle of a value or of a comment.
                _ if self.text.extend()? => {}
                Some(Err(error)) => return Err(error),
                None => self.finish(gap + usize::from(self.is_list))?,
            }
        }
        Ok(None)
    }

    /// Checks what follows the value, which ends at byte `end`.
    fn finish(&mut self, mut end: usize) -> Result<()> {
        self.is_done = true;
        let rest = self.text.rest();
        if let Some((above, doubt)) = self.around.take() {
            let (_, size) = value(&format!("{above}0{}", &rest[end..]), self.text.line)?;
            let below = &rest[end..][..size - above.len() - 1];
            doubt.filter(|_| below.contains(':')).map_or(Ok(()), Err)?;
            end += below.len();
        }
        let code = after_comments(rest[end..].trim_start_matches(';'));
        let line = |at| self.text.line + line_feeds(&rest[..rest.len() - code.len() + at]);
        let is_bracket = |c| matches!(c, '[' | '{') || self.is_round && c == '(';
        let mut brackets = code.match_indices(is_bracket).take(256);
        match brackets.find(|(at, _)| after_comments(&code[at + 1..]).starts_with(QUOTES)) {
            Some((at, _)) => {
                let way_out = "keep one list in a file, or make them one JSON object";
                Err(FileError::at(line(at), format!("starts a second list; {way_out}")))
            }
            None if self.is_code || code.is_empty() => Ok(()),
            None => Err(fault(line(0), "there are trailing characters")),
        }
    }
}

impl Iterator for Values<'_> {
    /// A value's line and its JSON.
    type Item = Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Where a list starts that is still open at the end of `object`, the keys that lead to it, and
/// whether each is the first of its object.
fn open_list(object: &str) -> Option<(usize, String, bool)> {
    let (mut rest, mut keys, mut is_first) = (object, Vec::<String>::new(), true);
    while !rest.starts_with('[') {
        let member = after_comments(rest.strip_prefix(['{', ','])?);
        let (key, size) = value(member, 0).ok()?;
        rest = after_comments(after_comments(&member[size..]).strip_prefix(':')?);
        match value(rest, 0) {
            Ok((_, size)) => (rest, is_first) = (after_comments(&rest[size..]), false),
            Err(_) if keys.len() < MAX_DEPTH => keys.push(parse(&key, 0).ok()?),
            Err(_) => return None,
        }
    }
    Some((object.len() - rest.len(), keys.join("."), is_first))
}

/// Refuses an object, since its words could be in the value at any of `paths`.
pub(super) fn words_inside(line: usize, options: &Options, paths: Vec<String>) -> FileError {
    let doubt = FileError::at(line, "the JSON object has its words in a value inside it");
    doubt.offer(options.origin, "within", paths.into_iter().map(|path| vec![path]).collect())
}

/// The value that `code` starts with at `line`, as JSON, and its size in `code`.
fn value(code: &str, line: usize) -> Result<(String, usize)> {
    let mut values = serde_json::Deserializer::from_str(code).into_iter::<&RawValue>();
    if let Some(Ok(json)) = values.next() {
        return Ok((json.get().into(), json.get().len()));
    }
    let (json, size) = rewritten(code, line)?;
    parse::<&RawValue>(&json, line)?;
    Ok((json, size))
}

/// Takes out the liberties of source code, and keeps the lines: comments, single quotes, bare
/// keys, trailing commas, `None` and `NaN`, and braces or round brackets around a list.
fn rewritten(code: &str, line: usize) -> Result<(String, usize)> {
    // `open` has the place of each bracket that is open, and whether a colon has followed it.
    let (mut json, mut open, mut rest) = (String::new(), Vec::<(usize, bool)>::new(), code);
    while json.is_empty() || !open.is_empty() {
        let token = after_comments(rest);
        json.extend(rest[..rest.len() - token.len()].matches('\n'));
        let fail = |cause: &str| fault(line + line_feeds(&json), cause);
        let first = token.chars().next().ok_or_else(|| fail("it ends too soon"))?;
        let first = if first == '(' {
            '['
        } else if first == ')' {
            ']'
        } else {
            first
        };
        let bare = token.find(|c: char| !c.is_alphanumeric() && !"+-._$".contains(c));
        let (bare, mut size) = (&token[..bare.unwrap_or(token.len())], first.len_utf8());
        match first {
            '"' | '\'' => {
                let mut scanner = Scanner::new(token, &Default::default());
                let Ok(Some(Token::String(text))) = scanner.scan() else {
                    return Err(fail("a string is malformed or never closed"));
                };
                json += &serde_json::Value::from(text).to_string();
                size = scanner.token_end();
            }
            ',' if after_comments(&token[1..]).starts_with([']', '}', ')']) => {}
            '}' if open.last().is_some_and(|&(at, has_keys)| !has_keys && at + 1 < json.len()) => {
                let (at, _) = open[open.len() - 1];
                json.replace_range(at..=at, "[");
                json.push(']');
            }
            _ if bare.is_empty() => json.push(first),
            _ if token[bare.len()..].trim_start().starts_with(':') => {
                json.extend(["\"", bare, "\""])
            }
            _ if bare == "None" || bare.parse().is_ok_and(|n: f64| !n.is_finite()) => {
                json += "null"
            }
            _ => json += &bare.to_lowercase(),
        }
        match first {
            '[' | '{' => open.push((json.len() - 1, first == '[')),
            ']' | '}' => _ = open.pop(),
            ':' => open.last_mut().into_iter().for_each(|(_, has_keys)| *has_keys = true),
            _ => {}
        }
        if open.len() > 64 {
            return Err(fault(line, "it is nested too deep"));
        }
        rest = &token[size.max(bare.len())..];
    }
    Ok((json, code.len() - rest.len()))
}
