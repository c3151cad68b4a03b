//! Finds a list or an object in JSON or in source code.

use crate::wordfile::line::trim;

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
pub(in crate::wordfile) fn find(text: &str) -> Option<usize> {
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

/// True if code, and not only comments, stands before the literal at `start`.
pub(super) fn is_declared(text: &str, start: usize) -> bool {
    skip(text, &PREAMBLE) < start
}

/// Where the code after a literal starts another list of strings.
pub(super) fn second_list(code: &str) -> Option<usize> {
    let brackets = code.match_indices(['[', '{']).take(MAX_CODE_BRACKETS);
    brackets.map(|(at, _)| at).find(|at| after_comments(&code[at + 1..]).starts_with(['"', '\'']))
}
