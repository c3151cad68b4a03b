//! `word-ladder distances`.

use clap::Args;
use serde_json::json;

use crate::cli::client::{Client, letters_in, next, request};
use crate::cli::failure::Failure;
use crate::cli::options::Scope;
use crate::cli::output::Output;
use crate::proto::WordDistance;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The word that distances are measured to
    end: String,
    /// Leave out words further away than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_steps: Option<i32>,
    #[command(flatten)]
    pub(super) scope: Scope,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let mut client = Client::open(&flags.scope, letters_in(&flags.end)).await?;
    let request =
        request!(client, DistancesRequest { end_word: flags.end, max_steps: flags.max_steps });
    let mut stream = client.stub.distances(request).await?.into_inner();
    while let Some(message) = next(&mut stream).await? {
        (message.words.iter()).try_for_each(|entry| print_distance(entry, out))?;
    }
    Ok(())
}

pub(super) fn print_distance(entry: &WordDistance, out: &mut Output) -> Result<(), Failure> {
    let text = || match entry.steps {
        Some(steps) => format!("{}\t{steps}", entry.word),
        None => entry.word.clone(),
    };
    out.result(text, || json!({"word": entry.word, "steps": entry.steps}))
}
