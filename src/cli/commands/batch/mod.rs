//! `word-ladder batch`.

mod answers;

use std::fs::File;
use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;
use tonic::Status;

use crate::bad_request::BadRequest;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, in_terms_of_flags};
use crate::cli::options::CommonFlags;
use crate::cli::output::{Output, note};
use crate::cli::progress::Progress;
use crate::client::Resume;
use crate::field_names::BadField;
use crate::proto::{BatchLengthRequest, Outcome};
use crate::wordfile::pairs::{PairReader, Wishes};
use crate::wordfile::{FileError, parse_encoding};

#[derive(Args, Debug)]
#[command(mut_arg("encoding", |arg| arg.help("The encoding of the pairs and of --words, such as windows-1251 [default: UTF-8]")))]
pub(super) struct Flags {
    /// Two words on each line, a table or JSON Lines; "-" is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pairs: PathBuf,
    /// The name or number of the column of begin words, or their JSON key [default: told from the file]
    #[arg(long, value_name = "COLUMN", requires = "end_column")]
    begin_column: Option<String>,
    /// The same for the end words
    #[arg(long, value_name = "COLUMN", requires = "begin_column")]
    end_column: Option<String>,
    /// Whether the pairs have a header [default: told from the file]
    #[arg(long, value_name = "BOOL")]
    pairs_header: Option<bool>,
    /// The encoding of the pairs, if --words has another [default: --encoding]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pairs_encoding: Option<&'static Encoding>,
    /// Also print each row's other columns, and any header
    #[arg(long)]
    keep_columns: bool,
    /// Also print the number of shortest ladders
    #[arg(long)]
    counts: bool,
    /// Show no progress bar; use this when piping into a command that prints to the terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    if flags.pairs.as_os_str() == "-" && flags.common.source.words.as_ref() == Some(&flags.pairs) {
        return Err(Failure::error("the pairs and --words cannot both be standard input"));
    }
    let is_input = flags.pairs.as_os_str() == "-";
    let name = if is_input { "standard input".into() } else { flags.pairs.display().to_string() };
    let in_file = |error: FileError| Failure::Error(format!("{name}: {error}"));
    let ends = flags.begin_column.zip(flags.end_column).map(Into::into);
    let wishes = Wishes {
        ends,
        header: flags.pairs_header,
        encoding: flags.pairs_encoding.or(flags.common.source.share_encoding()),
        has_word_file: flags.common.source.words.is_some(),
        keeps_columns: flags.keep_columns,
        allows_two_lengths: flags.common.rules.message().add_or_drop,
    };
    let reader = match is_input {
        true => PairReader::new(std::io::stdin(), wishes),
        false => File::open(&flags.pairs)
            .map_err(Into::into)
            .and_then(|file| PairReader::new(file, wishes)),
    };
    let mut reader = reader.map_err(in_file)?;
    let mut context = Context::open(&flags.common, None).await?;
    let mut progress = Progress::new("pairs", !flags.no_progress);
    // How many end words are not listed, and the line of the first.
    let (mut unlisted, mut has_begun) = (None, false);
    while let Some(pairs) = reader.next_pairs().map_err(in_file)? {
        pairs.warnings.iter().for_each(|warning| note(format_args!("warning: {name}: {warning}")));
        if pairs.lines.is_empty() {
            continue;
        }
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
            Failure::Error(match bad_pair(&status).filter(|&(pair, _)| pair < pairs.lines.len()) {
                Some((pair, cause)) => {
                    let has_capital = |word: &&String| word.starts_with(char::is_uppercase);
                    let may_be_heading = has_capital(&&pairs.begin_words[pair])
                        && 2 * pairs.begin_words.iter().filter(has_capital).count()
                            <= pairs.lines.len();
                    let or = if may_be_heading {
                        r##"; or, if it is a heading, put "#" before it"##
                    } else {
                        ""
                    };
                    format!("{name}: line {}: {cause}{or}", pairs.lines[pair])
                }
                None if has_begun || answers.has_begun() => {
                    format!(
                        "{cause}; the output stops before line {}",
                        pairs.lines[done.min(pairs.lines.len() - 1)]
                    )
                }
                None => cause,
            })
        })? {
            if done == 0 && !has_begun {
                answers::print_header(&pairs, flags.counts, out)?;
            }
            let print = || answers::print(&message, &pairs, done, out);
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
        note(format_args!(
            "warning: {name}: end words that are not listed: {count}, the first at line {line}"
        ));
    }
    Ok(())
}

/// The pair that an error is about, and its cause. An index means nothing to the file's author, so
/// the cause has none.
fn bad_pair(status: &Status) -> Option<(usize, String)> {
    let field = BadRequest::of(status)?.field;
    let name = match &*field.name {
        "begin_words" => "begin word",
        "end_words" => "end word",
        _ => return None,
    };
    Some((field.index?, in_terms_of_flags(BadField { name: name.into(), index: None, ..field })))
}
