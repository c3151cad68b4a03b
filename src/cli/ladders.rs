//! The commands about the shortest ladders between two words.

use num_bigint::BigUint;
use serde_json::json;

use super::args::{All, Pair};
use super::dot::Dot;
use super::inquiry::{Client, Inquiry, letters_in, next, request, require_ladder};
use super::progress::Progress;
use super::resume::{ResumingStream, outcome_of};
use super::{Failure, Output};
use crate::proto::{AllLaddersRequest, CountRequest};

const BATCH_SIZE: i32 = 1000;

impl Pair {
    async fn open(&self) -> Result<Inquiry, Failure> {
        Inquiry::open(&self.source, letters_in(&self.begin)).await
    }
}

/// A request about `$pair`, with any further fields.
macro_rules! about {
    ($pair:expr, $inquiry:expr, $request:ident { $($fields:tt)* }) => {
        request!($inquiry, $request {
            begin_word: $pair.begin.clone(),
            end_word: $pair.end.clone(),
            $($fields)*
        })
    };
}

pub(super) async fn length(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = pair.open().await?;
    let request = about!(pair, inquiry, LengthRequest {});
    let answer = inquiry.client.length(request).await?.into_inner();
    let (length, outcome) = (answer.length(), answer.outcome());
    let json = || json!({"length": length, "outcome": outcome.as_str_name(), "dictionary": answer.dictionary});
    out.result(|| length, json)?;
    require_ladder(outcome, &pair.begin, &pair.end)
}

pub(super) async fn count(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = pair.open().await?;
    let request = about!(pair, inquiry, CountRequest {});
    let answer = inquiry.client.count(request).await?.into_inner();
    let json = || {
        json!({
            "count": answer.count,
            "length": answer.length(),
            "outcome": answer.outcome().as_str_name(),
            "dictionary": answer.dictionary,
        })
    };
    out.result(|| &answer.count, json)?;
    require_ladder(answer.outcome(), &pair.begin, &pair.end)
}

pub(super) async fn all(args: All, out: &mut Output) -> Result<(), Failure> {
    let pair = args.pair;
    let mut inquiry = pair.open().await?;
    let request = about!(
        pair,
        inquiry,
        AllLaddersRequest { offset: args.offset, limit: args.limit, batch_size: BATCH_SIZE }
    );
    let mut stream = ResumingStream::new(inquiry.client.clone(), request.clone(), args.retries);
    let mut progress = Progress::new("ladders", !args.no_progress);
    while let Some(ladders) = stream.next_batch().await? {
        let total = async || total(&mut inquiry.client, &request).await;
        let print = || {
            for ladder in &ladders {
                out.result(|| ladder.words.join(" "), || json!({"words": ladder.words}))?;
            }
            out.flush()
        };
        progress.advance(ladders.len(), total, print).await?;
    }
    require_ladder(stream.outcome, &pair.begin, &pair.end)
}

/// How many ladders `request` will give, if that fits a progress bar.
async fn total(client: &mut Client, request: &AllLaddersRequest) -> Option<u64> {
    let request = request.clone();
    let answer = client.count(CountRequest {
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

pub(super) async fn graph(pair: Pair, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = pair.open().await?;
    let request = about!(pair, inquiry, LadderGraphRequest {});
    let response = inquiry.client.ladder_graph(request).await?;
    require_ladder(outcome_of(response.metadata()), &pair.begin, &pair.end)?;
    let mut stream = response.into_inner();
    let mut dot = Dot::default();
    while let Some(message) = next(&mut stream).await? {
        for node in message.nodes {
            let json = || json!({"word": node.word, "layer": node.layer(), "parents": node.parents, "count": node.count});
            out.result(|| dot.node(&node), json)?;
        }
    }
    if out.json { Ok(()) } else { out.line(Dot::END) }
}
