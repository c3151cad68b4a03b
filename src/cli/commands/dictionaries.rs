//! `word-ladder dictionaries`.

use clap::Args;

use crate::cli::connection;
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::Remote;
use crate::cli::output::Output;
use crate::cli::source::{FILE_DICTIONARY, SourceFlags};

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
    let client = match &remote.server {
        None => connection::in_process(source.load(None)?, remote)?,
        // A file is described here, so the server and its options have no part.
        Some(_) if only_file => connection::in_process(source.load(None)?, &Remote::default())?,
        Some(server) => {
            source.read_for_server()?;
            connection::remote(server, remote).await?
        }
    };
    for entry in client.dictionaries().await? {
        if only_file && entry.name != FILE_DICTIONARY {
            continue;
        }
        let scores = if entry.scored() { "scored" } else { "unscored" };
        let text =
            || format!("{}\t{}\t{}\t{scores}", entry.name, entry.fingerprint, entry.word_count);
        out.result(text, || json::of(&entry))?;
    }
    Ok(())
}
