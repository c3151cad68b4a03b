//! `word-ladder sample`.

use clap::Args;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::ShapedPair;
use crate::cli::output::{Output, note};
use crate::proto::{Outcome, SampleResponse};

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// How many ladders, up to 10000; with 0, print the estimate of their number alone
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    limit: i32,
    /// Another seed draws other ladders
    #[arg(long, value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    #[command(flatten)]
    pub(super) ends: ShapedPair,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let (pair, shape) = flags.ends.split()?;
    let context = Context::for_pair(&pair).await?;
    let request = request!(
        context,
        SampleRequest {
            begin_word: pair.begin.clone(),
            end_word: pair.end.clone(),
            shape,
            limit: Some(flags.limit),
            seed: flags.seed
        }
    );
    let answer = context.client.call(request).await?;
    if out.json || flags.limit == 0 {
        out.result(|| count_of(&answer), || json::of(&answer))?;
    } else if answer.outcome() == Outcome::Found {
        answer.ladders.iter().try_for_each(|ladder| out.line(ladder.words.join(" ")))?;
        out.flush()?;
        let about = if answer.standard_error() > 0.0 { "about " } else { "" };
        note(format_args!("drawn from {about}{}", count_of(&answer)));
    }
    context.require_ladder(answer.outcome(), &pair).await
}

/// With only the digits that are known.
fn count_of(answer: &SampleResponse) -> String {
    let count = answer.estimated_count();
    let is_exact = answer.standard_error() == 0.0 && count < (1u64 << f64::MANTISSA_DIGITS) as f64;
    if is_exact { count.to_string() } else { format!("{count:.2e}") }
}
