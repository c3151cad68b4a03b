//! `word-ladder solve`.

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::ShapedPair;
use crate::cli::output::Output;

pub(super) async fn run(ends: ShapedPair, out: &mut Output) -> Result<(), Failure> {
    let (mut pair, shape) = ends.split()?;
    pair.common.uses_scores = true;
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        SolveRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone(), shape }
    );
    let answer = context.client.call(request).await?;
    let words = answer.ladder.as_ref().map(|ladder| &ladder.words);
    let text = || {
        format!(
            "{}\t{}\t{}",
            answer.length(),
            answer.count,
            words.map(|words| words.join(" ")).unwrap_or_default()
        )
    };
    out.result(text, || json::of(&answer))?;
    context.require_ladder(answer.outcome(), &pair).await
}
