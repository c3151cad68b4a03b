//! `word-ladder climb`.

mod dot;

use clap::{Args, ValueEnum};
use dot::Routes;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::engine::excerpt;
use crate::proto::climb_request;
use crate::proto::climb_response::{LikelyLadder, Visit};

const DEFAULT_LADDERS: i32 = 10;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Where the walk begins [default: any word, each as likely]
    begin: Option<String>,
    /// The same as --end
    #[arg(value_name = "END", conflicts_with = "end")]
    second_word: Option<String>,
    /// Print the likeliest ladders that lead to this word
    #[arg(long, value_name = "WORD")]
    end: Option<String>,
    /// How the walk chooses among the uphill moves
    #[arg(long, value_name = "HOW", ignore_case = true, default_value = "by-gain")]
    choice: Choice,
    /// Print this many of the likeliest ladders [default: 10 with --end or --dot]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_ladders: Option<i32>,
    /// Print this many of the likeliest words [default: all, or none after ladders]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_words: Option<i32>,
    /// Of the words, print only those where the walk stops
    #[arg(long)]
    stops: bool,
    /// Draw the likeliest ladders in Graphviz DOT, each step as wide as its chance
    #[arg(long, conflicts_with_all = ["json", "max_words", "stops"])]
    dot: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Choice {
    /// In proportion to the score that each gains
    ByGain,
    /// All are equally likely
    Equal,
    /// Only those that gain most
    Greedy,
}

impl From<Choice> for climb_request::Choice {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::ByGain => Self::ByGain,
            Choice::Equal => Self::Equal,
            Choice::Greedy => Self::Greedy,
        }
    }
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.common.uses_scores = true;
    let (begin, end) =
        (flags.begin.as_deref(), flags.end.as_deref().or(flags.second_word.as_deref()));
    // A walk from any word needs the words of every length, whatever its end.
    let context = match begin.filter(|begin| !begin.is_empty()) {
        Some(_) => Context::for_ends(&flags.common, [begin, end], 0).await?,
        None => Context::open(&flags.common, None).await?,
    };
    let implies_ladders = flags.dot || end.is_some();
    let max_ladders =
        flags.max_ladders.unwrap_or(if implies_ladders { DEFAULT_LADDERS } else { 0 });
    let only_ladders = flags.dot || max_ladders > 0 && !flags.stops;
    let max_words = flags.max_words.or(only_ladders.then_some(0));
    let request = request!(
        context,
        ClimbRequest {
            begin_word: begin.unwrap_or_default().into(),
            end_word: end.unwrap_or_default().into(),
            choice: climb_request::Choice::from(flags.choice).into(),
            max_ladders,
            // The words that stop are picked here, so the service cannot know how many to send.
            max_words: max_words.filter(|&most| most <= 0 || !flags.stops),
        }
    );
    let mut words_left = max_words.map_or(usize::MAX, |most| most.unsigned_abs() as usize);
    let (mut stream, mut routes) = (context.client.stream(request), Routes::default());
    let (mut has_ladder, mut has_word) = (false, false);
    while let Some(message) = stream.next().await? {
        has_ladder |= !message.ladders.is_empty();
        has_word |= !message.visits.is_empty();
        for ladder in &message.ladders {
            match flags.dot {
                true => routes.add(ladder),
                false => out.result(|| ladder_row(ladder), || json::of(ladder))?,
            }
        }
        for visit in message.visits.iter().filter(|v| v.stops || !flags.stops).take(words_left) {
            out.result(|| visit_row(visit), || json::of(visit))?;
            words_left -= 1;
        }
    }
    if max_ladders > 0 && !has_ladder || max_words != Some(0) && !has_word {
        return Err(Failure::No(match end.filter(|_| max_ladders > 0) {
            Some(end) => format!("no ladder: the walk never comes to {}", excerpt(end)),
            None => "no walk: the rules leave no word with a score".into(),
        }));
    }
    if flags.dot { routes.lines().try_for_each(|line| out.line(line)) } else { Ok(()) }
}

fn ladder_row(ladder: &LikelyLadder) -> String {
    format!("{}\t{:?}", ladder.words.join(" "), rounded(ladder.chance()))
}

fn visit_row(visit: &Visit) -> String {
    let (chance, then) = (rounded(visit.chance()), if visit.stops { "stops" } else { "climbs" });
    format!("{}\t{}\t{chance:?}\t{then}", visit.word, visit.score())
}

/// To twelve digits, which hides the rounding of the sums.
fn rounded(chance: f64) -> f64 {
    format!("{chance:.11e}").parse().unwrap_or(chance)
}
