//! `word-ladder daily`.

use clap::Args;
use tonic::Code;

use crate::catalog::Catalog;
use crate::cli::connection;
use crate::cli::failure::Failure;
use crate::cli::json;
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
    let solution = day.solution.clone().unwrap_or_default().words;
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
    out.result(text, || json::of(&day))
}
