//! The command line: `serve`, and a client of the service, remote or in-process.

mod args;
mod connection;
mod dot;
mod failure;
mod games;
mod inquiry;
mod ladders;
mod output;
mod progress;
mod resume;
mod serve;
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::Failure;
use output::{Output, note};

/// Exits 0 with an answer, 1 if the answer is "no", and 2 on an error.
pub fn main() -> ExitCode {
    match run(Cli::parse().command) {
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

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Serve(config) => serve::run(*config),
        Command::Length(args) => {
            ask(args.source.json, async |out| ladders::length(args, out).await)
        }
        Command::All(args) => ask(args.pair.source.json, async |out| ladders::all(args, out).await),
        Command::Count(args) => ask(args.source.json, async |out| ladders::count(args, out).await),
        Command::Graph(args) => ask(args.source.json, async |out| ladders::graph(args, out).await),
        Command::Neighbors(args) => {
            ask(args.source.json, async |out| games::neighbors(args, out).await)
        }
        Command::Check(args) => ask(args.source.json, async |out| games::check(args, out).await),
        Command::Distances(args) => {
            ask(args.source.json, async |out| games::distances(args, out).await)
        }
        Command::Puzzles(args) => {
            ask(args.source.json, async |out| games::puzzles(args, out).await)
        }
        Command::Dictionaries(args) => {
            ask(args.json, async |out| status::dictionaries(args, out).await)
        }
        Command::Health(args) => ask(args.json, async |out| status::health(args, out).await),
        Command::Completions { shell } => ask(false, async |out| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "word-ladder", &mut script);
            out.line(String::from_utf8_lossy(&script).trim_end())
        }),
    }
}

/// Runs a client command, and flushes what it wrote even if it then failed.
fn ask(
    json: bool,
    command: impl AsyncFnOnce(&mut Output) -> Result<(), Failure>,
) -> Result<(), Failure> {
    // The connection has a thread of its own, so it answers pings while output is blocked.
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(1).enable_all().build().map_err(Failure::error)?;
    let mut out = Output::new(json);
    let result = runtime.block_on(command(&mut out));
    runtime.shutdown_background();
    let flushed = out.flush();
    result.and(flushed)
}
