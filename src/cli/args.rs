//! The commands and their flags.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use crate::server::Config;

/// Finds shortest word ladders: their length, their exact count, and all of them.
#[derive(Debug, Parser)]
#[command(name = "word-ladder", version)]
#[command(after_help = "Exits 0 with an answer, 1 if there is no ladder, and 2 on an error.")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Run the gRPC server
    Serve(Box<Config>),
    /// Print the number of words in a shortest ladder
    Length(Pair),
    /// Print every shortest ladder, one a line
    All(All),
    /// Print the exact number of shortest ladders
    Count(Pair),
    /// Print the shortest ladders as one graph, in Graphviz DOT
    Graph(Pair),
    /// Print the legal moves from a word, best first if there is an end word
    Neighbors(Neighbors),
    /// Check a player's ladder, whole or partly played
    Check(Check),
    /// Print every word that can reach an end word, with its steps
    Distances(Distances),
    /// Print puzzles: begin word, end word, length, count of solutions, first solution
    Puzzles(Puzzles),
    /// List the dictionaries: name, fingerprint, words, and whether they have scores
    Dictionaries(Dictionaries),
    /// Ask a running server whether it is serving (default: http://127.0.0.1:50051)
    Health(Health),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Debug)]
pub(super) struct Pair {
    /// The first word; it need not be in the dictionary
    pub(super) begin: String,
    /// The last word
    pub(super) end: String,
    #[command(flatten)]
    pub(super) source: Source,
}

#[derive(Args, Debug)]
pub(super) struct All {
    /// Ladders to skip; any number of digits
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    pub(super) offset: String,
    /// The most ladders to print
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) limit: Option<i64>,
    /// How often to resume a broken stream from --server without getting further
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub(super) retries: u32,
    /// Show no progress bar, for a pipe whose end prints to the same terminal
    #[arg(long)]
    pub(super) no_progress: bool,
    #[command(flatten)]
    pub(super) pair: Pair,
}

#[derive(Args, Debug)]
pub(super) struct Neighbors {
    /// The word to move from
    pub(super) word: String,
    /// The goal, by which the moves are ranked
    pub(super) end: Option<String>,
    #[command(flatten)]
    pub(super) source: Source,
}

#[derive(Args, Debug)]
pub(super) struct Check {
    /// The words played, from the begin word on
    #[arg(required = true, value_name = "WORD")]
    pub(super) played: Vec<String>,
    /// The goal
    #[arg(long, value_name = "WORD")]
    pub(super) end: Option<String>,
    #[command(flatten)]
    pub(super) source: Source,
}

#[derive(Args, Debug)]
pub(super) struct Distances {
    /// The word that distances are measured to
    pub(super) end: String,
    /// Leave out words further away than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) max_steps: Option<i32>,
    #[command(flatten)]
    pub(super) source: Source,
}

#[derive(Args, Debug)]
#[command(allow_negative_numbers = true)]
pub(super) struct Puzzles {
    /// Letters in each word [default: 4, or as in --begin or --end]
    #[arg(long, value_name = "N")]
    pub(super) letters: Option<i32>,
    /// Every puzzle begins with this word
    #[arg(long, value_name = "WORD")]
    pub(super) begin: Option<String>,
    /// Every puzzle ends with this word
    #[arg(long, value_name = "WORD")]
    pub(super) end: Option<String>,
    /// Exactly this many words in the shortest ladder
    #[arg(long, value_name = "N", conflicts_with_all = ["min_length", "max_length"])]
    pub(super) length: Option<i32>,
    /// At least this many words in the shortest ladder
    #[arg(long, value_name = "N")]
    pub(super) min_length: Option<i32>,
    /// At most this many words in the shortest ladder
    #[arg(long, value_name = "N")]
    pub(super) max_length: Option<i32>,
    /// Only puzzles with exactly one shortest ladder
    #[arg(long)]
    pub(super) unique_solution: bool,
    /// Fixes the order of the puzzles, on every machine and in every release
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: i64,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) limit: i32,
    /// Puzzles to pass over first, such as the day's number
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) skip: i32,
    /// Pick ends only from this dictionary; "" for any [default: en-common if playing on en]
    #[arg(long, value_name = "NAME")]
    pub(super) ends_dictionary: Option<String>,
    /// Show no progress bar, for a pipe whose end prints to the same terminal
    #[arg(long)]
    pub(super) no_progress: bool,
    #[command(flatten)]
    pub(super) source: Source,
}

#[derive(Args, Debug)]
pub(super) struct Dictionaries {
    /// Describe this word file instead; "-" is standard input
    #[arg(long, short, value_name = "FILE")]
    pub(super) words: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) remote: Remote,
}

#[derive(Args, Debug)]
pub(super) struct Health {
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) remote: Remote,
}

/// The words, the rules, and who answers.
#[derive(Args, Debug)]
pub(super) struct Source {
    /// A dictionary's name, or a pin: name@fingerprint
    #[arg(long, short, value_name = "NAME", default_value = "en")]
    pub(super) dictionary: String,
    /// Use the words of this file; "-" is standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "dictionary")]
    pub(super) words: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    /// Accept an end word that is not in the dictionary
    #[arg(long, help_heading = "Rules")]
    pub(super) allow_unlisted_end: bool,
    /// Treat these words as absent; separate them with commas, or repeat the flag
    #[arg(long, value_name = "WORDS", value_delimiter = ',', help_heading = "Rules")]
    pub(super) avoid: Vec<String>,
    /// Treat words with a lower score, or none, as absent
    #[arg(long, value_name = "SCORE", allow_hyphen_values = true, help_heading = "Rules")]
    pub(super) min_score: Option<f64>,
    /// Every step must raise the score
    #[arg(long, help_heading = "Rules")]
    pub(super) uphill: bool,
    #[command(flatten)]
    pub(super) remote: Remote,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Connection")]
pub(super) struct Remote {
    /// Ask this server, as http://HOST:PORT or https://HOST:PORT, and not this process
    #[arg(long, env = "WORD_LADDER_SERVER", value_name = "URL")]
    pub(super) server: Option<String>,
    /// Trust this authority (PEM) and not the system's
    #[arg(long, value_name = "FILE")]
    pub(super) tls_ca: Option<PathBuf>,
    /// Present this certificate (PEM), for mutual TLS
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    pub(super) tls_cert: Option<PathBuf>,
    /// The certificate's private key (PEM)
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    pub(super) tls_key: Option<PathBuf>,
    /// Send the first token in this file
    #[arg(long, value_name = "FILE")]
    pub(super) token_file: Option<PathBuf>,
    /// Compress requests, and accept compressed answers
    #[arg(long)]
    pub(super) compress: bool,
    /// The deadline for each call, such as 30s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub(super) timeout: Option<Duration>,
}
