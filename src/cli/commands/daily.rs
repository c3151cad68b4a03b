//! `word-ladder daily`.

use clap::Args;
use serde_json::json;
use tonic::Code;

use crate::catalog::Catalog;
use crate::cli::connection;
use crate::cli::failure::Failure;
use crate::cli::options::Remote;
use crate::cli::output::Output;
use crate::proto::DailyPuzzleRequest;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The day, as 2027-01-31 [default: today in UTC]
    date: Option<String>,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    remote: Remote,
}

pub(super) async fn run(
    Flags { date, remote, .. }: Flags,
    out: &mut Output,
) -> Result<(), Failure> {
    let client = match &remote.server {
        None => connection::in_process(Catalog::new(None, 0), &remote)?,
        Some(server) => connection::remote(server, &remote).await?,
    };
    let day = match client.call(DailyPuzzleRequest { date: date.unwrap_or_default() }).await {
        Err(status) if status.code() == Code::NotFound => {
            return Err(Failure::No(status.message().into()));
        }
        answer => answer?,
    };
    let solution = day.solution.unwrap_or_default().words;
    let text = || {
        let columns =
            [&day.date, &day.begin_word, &day.end_word, &day.length.to_string(), &day.count];
        format!(
            "{}\t{}\t{}",
            columns.map(String::as_str).join("\t"),
            solution.join(" "),
            day.rungs.join(",")
        )
    };
    let json = || {
        json!({
            "date": day.date,
            "beginWord": day.begin_word,
            "endWord": day.end_word,
            "length": day.length,
            "count": day.count,
            "solution": {"words": solution},
            "rungs": day.rungs,
            "dictionary": day.dictionary,
            "rules": {"avoid": day.rules.unwrap_or_default().avoid},
            "hiddenWords": day.hidden_words,
        })
    };
    out.result(text, json)
}
