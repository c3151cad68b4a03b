//! The command line: `serve`, and a client of the service, remote or in-process.

mod commands;
mod connection;
mod context;
mod failure;
mod json;
mod options;
mod output;
mod progress;
mod source;
mod upload;
mod words_or_file;

use std::process::ExitCode;

use clap::Parser;
use commands::Cli;
use failure::Failure;
use output::note;

/// Exits 0 with an answer, 1 if the answer is "no", and 2 on an error.
pub fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => cli.run(),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // clap's own exit would not notice that the help was never written.
        Err(help) => help.print().map_err(Failure::writing),
    };
    match result {
        Ok(()) | Err(Failure::OutputClosed) => ExitCode::SUCCESS,
        Err(Failure::No(why)) => {
            note(why);
            ExitCode::from(1)
        }
        Err(Failure::Error(cause)) => {
            note(format_args!("error: {cause}"));
            ExitCode::from(2)
        }
    }
}
