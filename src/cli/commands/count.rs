//! `word-ladder count`.

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::ShapedPair;
use crate::cli::output::Output;

pub(super) async fn run(ends: ShapedPair, out: &mut Output) -> Result<(), Failure> {
    let (pair, shape) = ends.split()?;
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        CountRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone(), shape }
    );
    let answer = context.client.call(request).await?;
    out.result(|| &answer.count, || json::of(&answer))?;
    context.require_ladder(answer.outcome(), &pair).await
}
