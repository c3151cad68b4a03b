//! `word-ladder neighbors`.

use clap::Args;

use super::distances::print_distance;
use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::engine::excerpt;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The word to move from
    word: String,
    /// The goal, by which the moves are ranked
    end: Option<String>,
    /// Also print each word's score
    #[arg(long)]
    scores: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.common.uses_scores = flags.scores;
    let context =
        Context::for_ends(&flags.common, [Some(&flags.word), flags.end.as_deref()], 0).await?;
    let request = request!(
        context,
        NeighborsRequest { word: flags.word.clone(), end_word: flags.end.unwrap_or_default() }
    );
    let neighbors = context.client.call(request).await?.neighbors;
    if neighbors.is_empty() {
        return Err(Failure::No(format!("no move leads on from {}", excerpt(&flags.word))));
    }
    (neighbors.iter()).try_for_each(|entry| print_distance(entry, flags.scores, out))
}
