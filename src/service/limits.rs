//! What one call, and all calls together, may cost.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Command, FromArgMatches};

/// Ids and offsets inside the engine are 32 bits wide.
const LARGEST_REQUEST: usize = 1 << 30;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// The largest request, also after decompression
    #[arg(long, env = "WORD_LADDER_MAX_REQUEST_BYTES", value_name = "SIZE")]
    #[arg(default_value = "32MiB", value_parser = parse_request_size)]
    pub(crate) max_request_bytes: usize,

    /// The most entries in all the lists of one request
    #[arg(long, env = "WORD_LADDER_MAX_WORDS", value_name = "N")]
    #[arg(default_value_t = 2_000_000, value_parser = positive())]
    pub(crate) max_words: usize,

    /// The longest word or entry in a request
    #[arg(long, env = "WORD_LADDER_MAX_WORD_BYTES", value_name = "SIZE")]
    #[arg(default_value = "4096", value_parser = parse_positive_size)]
    pub(crate) max_word_bytes: usize,

    /// The most streams open at once, over all connections
    #[arg(long, env = "WORD_LADDER_MAX_STREAMS", value_name = "N")]
    #[arg(default_value_t = 1024, value_parser = positive())]
    pub(crate) max_streams: usize,

    /// The most searches of over about a tenth of a second at once; 8 for each core by default
    #[arg(long, env = "WORD_LADDER_MAX_LONG_SEARCHES", value_name = "N")]
    #[arg(default_value_t = 8 * cores(), value_parser = positive())]
    pub(crate) max_long_searches: usize,

    /// The memory that requests, searches and open streams share
    #[arg(long, env = "WORD_LADDER_MAX_MEMORY_BYTES", value_name = "SIZE")]
    #[arg(default_value = "1GiB", value_parser = parse_positive_size)]
    pub(crate) max_memory_bytes: usize,

    /// The most decimal digits in a count or an offset
    #[arg(long, env = "WORD_LADDER_MAX_COUNT_DIGITS", value_name = "N")]
    #[arg(default_value_t = 100_000, value_parser = positive())]
    pub(crate) max_count_digits: usize,

    /// The most search steps spent on finding the next puzzle
    #[arg(long, env = "WORD_LADDER_MAX_PUZZLE_STEPS", value_name = "N")]
    #[arg(default_value_t = 1_000_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) max_puzzle_steps: u64,

    /// How long a stream or an upload may make no progress
    #[arg(long, env = "WORD_LADDER_STALL_TIMEOUT", value_name = "TIME")]
    #[arg(default_value = "5m", value_parser = parse_positive_time)]
    pub(crate) stall_timeout: Duration,

    /// Stands in for `max_memory_bytes` where that is lifted, since shapes have no other bound.
    #[arg(skip)]
    pub(crate) memory_for_shapes: Option<usize>,
}

impl Limits {
    /// The flags' defaults, whatever the environment says.
    pub(crate) fn defaults() -> Self {
        let command = Self::augment_args(Command::new("limits")).mut_args(|arg| arg.env(None));
        Self::from_arg_matches(&command.get_matches_from(["limits"]))
            .expect("every limit has a default")
    }
}

pub(super) fn cores() -> usize {
    *crate::engine::CORES
}

pub(crate) fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1 << 28)
}

/// Bytes, plain ("4096") or with a unit ("32MiB").
pub(crate) fn parse_size(text: &str) -> Result<usize, String> {
    let size: ByteSize = (text.parse()).map_err(|_| "expected a size such as 4096 or 32MiB")?;
    let bytes = isize::try_from(size.as_u64()).map_err(|_| "too large")?;
    Ok(bytes.unsigned_abs())
}

pub(crate) fn parse_positive_size(text: &str) -> Result<usize, String> {
    match parse_size(text)? {
        0 => Err("must be at least 1".into()),
        size => Ok(size),
    }
}

fn parse_request_size(text: &str) -> Result<usize, String> {
    match parse_positive_size(text)? {
        size if size > LARGEST_REQUEST => Err("must be at most 1GiB".into()),
        size => Ok(size),
    }
}

pub(crate) fn parse_positive_time(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("must be more than 0".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}
