//! Finds a list or an object in source code, and rewrites it as JSON.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde_json::value::RawValue;

use super::raw::{fault, parse};
use crate::wordfile::error::Result;
use crate::wordfile::text::line_feeds;

pub(super) const QUOTES: [char; 2] = ['"', '\''];
const COMMENTS: [&str; 3] = ["#", "//", "```"];
/// How the other lines start that may stand above a declaration.
const PREAMBLE: &str = "<?php|import |from |package |use |\"use |'use |public class |export type ";
/// What may stand before a list in round brackets. Any other name makes a call, as `open("x")` is.
const LIST_MAKERS: [&str; 7] = ["", "c", "array", "of", "asList", "listOf", "setOf"];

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

pub(super) fn after_comments(code: &str) -> &str {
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

/// The value that `code` starts with at `line`, as JSON, and its size in `code`.
pub(super) fn value(code: &str, line: usize) -> Result<(String, usize)> {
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
        let first = "()".find(first).map_or(first, |round| ['[', ']'][round]);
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
