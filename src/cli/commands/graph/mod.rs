//! `word-ladder graph`.

mod dot;

use clap::Args;
use dot::Dot;
use serde_json::json;

use crate::cli::client::{Client, next, outcome_of, request, require_ladder};
use crate::cli::failure::Failure;
use crate::cli::options::Pair;
use crate::cli::output::Output;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Also print each word's score
    #[arg(long)]
    scores: bool,
    #[command(flatten)]
    pub(super) pair: Pair,
}

pub(super) async fn run(Flags { scores, pair }: Flags, out: &mut Output) -> Result<(), Failure> {
    let mut client = Client::for_pair(&pair).await?;
    if scores {
        client.revision.needed_for("--scores");
    }
    let request = request!(
        client,
        LadderGraphRequest { begin_word: pair.begin.clone(), end_word: pair.end.clone() }
    );
    let response = client.stub.ladder_graph(request).await?;
    require_ladder(outcome_of(response.metadata()), &pair, &client.folding)?;
    let mut stream = response.into_inner();
    let mut dot = Dot::default();
    while let Some(message) = next(&mut stream).await? {
        for mut node in message.nodes {
            node.score.take_if(|_| !scores);
            let json = || {
                let mut json = json!({
                    "word": node.word, "layer": node.layer(),
                    "parents": node.parents, "count": node.count,
                });
                if scores {
                    json["score"] = node.score.into();
                }
                json
            };
            out.result(|| dot.node(&node), json)?;
        }
    }
    if out.json { Ok(()) } else { out.line(Dot::END) }
}
