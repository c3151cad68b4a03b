//! `word-ladder length`.

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::Pair;
use crate::cli::output::Output;

pub(super) async fn run(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        LengthRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone() }
    );
    let answer = context.client.call(request).await?;
    out.result(|| answer.length(), || json::of(&answer))?;
    context.require_ladder(answer.outcome(), &pair).await
}
