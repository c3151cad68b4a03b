//! `word-ladder dictionaries`.

use clap::Args;
use serde_json::json;

use crate::cli::client::stub;
use crate::cli::connection::Connection;
use crate::cli::failure::Failure;
use crate::cli::options::Remote;
use crate::cli::output::Output;
use crate::cli::source::{FILE_DICTIONARY, SourceFlags};
use crate::proto::ListDictionariesRequest;

#[derive(Args, Debug)]
#[command(mut_arg("words", |arg| arg.help("Describe this word file instead; \"-\" is standard input")))]
pub(super) struct Flags {
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    remote: Remote,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let Flags { source, remote, .. } = &flags;
    let only_file = source.words.is_some();
    let connection = match &remote.server {
        None => Connection::in_process(source.load(None)?, remote)?,
        // A file is described here, so the server and its options have no part.
        Some(_) if only_file => Connection::in_process(source.load(None)?, &Remote::default())?,
        Some(server) => {
            source.read_for_server()?;
            Connection::remote(server, remote).await?
        }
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
