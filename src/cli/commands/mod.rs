//! One file for each command, with its flags.

mod all;
mod batch;
mod calendar;
mod check;
mod climb;
mod count;
mod daily;
mod dictionaries;
mod distances;
mod graph;
mod health;
mod length;
mod neighbors;
mod peaks;
mod puzzles;
mod sample;
mod solve;
mod survey;
mod words;

use clap::{CommandFactory, Parser, Subcommand};

use super::failure::Failure;
use super::options::{Pair, ShapedPair};
use super::output::Output;
use crate::server::serve_as_process;

/// Finds word ladders, the shortest or those of any length: their length, their exact count, and all of them.
#[derive(Debug, Parser)]
#[command(name = "word-ladder", version)]
#[command(
    after_help = "Examples:\n  word-ladder all cold warm\n  word-ladder count cold warm --length 8\n  word-ladder serve\n\nExits 0 with an answer, 1 if there is no ladder, and 2 on an error."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the gRPC server
    Serve(Box<crate::options::Options>),
    /// Print the number of words in a shortest ladder
    Length(Pair),
    /// Print every shortest ladder, or every one of another length, one a line
    All(all::Flags),
    /// Print the exact number of shortest ladders, or of those of another length
    Count(ShapedPair),
    /// Print some ladders at random, and about how many there are, even if they are too many to count
    Sample(sample::Flags),
    /// Print the length, the count, and the ladder whose lowest score is highest
    Solve(ShapedPair),
    /// Print the length for each of many pairs, in their order
    Batch(batch::Flags),
    /// Print all ladders of a pair as one graph, in Graphviz DOT
    Graph(graph::Flags),
    /// Print the legal moves from a word, best first if there is an end word
    Neighbors(neighbors::Flags),
    /// Check a player's ladder, whole or partly played
    Check(check::Flags),
    /// Print every word that can reach an end word, with its steps
    Distances(distances::Flags),
    /// Print puzzles: begin word, end word, length, count of solutions, one solution
    Puzzles(puzzles::Flags),
    /// Write or update a schedule of daily puzzles
    Calendar(Box<calendar::Flags>),
    /// Print a day's puzzle: date, begin word, end word, length, count, solution, blanks
    Daily(daily::Flags),
    /// Report on a whole list: its connected groups of words, their moves, and its hardest puzzle
    Survey(survey::Flags),
    /// Print the peaks of a table of scores, highest first: words, score, and size of the basin
    Peaks(peaks::Flags),
    /// Print where a random uphill walk goes: each word's score and chance, or the likeliest ladders
    Climb(climb::Flags),
    /// List the dictionaries: name, fingerprint, words, and whether they have scores
    Dictionaries(dictionaries::Flags),
    /// Print the words and scores of a file or a dictionary, as they were read
    Words(words::Flags),
    /// Ask a running server whether it is serving (default: http://127.0.0.1:50051)
    Health(health::Flags),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self.command {
            Command::Serve(config) => serve_as_process(*config).map_err(Failure::error),
            Command::Length(pair) => ask(pair.common.json, pair, length::run),
            Command::All(flags) => ask(flags.ends.pair.common.json, flags, all::run),
            Command::Count(ends) => ask(ends.pair.common.json, ends, count::run),
            Command::Sample(flags) => ask(flags.ends.pair.common.json, flags, sample::run),
            Command::Solve(ends) => ask(ends.pair.common.json, ends, solve::run),
            Command::Batch(flags) => ask(flags.common.json, flags, batch::run),
            Command::Calendar(flags) => ask(flags.common.json, *flags, calendar::run),
            Command::Daily(flags) => ask(flags.json, flags, daily::run),
            Command::Graph(flags) => ask(flags.ends.pair.common.json, flags, graph::run),
            Command::Neighbors(flags) => ask(flags.common.json, flags, neighbors::run),
            Command::Check(flags) => ask(flags.common.json, flags, check::run),
            Command::Distances(flags) => ask(flags.common.json, flags, distances::run),
            Command::Puzzles(flags) => ask(flags.common.json, flags, puzzles::run),
            Command::Survey(flags) => ask(flags.common.json, flags, survey::run),
            Command::Peaks(flags) => ask(flags.common.json, flags, peaks::run),
            Command::Climb(flags) => ask(flags.common.json, flags, climb::run),
            Command::Dictionaries(flags) => ask(flags.json, flags, dictionaries::run),
            Command::Words(flags) => ask(flags.json, flags, words::run),
            Command::Health(flags) => ask(flags.json, flags, health::run),
            Command::Completions { shell } => ask(false, shell, async |shell, out| {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "word-ladder", &mut script);
                out.line(String::from_utf8_lossy(&script).trim_end())
            }),
        }
    }
}

/// Runs a client command, and flushes what it wrote even if it then failed.
fn ask<F>(
    json: bool,
    flags: F,
    command: impl AsyncFnOnce(F, &mut Output) -> Result<(), Failure>,
) -> Result<(), Failure> {
    // The connection has a thread of its own, so it answers pings while output is blocked.
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(1).enable_all().build().map_err(Failure::error)?;
    let mut out = Output::new(json);
    let result = runtime.block_on(command(flags, &mut out));
    runtime.shutdown_background();
    let flushed = out.flush();
    result.and(flushed)
}
