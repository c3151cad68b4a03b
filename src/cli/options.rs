//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use super::source::SourceFlags;
use super::words_or_file::{WordsOrFile, words_or_file};
use crate::options::parse_positive_size;
use crate::proto;

#[derive(Args, Debug)]
pub(super) struct Pair {
    /// The first word; it need not be in the dictionary
    pub(super) begin: String,
    /// The last word
    pub(super) end: String,
    /// How many patterns `--rungs` has.
    #[arg(skip)]
    pub(super) rung_count: usize,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

/// Two ends, and which ladders between them.
#[derive(Args, Debug)]
pub(super) struct ShapedPair {
    #[command(flatten)]
    pub(super) pair: Pair,
    #[command(flatten)]
    shape: ShapeFlags,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Other ladders than the shortest")]
struct ShapeFlags {
    /// Exactly this many steps more than the shortest
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["length", "rungs"])]
    extra_steps: Option<i32>,
    /// Exactly this many words, both ends included
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "rungs")]
    #[arg(value_parser = clap::value_parser!(i32).range(1..))]
    length: Option<i32>,
    /// A pattern for each word between the ends, as ',?a??,ward': "?" is any letter, and nothing any word
    #[arg(long, value_name = "PATTERNS", value_delimiter = ',')]
    rungs: Vec<String>,
    /// Only ladders that cannot be cut short: no word is one move from a later one but the next
    #[arg(long)]
    no_shortcuts: bool,
    /// Without --server, the memory limit for longer ladders, as on `serve` [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_positive_size)]
    max_memory_bytes: Option<usize>,
}

impl ShapedPair {
    pub(super) fn split(self) -> Result<(Pair, Option<proto::Shape>), Failure> {
        let (mut pair, ShapeFlags { extra_steps, length, rungs, no_shortcuts, max_memory_bytes }) =
            (self.pair, self.shape);
        if max_memory_bytes.is_some() && pair.common.remote.server.is_some() {
            return Err(Failure::error("with --server, --max-memory-bytes is the server's to set"));
        }
        pair.common.remote.max_memory_bytes = max_memory_bytes;
        pair.rung_count = rungs.len();
        let (extra_steps, length) = (extra_steps.unwrap_or(0), length.unwrap_or(0));
        Ok((pair, Some(proto::Shape { extra_steps, length, rungs, no_shortcuts })))
    }
}

/// The words, the rules, and who answers.
#[derive(Args, Debug)]
pub(super) struct CommonFlags {
    /// A dictionary's name, or name@fingerprint to insist on exactly those words
    #[arg(long, short, value_name = "NAME", default_value = "en", conflicts_with = "words")]
    pub(super) dictionary: String,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    /// Set by the commands that use a second dictionary.
    #[arg(skip)]
    pub(super) needs_whole_catalog: bool,
    /// Set by the commands whose answer depends on scores, whatever the rules.
    #[arg(skip)]
    pub(super) uses_scores: bool,
    #[command(flatten)]
    pub(super) source: SourceFlags,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
    #[command(flatten)]
    pub(super) remote: Remote,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Accept an end word that is not in the dictionary
    #[arg(long)]
    allow_unlisted_end: bool,
    /// Treat these words as absent: WORD,WORD or a word file; may be repeated
    #[arg(long, value_name = "WORDS", value_parser = words_or_file)]
    avoid: Vec<WordsOrFile>,
    /// Treat words with a lower score, or none, as absent
    #[arg(long, value_name = "SCORE", allow_hyphen_values = true)]
    min_score: Option<f64>,
    /// Every step must raise the score
    #[arg(long)]
    uphill: bool,
    /// An uphill step must raise the score by more than this, such as an assay's noise
    #[arg(long, value_name = "GAIN", allow_hyphen_values = true)]
    min_gain: Option<f64>,
    /// A step may also add a letter or drop one
    #[arg(long)]
    add_or_drop: bool,
    /// A step may also put the letters in another order
    #[arg(long)]
    rearrange: bool,
}

impl RuleFlags {
    pub(super) fn message(&self) -> proto::Rules {
        let Self {
            allow_unlisted_end,
            ref avoid,
            min_score,
            uphill,
            add_or_drop,
            rearrange,
            min_gain,
        } = *self;
        proto::Rules {
            allow_unlisted_end,
            avoid: avoid.concat(),
            min_score,
            uphill,
            add_or_drop,
            rearrange,
            min_gain: min_gain.unwrap_or(0.0),
        }
    }

    /// What is wrong, if an entry of `--avoid` is several words and so avoids none.
    pub(super) fn avoided_phrase(&self) -> Option<String> {
        let phrase =
            self.avoid.iter().flatten().find(|entry| entry.trim().contains(char::is_whitespace))?;
        Some(format!(
            "--avoid {} is not one word; put commas between words",
            crate::engine::excerpt(phrase)
        ))
    }
}

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Connection")]
pub(super) struct Remote {
    /// Ask this server, as http://HOST:PORT or https://HOST:PORT; without it, the command answers by itself
    #[arg(long, env = crate::options::unless_empty("WORD_LADDER_SERVER"), value_name = "URL")]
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
    /// How many tries in a row may fail before a call or a broken stream is given up
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub(super) retries: u32,
    /// The deadline for each call and its retries, such as 30s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub(super) timeout: Option<Duration>,
    /// The limits that hold in-process too, which some commands can set.
    #[arg(skip)]
    pub(super) max_puzzle_steps: Option<u64>,
    #[arg(skip)]
    pub(super) max_memory_bytes: Option<usize>,
}
