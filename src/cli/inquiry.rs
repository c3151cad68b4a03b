//! A client, with the words and rules that a command's flags call for.

use std::path::Path;

use tonic::Streaming;
use tonic::codec::CompressionEncoding::Gzip;

use super::Failure;
use super::args::{Remote, Source};
use super::connection::Connection;
use super::output::note;
use crate::catalog::{Entry, file};
use crate::engine::{DictionaryBuilder, word};
use crate::proto::word_ladder_service_client::WordLadderServiceClient;
use crate::proto::{self, Outcome};

/// The name of the dictionary that `--words` becomes in-process.
pub(super) const FILE_DICTIONARY: &str = "words";

pub(super) type Client = WordLadderServiceClient<Connection>;

pub(super) struct Inquiry {
    pub(super) client: Client,
    pub(super) word_list: Vec<String>,
    pub(super) dictionary: String,
    pub(super) rules: Option<proto::Rules>,
}

/// A request with the inquiry's words and rules, and the fields given.
macro_rules! request {
    ($inquiry:expr, $request:ident { $($fields:tt)* }) => {
        $crate::proto::$request {
            word_list: std::mem::take(&mut $inquiry.word_list),
            dictionary: $inquiry.dictionary.clone(),
            rules: $inquiry.rules.clone(),
            $($fields)*
        }
    };
}
pub(super) use request;

impl Inquiry {
    /// `letters` is the length of the words that the command is about.
    pub(super) async fn open(source: &Source, letters: usize) -> Result<Self, Failure> {
        let words = source.words.as_deref().map(read_words).transpose()?;
        let (mut word_list, mut dictionary) = (Vec::new(), source.dictionary.clone());
        let mut extra = None;
        match (words, &source.remote.server) {
            (None, _) => {}
            (Some(words), None) => {
                extra = Some(Entry::new(FILE_DICTIONARY, words));
                dictionary = FILE_DICTIONARY.into();
            }
            (Some(_), Some(_)) if source.uphill || source.min_score.is_some() => {
                return Err(Failure::error(
                    "with --server, --words is sent without its scores; leave out --server, \
                     or have the server load the file with --dictionaries",
                ));
            }
            (Some(words), Some(_)) => {
                // Other lengths make no difference, but an empty list would mean "no words".
                words.build(|word, _| {
                    if word_list.is_empty() || word::letter_count(word) == letters {
                        word_list.push(word.to_owned());
                    }
                });
                dictionary.clear();
            }
        }
        Ok(Self {
            client: client(&source.remote, extra).await?,
            word_list,
            dictionary,
            rules: Some(proto::Rules {
                allow_unlisted_end: source.allow_unlisted_end,
                avoid: source.avoid.clone(),
                min_score: source.min_score,
                uphill: source.uphill,
            }),
        })
    }
}

/// `extra` is served only in-process.
pub(super) async fn client(remote: &Remote, extra: Option<Entry>) -> Result<Client, Failure> {
    let connection = match &remote.server {
        Some(server) => Connection::remote(server, remote).await?,
        None => Connection::in_process(extra, remote)?,
    };
    // One ladder is one item, however long it is.
    let client = Client::new(connection).max_decoding_message_size(usize::MAX);
    Ok(match remote.compress {
        true => client.send_compressed(Gzip).accept_compressed(Gzip),
        false => client,
    })
}

pub(super) fn letters_in(text: &str) -> usize {
    word::letter_count(&word::fold(text))
}

pub(super) fn read_words(path: &Path) -> Result<DictionaryBuilder, Failure> {
    let (name, read) = match path.as_os_str() == "-" {
        true => ("standard input".into(), file::read(std::io::stdin(), "")),
        false => (path.display().to_string(), file::read_path(path)),
    };
    let read = read.map_err(|error| Failure::Error(format!("{name}: {error}")))?;
    for warning in read.warnings {
        note(format_args!("warning: {name}: {warning}"));
    }
    Ok(read.words)
}

/// The next message, or none if the server has said that the stream is whole.
pub(super) async fn next<M>(stream: &mut Streaming<M>) -> Result<Option<M>, tonic::Status> {
    let message = stream.message().await?;
    // tonic takes a stream that just stops, as a proxy may leave it, for a whole one.
    if message.is_none() && stream.trailers().await?.is_none() {
        return Err(tonic::Status::unavailable("the stream ended without a status"));
    }
    Ok(message)
}

/// Fails, saying why, unless there is a ladder.
pub(super) fn require_ladder(outcome: Outcome, begin: &str, end: &str) -> Result<(), Failure> {
    let (begin, end) = (crate::excerpt::excerpt(begin), crate::excerpt::excerpt(end));
    let why = match outcome {
        Outcome::Found => return Ok(()),
        Outcome::NotConnected => format!("no chain of words leads from {begin} to {end}"),
        Outcome::EndNotListed => format!(
            "{end} is not in the dictionary, or the rules exclude it; see --allow-unlisted-end"
        ),
        Outcome::NoWords => "there are no words; give --dictionary or --words".into(),
        Outcome::Unspecified => return Err(Failure::error("the server gave no outcome")),
    };
    Err(Failure::No(format!("no ladder: {why}")))
}
