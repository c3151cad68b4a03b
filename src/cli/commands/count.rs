//! `word-ladder count`.

use serde_json::json;

use crate::cli::context::{Context, request, require_ladder};
use crate::cli::failure::Failure;
use crate::cli::options::Pair;
use crate::cli::output::Output;

pub(super) async fn run(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let mut context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        CountRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone() }
    );
    let answer = context.client.call(request).await?;
    let json = || {
        json!({
            "count": answer.count,
            "length": answer.length(),
            "outcome": answer.outcome().as_str_name(),
            "dictionary": answer.dictionary,
        })
    };
    out.result(|| &answer.count, json)?;
    require_ladder(answer.outcome(), &pair, &context.folding)
}
