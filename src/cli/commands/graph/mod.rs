//! `word-ladder graph`.

pub(super) mod dot;

use clap::Args;
use dot::Dot;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::ShapedPair;
use crate::cli::output::Output;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Also print each word's score
    #[arg(long)]
    scores: bool,
    #[command(flatten)]
    pub(super) ends: ShapedPair,
}

pub(super) async fn run(Flags { scores, ends }: Flags, out: &mut Output) -> Result<(), Failure> {
    let (mut pair, shape) = ends.split()?;
    pair.common.uses_scores = scores;
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        LadderGraphRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone(), shape }
    );
    let (mut stream, mut dot) = (context.client.stream(request), Dot::default());
    while let Some(message) = stream.next().await? {
        for mut node in message.nodes {
            node.score.take_if(|_| !scores);
            out.result(|| dot.node(&node), || json::with_key_if(scores, "score", &node))?;
        }
    }
    context.require_ladder(stream.outcome().unwrap_or_default(), &pair).await?;
    if out.json { Ok(()) } else { out.line(Dot::END) }
}
