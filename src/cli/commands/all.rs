//! `word-ladder all`.

use clap::Args;
use num_bigint::BigUint;
use serde_json::json;

use crate::cli::client::{Client, Stub, request, require_ladder};
use crate::cli::failure::Failure;
use crate::cli::options::Pair;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::resume::ResumingStream;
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
    /// How often to resume a broken stream from --server without getting further
    #[arg(long, value_name = "N", default_value_t = 8)]
    retries: u32,
    /// Show no progress bar, for a pipe whose end prints to the same terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) pair: Pair,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let pair = flags.pair;
    let mut client = Client::for_pair(&pair).await?;
    flags.shuffle.inspect(|_| client.revision.needed_for("--shuffle"));
    let request = request!(
        client,
        AllLaddersRequest {
            begin_word: pair.begin.clone(),
            end_word: pair.end.clone(),
            offset: flags.offset,
            limit: flags.limit,
            shuffle_seed: flags.shuffle,
            // A server that is too old for `packed` then sends plain ladders, as many as fit.
            packed: true,
            batch_size: i32::MAX,
            with_summary: false,
        }
    );
    let mut stream = ResumingStream::new(client.stub.clone(), request.clone(), flags.retries);
    let mut progress = Progress::new("ladders", !flags.no_progress);
    while let Some(ladders) = stream.next_batch().await? {
        let total = async || total(&mut client.stub, &request).await;
        let print = || {
            ladders.each(|words| out.result(|| words.join(" "), || json!({"words": words})))?;
            out.flush()
        };
        progress.advance(ladders.len(), total, print).await?;
    }
    require_ladder(stream.outcome, &pair, &client.folding)
}

/// How many ladders `request` will give, if that fits a progress bar.
async fn total(stub: &mut Stub, request: &AllLaddersRequest) -> Option<u64> {
    let request = request.clone();
    let answer = stub.count(CountRequest {
        begin_word: request.begin_word,
        end_word: request.end_word,
        word_list: request.word_list,
        dictionary: request.dictionary,
        rules: request.rules,
    });
    let count: BigUint = answer.await.ok()?.into_inner().count.parse().ok()?;
    let offset: BigUint = request.offset.parse().unwrap_or_default();
    let left = count.max(offset.clone()) - offset;
    let limit = request.limit.map(i64::unsigned_abs);
    u64::try_from(left).ok().into_iter().chain(limit).min()
}
