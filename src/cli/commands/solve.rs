//! `word-ladder solve`.

use serde_json::json;

use crate::cli::client::{Client, request, require_ladder};
use crate::cli::failure::Failure;
use crate::cli::options::Pair;
use crate::cli::output::Output;

pub(super) async fn run(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let mut client = Client::for_pair(&pair).await?;
    client.revision.needed_for("solve");
    let request = request!(
        client,
        SolveRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone() }
    );
    let answer = client.stub.solve(request).await?.into_inner();
    let words = answer.ladder.as_ref().map(|ladder| &ladder.words);
    let text = || {
        format!(
            "{}\t{}\t{}",
            answer.length(),
            answer.count,
            words.map(|words| words.join(" ")).unwrap_or_default()
        )
    };
    let json = || {
        json!({
            "length": answer.length(),
            "count": answer.count,
            "ladder": words.map(|words| json!({"words": words})),
            "lowestScore": answer.lowest_score,
            "outcome": answer.outcome().as_str_name(),
            "dictionary": answer.dictionary,
        })
    };
    out.result(text, json)?;
    require_ladder(answer.outcome(), &pair, &client.folding)
}
