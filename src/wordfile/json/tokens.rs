//! The tokens of JSON, one at a time, with the liberties that source code takes.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token as Scanned;

use super::literal;
use crate::wordfile::error::FileError;
use crate::wordfile::line::trim;
use crate::wordfile::text::{Text, visible};

pub(super) const SHAPES: &str = r#"use ["bat","bet"] or {"bat":1,"bet":2}, or save a table as CSV"#;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// One of `[]{},:`.
    Mark(u8),
    String,
    /// A number, `true`, `null` or a key without quotation marks.
    Bare,
    End,
}

pub(super) struct Tokens<'a> {
    pub(super) text: Text<'a>,
    /// The token that is being looked at.
    pub(super) token: Token,
    /// Its text, if it is a string or bare. That of `null` is empty.
    pub(super) value: String,
    /// Its size. The text is still at its start.
    size: usize,
    /// The marks that will close the lists and objects around the token.
    closers: Vec<u8>,
    /// True if code declares the value, and so may go on after it.
    is_code: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(mut text: Text<'a>, start: usize) -> Result<Self, FileError> {
        let is_code = literal::is_declared(text.rest()?, start);
        let (value, closers) = Default::default();
        let mut tokens = Self { text, token: Token::End, value, size: start, closers, is_code };
        tokens.advance().map(|()| tokens)
    }

    pub(super) fn error(&self, cause: &str) -> FileError {
        let cause =
            format!("starts as JSON, but at column {}: {cause}; {SHAPES}", self.text.column());
        FileError::at(self.text.line(), cause)
    }

    /// Passes over white space, comments and Markdown's fences.
    fn skip_gap(&mut self) -> Result<(), FileError> {
        let mut is_in_comment = false;
        loop {
            let rest = self.text.rest()?;
            let gap = match rest.as_bytes() {
                [] => return Ok(()),
                _ if is_in_comment => {
                    let end = rest.find("*/");
                    is_in_comment = end.is_none();
                    end.map_or(rest.len(), |end| end + 2)
                }
                [b'/', b'*', ..] => {
                    is_in_comment = true;
                    2
                }
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                [byte, ..] if byte.is_ascii_graphic() => return Ok(()),
                _ => rest.len() - rest.trim_start().len(),
            };
            if gap == 0 {
                return Ok(());
            }
            self.text.advance(gap);
        }
    }

    pub(super) fn advance(&mut self) -> Result<(), FileError> {
        self.text.advance(std::mem::take(&mut self.size));
        self.skip_gap()?;
        let (meter, rest) = (self.text.meter, self.text.rest()?);
        meter.spend(16)?;
        self.value.clear();
        (self.token, self.size) = match rest.bytes().next() {
            None => (Token::End, 0),
            Some(mark @ (b'[' | b']' | b'{' | b'}' | b',' | b':')) => (Token::Mark(mark), 1),
            Some(b'"' | b'\'') => {
                let mut scanner = Scanner::new(rest, &Default::default());
                match scanner.scan() {
                    Ok(Some(Scanned::String(string))) => {
                        self.value.push_str(trim(&visible(&string)))
                    }
                    Err(fault) => return Err(self.error(&fault.kind().to_string().to_lowercase())),
                    Ok(_) => {}
                }
                (Token::String, scanner.token_end())
            }
            Some(_) => {
                let size = rest.find(|c: char| !c.is_alphanumeric() && !"+-._$".contains(c));
                let bare = &rest[..size.unwrap_or(rest.len())];
                if bare.is_empty() {
                    return Err(self.error("unexpected character"));
                }
                self.value.push_str(if matches!(bare, "null" | "None") { "" } else { bare });
                (Token::Bare, bare.len())
            }
        };
        Ok(meter.peak(3 * self.size)?)
    }

    pub(super) fn is_nested(&self) -> bool {
        matches!(self.token, Token::Mark(b'[' | b'{'))
    }

    /// Enters the list or object that starts here. Returns false if it is empty.
    pub(super) fn open(&mut self) -> Result<bool, FileError> {
        if self.closers.len() == MAX_DEPTH {
            return Err(self.error("it is nested too deep"));
        }
        self.closers.push(if self.token == Token::Mark(b'[') { b']' } else { b'}' });
        self.advance()?;
        self.is_at_item()
    }

    /// Goes from the last token of an item to the next item. Returns false at the closing mark.
    pub(super) fn next_item(&mut self) -> Result<bool, FileError> {
        self.advance()?;
        self.after_item()
    }

    /// The same from the token after an item.
    pub(super) fn after_item(&mut self) -> Result<bool, FileError> {
        if self.token == Token::Mark(b',') {
            self.advance()?;
        } else if !self.is_at_closer() && self.token != Token::End {
            return Err(self.error("expected a comma"));
        }
        self.is_at_item()
    }

    fn is_at_closer(&self) -> bool {
        self.closers.last().is_some_and(|&closer| self.token == Token::Mark(closer))
    }

    fn is_at_item(&mut self) -> Result<bool, FileError> {
        if self.is_at_closer() {
            self.closers.pop();
            return Ok(false);
        }
        self.expect_value().map(|()| true)
    }

    fn expect_value(&self) -> Result<(), FileError> {
        match self.token {
            Token::End => Err(self.error("it ends too soon")),
            Token::Mark(_) if !self.is_nested() => Err(self.error("expected a value")),
            _ => Ok(()),
        }
    }

    /// Takes the key that is here, and goes to its value. Returns false if it has none, as in the
    /// set `{"a", "b"}`, and is then at the token after it.
    pub(super) fn key(&mut self, key: &mut String) -> Result<bool, FileError> {
        if self.is_nested() {
            return Err(self.error("expected a key"));
        }
        let is_string = self.token == Token::String;
        std::mem::swap(key, &mut self.value);
        self.advance()?;
        if self.token != Token::Mark(b':') {
            return if is_string { Ok(false) } else { Err(self.error("expected a colon")) };
        }
        self.advance()?;
        self.expect_value().map(|()| true)
    }

    /// As [`key`](Self::key), for an object that cannot be a set.
    pub(super) fn member(&mut self, key: &mut String) -> Result<(), FileError> {
        if self.key(key)? { Ok(()) } else { Err(self.error("expected a colon")) }
    }

    /// Goes to the last token of the value that starts here.
    pub(super) fn skip_value(&mut self) -> Result<(), FileError> {
        if self.is_nested() && self.open()? {
            self.leave(self.closers.len() - 1)?;
        }
        Ok(())
    }

    /// Goes on, from this token, until only `depth` lists and objects are open.
    fn leave(&mut self, depth: usize) -> Result<(), FileError> {
        loop {
            match self.token {
                _ if self.is_at_closer() => _ = self.closers.pop(),
                Token::End => return Err(self.error("it ends too soon")),
                Token::Mark(b']' | b'}') => return Err(self.error("the brackets do not match")),
                _ => self.skip_value()?,
            }
            if self.closers.len() == depth {
                return Ok(());
            }
            self.advance()?;
        }
    }

    /// From the last token of an object: true if another follows, as in JSON Lines.
    pub(super) fn next_object(&mut self) -> Result<bool, FileError> {
        if self.is_code || !self.closers.is_empty() {
            return Ok(false);
        }
        self.text.advance(std::mem::take(&mut self.size));
        self.skip_gap()?;
        let follows = self.text.rest()?.starts_with('{');
        if follows { self.advance().map(|()| true) } else { Ok(false) }
    }

    /// From the last token of the value that was wanted, checks the rest of the file.
    pub(super) fn finish(&mut self) -> Result<(), FileError> {
        if !self.closers.is_empty() {
            self.advance()?;
            self.leave(0)?;
        }
        self.text.advance(std::mem::take(&mut self.size));
        let semicolons = self.text.rest()?.bytes().take_while(|&byte| byte == b';').count();
        self.text.advance(semicolons);
        self.skip_gap()?;
        let rest = self.text.rest()?;
        if !self.is_code && !rest.is_empty() {
            return Err(self.error("trailing characters"));
        }
        let Some(start) = literal::second_list(rest) else { return Ok(()) };
        self.text.advance(start);
        let cause = "starts a second list; keep one list in a file, or make them one JSON object";
        Err(FileError::at(self.text.line(), cause))
    }
}
