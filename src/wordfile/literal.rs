//! Finds a list or an object in JSON or in source code, and has a lenient parser read it.

use jsonc_parser::ast::Value;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner};

use super::error::FileError;
use super::line::{line_at, trim};

pub(super) const SHAPES: &str = r#"use ["bat","bet"] or {"bat":1,"bet":1}, or save a table as CSV"#;
/// How the lines start that may stand above a declaration.
const PREAMBLE: [&str; 12] = [
    "#",
    "//",
    "```",
    "<?php",
    "import ",
    "from ",
    "package ",
    "use ",
    "\"use ",
    "'use ",
    "public class ",
    "export type ",
];
/// How many brackets a declaration's type may hold.
const MAX_TYPE_BRACKETS: usize = 8;
/// How many brackets of the code after a list are looked at for a second one.
const MAX_CODE_BRACKETS: usize = 256;

/// The length of the white space, block comments and such lines that `text` starts with.
fn skip(mut text: &str, line_starts: &[&str]) -> usize {
    let length = text.len();
    loop {
        text = text.trim_start_matches(|c: char| trim(c.encode_utf8(&mut [0; 4])).is_empty());
        let end = match text {
            _ if line_starts.iter().any(|start| text.starts_with(start)) => "\n",
            _ if text.starts_with("/*") => "*/",
            // A Python module's docstring.
            _ if text.starts_with("\"\"\"") => "\"\"\"",
            _ => return length - text.len(),
        };
        text = text[1..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn after_comments(text: &str) -> &str {
    &text[skip(text, &PREAMBLE[..3])..]
}

/// Where the literal starts, if the text is one or declares one.
pub(super) fn find(text: &str) -> Option<usize> {
    let start = skip(text, &PREAMBLE);
    let mut brackets = text[start..].match_indices(['[', '{']).take(MAX_TYPE_BRACKETS);
    let is_literal = |&(at, bracket): &(usize, &str)| {
        let before = text[start..start + at].trim_end();
        let is_declared = match before.rsplit_once('=') {
            Some((name, constructor)) => {
                !name.contains('\n')
                    && !constructor.trim().contains([',', ';', '\t', '\n', '"', '\''])
            }
            None => matches!(before, "" | "export default" | "return"),
        };
        is_declared && opens(bracket, &text[start + at + 1..])
    };
    brackets.find(is_literal).map(|(at, _)| start + at)
}

/// "[Animals]" is a title, and the `[]` of `[]string{` a type.
fn opens(bracket: &str, inner: &str) -> bool {
    let inner = after_comments(inner);
    let is_end = |rest: &str| after_comments(rest.trim_start_matches(';')).is_empty();
    let after_key = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    inner.starts_with(['"', '\'', '[', '{'])
        || inner.strip_prefix([']', '}']).is_some_and(is_end)
        || bracket == "{" && after_key.starts_with(':')
        || inner.starts_with(|c: char| c.is_ascii_digit())
            && inner.trim_end().trim_end_matches([';', '`', '\n']).ends_with(']')
}

fn error(text: &str, offset: usize, cause: &str) -> FileError {
    let column = 1 + text[..offset].rsplit('\n').next().unwrap_or_default().chars().count();
    let cause = format!("starts as JSON, but at column {column}: {cause}; {SHAPES}");
    FileError::at(line_at(text, offset), cause)
}

/// Makes `text` lenient JSON, with each line in its place: blanks the code before `start` and
/// any `#` comment, gives `{"a", "b"}` square brackets, and cuts the code after the literal.
pub(super) fn isolate(text: &mut String, start: usize) -> Result<(), FileError> {
    let is_code = skip(text, &PREAMBLE) < start;
    let blank = |part: &str| -> String {
        part.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    };
    text.replace_range(..start, &blank(&text[..start]));
    let (mut end, mut depth, mut has_keys) = (start, 0, false);
    loop {
        let gap = end..end + skip(&text[end..], &PREAMBLE[..2]);
        text.replace_range(gap.clone(), &blank(&text[gap.clone()]));
        let mut scanner = Scanner::new(&text[gap.end..], &Default::default());
        // The parser will meet the same fault, and name it.
        let Ok(Some(token)) = scanner.scan() else { return Ok(()) };
        end = gap.end + scanner.token_end();
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket if depth == 1 => break,
            Token::CloseBrace | Token::CloseBracket => depth -= 1,
            Token::Colon => has_keys = true,
            _ => {}
        }
    }

    let tail = after_comments(text[end..].trim_start_matches(';'));
    let tail_start = text.len() - tail.len();
    if !is_code && text[start..].starts_with('{') && tail.starts_with('{') {
        *text = as_one_list(text);
        return Ok(());
    }
    if !is_code && !tail.is_empty() {
        return Err(error(text, tail_start, "trailing characters"));
    }
    let is_list =
        |&(at, _): &(usize, &str)| after_comments(&tail[at + 1..]).starts_with(['"', '\'']);
    if let Some((at, _)) = tail.match_indices(['[', '{']).take(MAX_CODE_BRACKETS).find(is_list) {
        let cause = "starts a second list; keep one list in a file, or make them one JSON object";
        return Err(FileError::at(line_at(text, tail_start + at), cause));
    }
    text.truncate(end);
    if !has_keys && text[start..].starts_with('{') && text.ends_with('}') {
        text.replace_range(start..=start, "[");
        text.replace_range(end - 1.., "]");
    }
    Ok(())
}

/// JSON Lines as a list, with each line in its place.
fn as_one_list(text: &str) -> String {
    let mut list = String::from("[");
    for line in text.split_inclusive('\n') {
        let follows_an_object =
            line.trim_start().starts_with('{') && list.trim_end().ends_with('}');
        list.extend([if follows_an_object { "," } else { "" }, line]);
    }
    list + "]"
}

pub(super) fn parse(text: &str) -> Result<Value<'_>, FileError> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    match jsonc_parser::parse_to_ast(text, &Default::default(), &options) {
        Ok(parsed) => parsed.value.ok_or_else(|| error(text, 0, "it is empty")),
        Err(fault) => {
            let offset = (0..=fault.range().start).rfind(|&at| text.is_char_boundary(at));
            Err(error(text, offset.unwrap_or(0), &fault.kind().to_string().to_lowercase()))
        }
    }
}
