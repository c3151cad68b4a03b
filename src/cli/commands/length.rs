//! `word-ladder length`.

use serde_json::json;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::options::Pair;
use crate::cli::output::Output;

pub(super) async fn run(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        LengthRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone() }
    );
    let answer = context.client.call(request).await?;
    let (length, outcome) = (answer.length(), answer.outcome());
    let json = || json!({"length": length, "outcome": outcome.as_str_name(), "dictionary": answer.dictionary});
    out.result(|| length, json)?;
    context.require_ladder(outcome, &pair).await
}
