//! `word-ladder batch`.

mod pairs;

use std::path::PathBuf;

use clap::Args;
use pairs::{PairLines, PairReader};
use serde_json::json;
use tonic::Status;
use tonic_types::StatusExt;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::options::CommonFlags;
use crate::cli::output::{Output, note};
use crate::cli::progress::Progress;
use crate::client::Resume;
use crate::proto::{BatchLengthRequest, BatchLengthResponse, Outcome};

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// A begin word and an end word on each line; "-" is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pairs: PathBuf,
    /// Also print the number of shortest ladders
    #[arg(long)]
    counts: bool,
    /// Show no progress bar, for a pipe whose end prints to the same terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    if flags.pairs.as_os_str() == "-" && flags.common.source.words.as_ref() == Some(&flags.pairs) {
        return Err(Failure::error("the pairs and --words cannot both be standard input"));
    }
    let mut reader = PairReader::open(&flags.pairs)?;
    let mut context = Context::open(&flags.common, None).await?;
    let mut progress = Progress::new("pairs", !flags.no_progress);
    // How many end words are not listed, and the line of the first.
    let (mut unlisted, mut has_begun) = (None, false);
    while let Some(pairs) = reader.next_pairs()? {
        let lines = pairs.lines.clone();
        let client = context.client.clone().on_retry(move |status, resume| {
            let line = if let Resume::Pair(pair) = resume { lines[pair] } else { lines[0] };
            note(format_args!("warning: {}; resuming at line {line}", Failure::cause_of(status)));
        });
        let mut answers = client.batch_length(BatchLengthRequest {
            begin_words: pairs.begin_words.clone(),
            end_words: pairs.end_words.clone(),
            word_list: context.upload.words.clone(),
            word_scores: context.upload.scores.clone(),
            dictionary: context.dictionary,
            rules: context.rules.clone(),
            with_counts: flags.counts,
        });
        let mut done = 0;
        while let Some(message) = answers.next().await.map_err(|status| {
            let cause = Failure::cause_of(&status);
            Failure::Error(match blamed_pair(&status).and_then(|pair| pairs.lines.get(pair)) {
                Some(line) => format!("{}: line {line}: {}", reader.name, without_indexes(&cause)),
                None if has_begun || answers.has_begun() => {
                    format!(
                        "{cause}; the output stops before line {}",
                        pairs.lines[done.min(pairs.lines.len() - 1)]
                    )
                }
                None => cause,
            })
        })? {
            let print = || print(&message, &pairs, done, out);
            progress.advance(message.lengths.len(), async || None, print).await?;
            for (outcome, &line) in message.outcomes().zip(pairs.lines.iter().skip(done)) {
                if outcome == Outcome::EndNotListed {
                    unlisted.get_or_insert((0, line)).0 += 1;
                }
            }
            done += message.lengths.len();
        }
        (context.dictionary, has_begun) = (answers.dictionary().into(), true);
    }
    if let Some((count, line)) = unlisted {
        let name = reader.name;
        note(format_args!(
            "warning: {name}: end words that are not listed: {count}, the first at line {line}"
        ));
    }
    Ok(())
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
