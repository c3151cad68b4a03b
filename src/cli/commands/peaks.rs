//! `word-ladder peaks`.

use clap::Args;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Print only this many of the highest [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<i32>,
    /// Also print how many words are on each peak or can climb to it
    #[arg(long)]
    basins: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.common.uses_scores = true;
    let context = Context::open(&flags.common, None).await?;
    let request = request!(context, PeaksRequest { limit: flags.limit, with_basins: flags.basins });
    let (mut stream, mut is_missing) = (context.client.stream(request), flags.limit != Some(0));
    while let Some(message) = stream.next().await? {
        is_missing = false;
        for peak in &message.peaks {
            let basin = peak.basin.map_or_else(String::new, |words| format!("\t{words}"));
            let row = || format!("{}\t{}{basin}", peak.words.join(" "), peak.score());
            out.result(row, || json::of(peak))?;
        }
    }
    match is_missing {
        true => Err(Failure::No("no peak: the rules leave no word with a score".into())),
        false => Ok(()),
    }
}
