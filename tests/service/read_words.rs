//! `ReadWords`: the reader of word files, as a call.

use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::*;

use crate::bad_input::assert_invalid;
use crate::support::calls::*;
use crate::support::server::{Server, folder, path};

/// The stream's messages as one.
async fn read(
    client: &mut Client,
    text: &str,
    options: &[(&str, &str)],
) -> Result<ReadWordsResponse, Status> {
    let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let request = ReadWordsRequest { text: text.into(), options };
    let mut all = ReadWordsResponse::default();
    for (at, message) in collect(client.read_words(request).await).await?.into_iter().enumerate() {
        assert!(!message.word_list.is_empty() && (at == 0 || message.notes.is_empty()));
        assert!([0, message.word_list.len()].contains(&message.word_scores.len()));
        all.word_list.extend(message.word_list);
        all.word_scores.extend(message.word_scores);
        all.notes.extend(message.notes);
    }
    Ok(all)
}

#[tokio::test]
async fn the_words_come_once_and_in_order_ready_to_send() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let table =
        read(&mut client, "My list\nword,score\nDOT,4\ncat,\ncot,2\ncot,2", &[]).await.unwrap();
    assert_eq!(table.word_list, ["cat", "cot", "dot"]);
    assert_eq!(format!("{:?}", table.word_scores), "[NaN, 2.0, 4.0]");
    assert!(table.notes.len() == 1 && table.notes[0].contains("\"My list\""));
    let ask =
        Ask { list: table.word_list, scores: table.word_scores, ..Ask::new("cat", "dot", &[]) };
    assert_eq!(length(&mut client, &ask).await, 3);

    let words: Vec<String> = (0..100_000).map(|number| format!("w{number:06}")).collect();
    let text =
        format!("A long list\n{}", words.iter().rev().cloned().collect::<Vec<_>>().join("\n"));
    let list = read(&mut client, &text, &[]).await.unwrap();
    assert!(list.word_list == words && list.word_scores.is_empty() && list.notes.len() == 1);
}

#[tokio::test]
async fn every_choice_of_an_ambiguous_text_can_be_sent_back() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (text, option, readings) in [
        ("sequence,count,enrichment\nAA,900,-1", "score-column", &["aa", "aa", "aa"][..]),
        ("L1,L2,fitness\n0,0,1\n0,1,1.2\n1,1,2", "word-column", &["00 01 11"]),
        (r#"{"words":["cat"],"[x]":["cot"]}"#, "word-column", &["cat cot", "cat", "cot"]),
        ("genotype,drug,fitness\nA,\"x,y\",1\nA,z,2\nC,z,2", "where", &["a", "a c"]),
        ("genotype,fitness\nab,1\nAb,2", "keep-case", &["Ab ab", "ab"]),
        ("2\nbat/SM\nbet/S", "format", &["bat bet"]),
    ] {
        let status = read(&mut client, text, &[]).await.unwrap_err();
        let facts = status.get_details_error_info().unwrap().metadata;
        assert_invalid(Err::<(), _>(status), "text", "AMBIGUOUS_TEXT");
        assert_eq!(facts["option"], option);
        let mut found = Vec::new();
        for choice in serde_json::from_str::<Vec<String>>(&facts["choices"]).unwrap() {
            let words = read(&mut client, text, &[(option, &choice)]).await.unwrap().word_list;
            found.push(words.join(" "));
        }
        assert_eq!(found, readings);
    }
}

#[tokio::test]
async fn bad_texts_and_options_are_refused_and_no_file_is_opened() {
    let server = Server::start(&["--max-words", "3", "--max-word-bytes", "8"]).await;
    let mut client = server.client().await;
    for text in ["", "word,score\ncat,1\ncot,high", "\0"] {
        assert_invalid(read(&mut client, text, &[]).await, "text", "UNREADABLE_TEXT");
    }
    let files = folder(&[("x.dic", "1\nsecret"), ("x.aff", "FORBIDDENWORD !")]);
    let (file, long) = (path(&files, "x.dic"), "x".repeat(5000));
    for option in [
        ("file", &*file),
        ("words", &file),
        ("encoding", "utf-16le"),
        ("format", "xlsx"),
        ("ignore-accents", "yes"),
        ("language", "Turkish"),
        ("within", &long),
    ] {
        assert_invalid(read(&mut client, "cat", &[option]).await, "options", "BAD_OPTION");
    }
    let stems = read(&mut client, "1\ncat/!", &[("format", "hunspell")]).await.unwrap();
    assert_eq!(stems.word_list, ["cat"]);

    let names: Vec<String> = (0..1000).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, "")).collect();
    assert_invalid(read(&mut client, "cat", &many).await, "options", "MALFORMED_REQUEST");
    for (text, flag) in [("a\nb\nc\nd", "--max-words"), ("cat\nelephants", "--max-word-bytes")] {
        let status = read(&mut client, text, &[]).await.unwrap_err();
        assert_eq!(status.code(), Code::ResourceExhausted);
        assert_eq!(status.get_details_error_info().unwrap().metadata["flag"], flag);
    }
    let titled = read(&mut client, "A title that is long\ncat\ncot", &[]).await.unwrap();
    assert_eq!(titled.word_list, ["cat", "cot"]);
}

#[tokio::test]
async fn the_words_of_a_text_count_against_the_memory_budget() {
    let server = Server::start(&["--max-memory-bytes", "24MiB"]).await;
    let mut client = server.client().await;
    let status = read(&mut client, &"a\n".repeat(1 << 20), &[]).await.unwrap_err();
    assert_eq!(status.get_details_error_info().unwrap().metadata["flag"], "--max-memory-bytes");
    assert_eq!(read(&mut client, "a\nb", &[]).await.unwrap().word_list, ["a", "b"]);
}
