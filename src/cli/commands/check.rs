//! `word-ladder check`.

use clap::Args;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::engine::excerpt;
use crate::proto::check_ladder_response::{Fault, fault::Reason};

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The words played, from the begin word on
    #[arg(required = true, value_name = "WORD")]
    played: Vec<String>,
    /// The goal
    #[arg(long, value_name = "WORD")]
    end: Option<String>,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let context =
        Context::for_ends(&flags.common, [Some(&flags.played[0]), flags.end.as_deref()], 0).await?;
    let request = request!(
        context,
        CheckLadderRequest { words: flags.played.clone(), end_word: flags.end.unwrap_or_default() }
    );
    let verdict = context.client.call(request).await?;
    let text = || match (verdict.valid(), verdict.complete(), verdict.shortest_length) {
        (false, ..) => "invalid".into(),
        (_, _, None) => "valid".into(),
        (_, true, Some(par)) => {
            format!("complete at length {}; par is {par}", flags.played.len())
        }
        (_, false, Some(0)) => "valid so far; no ladder reaches the end word".into(),
        (_, false, Some(par)) => format!("valid so far; par is {par}"),
    };
    out.result(text, || json::of(&verdict))?;
    if verdict.valid() {
        return Ok(());
    }
    let explain = |fault: &Fault| {
        let word = flags.played.get(fault.index as usize).map_or("", String::as_str);
        let reason = match fault.reason() {
            Reason::NotOneLetterApart => "is not one letter from the word before",
            Reason::NotListed if fault.excluded => "is a listed word, but the rules exclude it",
            Reason::NotListed => "is not a listed word of the right length",
            Reason::NotUphill => "does not raise the score",
            Reason::Unspecified => "is not a legal move",
        };
        format!("move {}: {} {reason}", fault.index, excerpt(word))
    };
    let reasons: Vec<String> = verdict.faults.iter().map(explain).collect();
    Err(Failure::No(reasons.join("\n")))
}
