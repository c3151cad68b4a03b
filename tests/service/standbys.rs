//! A second version of a dictionary, which answers only to its fingerprint.

use tonic::Code;
use word_ladder::proto::ListDictionariesRequest;

use crate::cli::refused_start;
use crate::support::calls::*;
use crate::support::server::{Server, folder, path};

const OLD: &str = "cat\ncot\ndot\ndog\n";
const NEW: &str = "cat\ncag\nbag\nbog\ndog\n";
const INFO: &str = "word_ladder_dictionary_info";

#[tokio::test]
async fn replicas_in_a_rollout_answer_each_others_pins() {
    let behind = Server::holding(&[("words.txt", OLD), ("words@next.txt", NEW)], &[]).await;
    let tables = "version = 1\n[dictionaries.words]\nfile = 'new.txt'\n\
        [dictionaries.'words@previous']\nfile = 'old.txt'\n";
    let files = folder(&[("catalog.toml", tables), ("old.txt", OLD), ("new.txt", NEW)]);
    let ahead = Server::start(&["--catalog", &path(&files, "catalog.toml")]).await;
    let ask = async |server: &Server, dictionary: &str| {
        let answer =
            server.client().await.length(Ask::named("cat", "dog", dictionary).length()).await;
        answer.map(|answer| answer.into_inner())
    };
    for (server, other, length) in [(&behind, &ahead, 4), (&ahead, &behind, 5)] {
        let answer = ask(server, "words").await.unwrap();
        assert_eq!(answer.length, Some(length));
        assert_eq!(ask(other, &answer.dictionary).await.unwrap(), answer);
        let fingerprint = &answer.dictionary["words@".len()..];
        assert_eq!(server.metric(INFO, &["words", fingerprint, "false"]), 1);
        assert_eq!(other.metric(INFO, &["words", fingerprint, "true"]), 1);

        for unknown in ["words@next", "words@previous", &format!("en@{fingerprint}")] {
            assert_eq!(ask(server, unknown).await.unwrap_err().code(), Code::FailedPrecondition);
        }
        assert!(ask(server, "other").await.unwrap_err().message().ends_with("en-game-ends, words"));
        let listed = server.client().await.list_dictionaries(ListDictionariesRequest {}).await;
        let listed = listed.unwrap().into_inner().dictionaries;
        let versions = listed.iter().filter(|each| each.name == "words");
        assert!(versions.map(|each| &each.fingerprint).eq([fingerprint]));
    }
}

#[test]
fn a_standby_needs_a_dictionary_and_a_label() {
    for (file, cause) in
        [("wrods@next.txt", "is a standby of \"wrods\""), ("words@.txt", "cannot name")]
    {
        let files = folder(&[("words.txt", OLD), (file, NEW)]);
        refused_start(&["--dictionaries", &path(&files, "")], &[cause]);
    }
}
