//! Cuts a text into JSON values, one at a time.

use super::code::{QUOTES, after_comments, value};
use super::raw::{MAX_DEPTH, fault, parse, words_inside};
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::options::Options;
use crate::wordfile::text::{BLOCK_BYTES, Text, line_feeds};

/// The keys under which programs put a table's rows. Other lists may stand beside the words.
const WRAPPERS: [&str; 7] = ["data", "rows", "records", "results", "items", "entries", "words"];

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
    /// list, or if they seem only to wrap its rows. Returns whether it did.
    pub(super) fn enter_long_list(&mut self, options: &Options) -> bool {
        let head = self.text.rest();
        let is_long = !self.is_list && head.len() > BLOCK_BYTES / 2;
        let Some((start, path, is_first)) = is_long.then(|| open_list(head)).flatten() else {
            return false;
        };
        let has_rows = after_comments(&head[start + 1..]).starts_with(['[', '{']);
        let is_wrapped = path.split('.').all(|key| WRAPPERS.contains(&key));
        let doubt = match &options.within {
            Some(within) if *within == path => None,
            None if is_first && has_rows && is_wrapped => {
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
