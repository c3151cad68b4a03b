//! `word-ladder dictionaries`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::catalog::Entry;
use crate::cli::client::{FILE_DICTIONARY, read_words, stub};
use crate::cli::connection::Connection;
use crate::cli::failure::Failure;
use crate::cli::options::Remote;
use crate::cli::output::Output;
use crate::proto::ListDictionariesRequest;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// Describe this word file instead; "-" is standard input
    #[arg(long, short, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    remote: Remote,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let words = flags.words.as_deref().map(read_words).transpose()?;
    let file = words.map(|words| Entry::new(FILE_DICTIONARY, words));
    let only_file = file.is_some();
    let connection = match flags.remote.server {
        // A file is described here, so the server and its options have no part.
        Some(_) if only_file => Connection::in_process(file, &Remote::default())?,
        _ => Connection::open(&flags.remote, file).await?,
    };
    let answer =
        stub(connection, &flags.remote).list_dictionaries(ListDictionariesRequest {}).await?;
    for entry in answer.into_inner().dictionaries {
        if only_file && entry.name != FILE_DICTIONARY {
            continue;
        }
        let scores = if entry.scored() { "scored" } else { "unscored" };
        let text =
            || format!("{}\t{}\t{}\t{scores}", entry.name, entry.fingerprint, entry.word_count);
        let json = || {
            json!({
                "name": entry.name,
                "fingerprint": entry.fingerprint,
                "wordCount": entry.word_count,
                "scored": entry.scored(),
            })
        };
        out.result(text, json)?;
    }
    Ok(())
}
