//! `word-ladder all`.

use std::time::Duration;

use clap::Args;
use num_bigint::BigUint;
use serde_json::json;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::options::ShapedPair;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::client::{Client, LadderStream};
use crate::proto::{AllLaddersRequest, CountRequest};

/// The output waits for the count that a progress bar needs, but no longer than this.
const COUNT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Ladders to skip; any number of digits
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    offset: String,
    /// Start after this ladder, such as the last line of an earlier run, with spaces or commas
    #[arg(long, value_name = "LADDER", conflicts_with = "shuffle")]
    after: Option<String>,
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
            after: flags.after.as_deref().map(words_of).unwrap_or_default(),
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
                let (cause, flag) = (Failure::cause_of(&status), flag_to_go_on(&request, &stream));
                let advice = format!("the output is incomplete, and goes on at {flag}");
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

/// Commas part the words only if spaces alone do not, since a word can have a comma but no space.
fn words_of(ladder: &str) -> Vec<String> {
    let words: Vec<&str> = ladder.split_whitespace().collect();
    let has_commas_between = words.iter().rev().skip(1).all(|word| word.ends_with(','));
    match has_commas_between {
        true => ladder.trim().split(',').map(Into::into).collect(),
        false => words.into_iter().map(Into::into).collect(),
    }
}

/// An offset is the shorter to type, but for longer ladders it may need a count.
fn flag_to_go_on(request: &AllLaddersRequest, stream: &LadderStream) -> String {
    let is_shortest = (request.shape.as_ref())
        .is_none_or(|shape| shape.extra_steps == 0 && shape.length == 0 && shape.rungs.is_empty());
    match stream.after() {
        after if is_shortest || request.shuffle_seed.is_some() || after == request.after => {
            format!("--offset {}", stream.offset())
        }
        after => {
            let skipped = if request.offset == "0" { "" } else { "--offset 0 " };
            format!("{skipped}--after='{}'", after.join(" ").replace('\'', r"'\''"))
        }
    }
}

/// How many ladders `request` will give, if that fits a progress bar.
async fn total(client: &Client, request: &AllLaddersRequest) -> Option<u64> {
    let (request, limit) = (request.clone(), request.limit.map(i64::unsigned_abs));
    if !request.after.is_empty() {
        return limit;
    }
    let client = client.clone().retries(0).timeout(Some(COUNT_TIMEOUT));
    let answer = client.call(CountRequest {
        begin_word: request.begin_word,
        end_word: request.end_word,
        word_list: request.word_list,
        word_scores: request.word_scores,
        dictionary: request.dictionary,
        rules: request.rules,
        shape: request.shape,
    });
    let Ok(answer) = answer.await else { return limit };
    let count: BigUint = answer.count.parse().ok()?;
    let offset: BigUint = request.offset.parse().unwrap_or_default();
    let left = count.max(offset.clone()) - offset;
    u64::try_from(left).ok().into_iter().chain(limit).min()
}
