//! Results to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use serde_json::Value;

use super::failure::Failure;

pub(super) struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    pub(super) json: bool,
}

/// Unlike `eprintln!`, does not panic if standard error is closed.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl Output {
    pub(super) fn new(json: bool) -> Self {
        Self { stdout: BufWriter::with_capacity(64 << 10, io::stdout().lock()), json }
    }

    pub(super) fn line(&mut self, line: impl Display) -> Result<(), Failure> {
        writeln!(self.stdout, "{line}").map_err(Failure::writing)
    }

    /// One result, in the form that was asked for.
    pub(super) fn result<T: Display>(
        &mut self,
        text: impl FnOnce() -> T,
        json: impl FnOnce() -> Value,
    ) -> Result<(), Failure> {
        match self.json {
            true => self.line(json()),
            false => self.line(text()),
        }
    }

    pub(super) fn flush(&mut self) -> Result<(), Failure> {
        self.stdout.flush().map_err(Failure::writing)
    }
}
