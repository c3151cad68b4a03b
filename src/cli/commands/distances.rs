//! `word-ladder distances`.

use clap::Args;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::proto::WordDistance;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The word that distances are measured to
    end: String,
    /// Leave out words further away than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_steps: Option<i32>,
    /// Also print each word's score
    #[arg(long)]
    scores: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.common.uses_scores = flags.scores;
    let context = Context::for_ends(&flags.common, [None, Some(&flags.end)], 0).await?;
    let request =
        request!(context, DistancesRequest { end_word: flags.end, max_steps: flags.max_steps });
    let mut stream = context.client.stream(request);
    while let Some(message) = stream.next().await? {
        (message.words.iter()).try_for_each(|entry| print_distance(entry, flags.scores, out))?;
    }
    Ok(())
}

pub(super) fn print_distance(
    entry: &WordDistance,
    with_score: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    let word = &entry.word;
    let text = || match (with_score, entry.steps) {
        (true, steps) => format!("{word}\t{}\t{}", cell(steps), cell(entry.score)),
        (false, Some(steps)) => format!("{word}\t{steps}"),
        (false, None) => word.clone(),
    };
    out.result(text, || json::with_key_if(with_score, "score", entry))
}

fn cell(value: Option<impl ToString>) -> String {
    value.as_ref().map_or_else(String::new, ToString::to_string)
}
