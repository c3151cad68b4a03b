//! `word-ladder neighbors`.

use clap::Args;

use super::distances::print_distance;
use crate::cli::context::{Context, letters_in, request};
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

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let context = Context::open(&flags.common, Some(letters_in(&flags.word))).await?;
    let request = request!(
        context,
        NeighborsRequest { word: flags.word.clone(), end_word: flags.end.unwrap_or_default() }
    );
    let neighbors = context.client.call(request).await?.neighbors;
    context.check_scores(flags.scores)?;
    if neighbors.is_empty() {
        return Err(Failure::No(format!("no move leads on from {}", excerpt(&flags.word))));
    }
    (neighbors.iter()).try_for_each(|entry| print_distance(entry, flags.scores, out))
}
