//! `word-ladder all`.

use clap::Args;
use num_bigint::BigUint;
use serde_json::json;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::options::ShapedPair;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::client::Client;
use crate::proto::{AllLaddersRequest, CountRequest};

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Ladders to skip; any number of digits
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    offset: String,
    /// The most ladders to print
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<i64>,
    /// Print them in an order that this seed shuffles, so that the first few are a sample
    #[arg(long, value_name = "SEED", allow_negative_numbers = true)]
    shuffle: Option<i64>,
    /// Show no progress bar; use this when piping into a command that prints to the terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) ends: ShapedPair,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let (pair, shape) = flags.ends.split()?;
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        AllLaddersRequest {
            begin_word: pair.begin.clone(),
            end_word: pair.end.clone(),
            offset: flags.offset,
            limit: flags.limit,
            shuffle_seed: flags.shuffle,
            shape,
            ..Default::default()
        }
    );
    let mut stream = context.client.all_ladders(request.clone());
    let mut progress = Progress::new("ladders", !flags.no_progress);
    loop {
        let ladders = match stream.next().await {
            Ok(Some(ladders)) => ladders,
            Ok(None) => {
                return context.require_ladder(stream.outcome().unwrap_or_default(), &pair).await;
            }
            Err(status) => {
                if stream.outcome().is_none() {
                    return Err(status.into());
                }
                let (cause, offset) = (Failure::cause_of(&status), stream.offset());
                let advice = format!("the output is incomplete, and goes on at --offset {offset}");
                return Err(Failure::Error(format!("{cause}; {advice}")));
            }
        };
        let print = || {
            let mut words = Vec::new();
            for ladder in ladders.iter() {
                words.splice(.., ladder);
                out.result(|| words.join(" "), || json!({"words": words}))?;
            }
            out.flush()
        };
        let total = async || total(&context.client, &request).await;
        progress.advance(ladders.iter().len(), total, print).await?;
    }
}

/// How many ladders `request` will give, if that fits a progress bar.
async fn total(client: &Client, request: &AllLaddersRequest) -> Option<u64> {
    let request = request.clone();
    let answer = client.call(CountRequest {
        begin_word: request.begin_word,
        end_word: request.end_word,
        word_list: request.word_list,
        word_scores: request.word_scores,
        dictionary: request.dictionary,
        rules: request.rules,
        shape: request.shape,
    });
    let count: BigUint = answer.await.ok()?.count.parse().ok()?;
    let offset: BigUint = request.offset.parse().unwrap_or_default();
    let left = count.max(offset.clone()) - offset;
    let limit = request.limit.map(i64::unsigned_abs);
    u64::try_from(left).ok().into_iter().chain(limit).min()
}
