//! `word-ladder batch`.

mod pairs;

use std::path::PathBuf;

use clap::Args;
use pairs::{PairLines, PairReader};
use serde_json::json;
use tonic::Status;
use tonic_types::StatusExt;

use crate::cli::client::{Client, next, pin_of};
use crate::cli::failure::Failure;
use crate::cli::options::Scope;
use crate::cli::output::{Output, note};
use crate::cli::progress::Progress;
use crate::cli::retry::Retries;
use crate::proto::{BatchLengthRequest, BatchLengthResponse, Outcome};

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// A begin word and an end word on each line; "-" is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pairs: PathBuf,
    /// Also print the number of shortest ladders
    #[arg(long)]
    counts: bool,
    /// How often to resume a broken stream from --server without getting further
    #[arg(long, value_name = "N", default_value_t = 8)]
    retries: u32,
    /// Show no progress bar, for a pipe whose end prints to the same terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) scope: Scope,
}

struct Run<'a> {
    client: Client,
    with_counts: bool,
    retries: Retries,
    has_begun: bool,
    /// How many end words are not listed, and the line of the first.
    unlisted: Option<(usize, usize)>,
    progress: Progress,
    out: &'a mut Output,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    if flags.pairs.as_os_str() == "-" && flags.scope.source.words.as_ref() == Some(&flags.pairs) {
        return Err(Failure::error("the pairs and --words cannot both be standard input"));
    }
    let mut reader = PairReader::open(&flags.pairs)?;
    let mut batch = Run {
        client: Client::open(&flags.scope, None).await?,
        with_counts: flags.counts,
        retries: Retries::new(flags.retries),
        has_begun: false,
        unlisted: None,
        progress: Progress::new("pairs", !flags.no_progress),
        out,
    };
    batch.client.revision.needed_for("batch");
    loop {
        let (pairs, mut done) = (reader.next_pairs()?, 0);
        if pairs.lines.is_empty() {
            if let Some((count, line)) = batch.unlisted {
                let name = reader.name;
                note(format_args!(
                    "warning: {name}: end words that are not listed: {count}, the first at line {line}"
                ));
            }
            return Ok(());
        }
        while let Err(status) = batch.answer(&pairs, &mut done).await? {
            let Some(line) = pairs.lines.get(done + blamed_pair(&status).unwrap_or(0)) else {
                break;
            };
            let (pause, is_blamed) = (
                batch.retries.pause_after(&status, batch.has_begun),
                blamed_pair(&status).is_some(),
            );
            let (cause, name) = (Failure::cause_of(&status), &reader.name);
            let Some(pause) = pause else {
                return Err(Failure::Error(match () {
                    () if is_blamed => format!("{name}: line {line}: {}", without_indexes(&cause)),
                    () if batch.has_begun => {
                        format!("{cause}; the output stops before line {line}")
                    }
                    () => cause,
                }));
            };
            note(format_args!("warning: {cause}; resuming at line {line}"));
            tokio::time::sleep(pause).await;
        }
    }
}

/// The index in a field such as "end_words[3]".
fn blamed_pair(status: &Status) -> Option<usize> {
    let field = status.get_details_error_info()?.metadata.remove("field")?;
    field.strip_suffix(']')?.split_once('[')?.1.parse().ok()
}

/// A request's indexes mean nothing to the file's author.
fn without_indexes(cause: &str) -> String {
    let mut parts = cause.split("_words[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        text + " word" + part.split_once(']').map_or(part, |(_, rest)| rest)
    })
}

impl Run<'_> {
    /// Makes one call for the pairs after those `done`. The outer error is the output's.
    async fn answer(
        &mut self,
        pairs: &PairLines,
        done: &mut usize,
    ) -> Result<Result<(), Status>, Failure> {
        let request = BatchLengthRequest {
            begin_words: pairs.begin_words[*done..].to_vec(),
            end_words: pairs.end_words[*done..].to_vec(),
            word_list: self.client.word_list.clone(),
            dictionary: self.client.dictionary.clone(),
            rules: self.client.rules.clone(),
            with_counts: self.with_counts,
        };
        let response = match self.client.stub.batch_length(request).await {
            Ok(response) => response,
            Err(status) => return Ok(Err(status)),
        };
        self.has_begun = true;
        self.client.dictionary = pin_of(response.metadata()).unwrap_or_default();
        let mut stream = response.into_inner();
        loop {
            let message = match next(&mut stream).await {
                Ok(Some(message)) => message,
                Ok(None) if *done < pairs.lines.len() => {
                    return Ok(Err(Status::data_loss("the server left pairs out")));
                }
                end => return Ok(end.map(drop)),
            };
            let print = || print(&message, pairs, *done, self.out);
            self.progress.advance(message.lengths.len(), async || None, print).await?;
            for (outcome, &line) in message.outcomes().zip(pairs.lines.iter().skip(*done)) {
                if outcome == Outcome::EndNotListed {
                    self.unlisted.get_or_insert((0, line)).0 += 1;
                }
            }
            self.retries.made_progress();
            *done += message.lengths.len();
        }
    }
}

fn print(
    message: &BatchLengthResponse,
    pairs: &PairLines,
    first: usize,
    out: &mut Output,
) -> Result<(), Failure> {
    let asked = pairs.begin_words.iter().zip(&pairs.end_words).skip(first);
    let answers = message.lengths.iter().zip(message.outcomes()).enumerate();
    for ((begin, end), (at, (length, outcome))) in asked.zip(answers) {
        let count = message.counts.get(at);
        let text = || match count {
            Some(count) => format!("{begin}\t{end}\t{length}\t{count}"),
            None => format!("{begin}\t{end}\t{length}"),
        };
        let json = || {
            json!({
                "beginWord": begin, "endWord": end,
                "length": length, "count": count, "outcome": outcome.as_str_name(),
            })
        };
        out.result(text, json)?;
    }
    out.flush()
}
