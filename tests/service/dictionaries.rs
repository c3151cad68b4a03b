//! Named dictionaries: fingerprints, the folder, and reloading.

use std::fs;
use std::os::unix::fs::symlink;

use tonic::Code;
use word_ladder::proto::ListDictionariesRequest;

use crate::cli::refused_start;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::gzip;
use crate::support::server::{Server, Signal, folder, path};

async fn listed(server: &Server) -> Vec<String> {
    let answer = server.client().await.list_dictionaries(ListDictionariesRequest {}).await.unwrap();
    let entries = answer.into_inner().dictionaries.into_iter();
    entries
        .map(|d| format!("{}@{} {} {}", d.name, d.fingerprint, d.word_count, d.scored.unwrap()))
        .collect()
}

async fn names(server: &Server) -> Vec<String> {
    listed(server).await.iter().map(|entry| entry.split('@').next().unwrap().into()).collect()
}

/// Users keep these. If this fails, mend the code and leave the values.
#[tokio::test]
async fn fingerprints_are_the_same_in_every_release() {
    let server =
        Server::holding(&[("scored.csv", "word,score\nBET,-0\nbat,1.5\nbit,NA\n")], &[]).await;
    let expected = [
        "en@6b8e005d181e3fc0 111593 false",
        "en-common@c3761ba7c6808251 39095 false",
        "en-game@52ece508f5c9814a 111366 true",
        "en-game-2@af836512041983fd 114851 true",
        "en-game-2-ends@4adfc41edc484463 11425 true",
        "en-game-ends@720721c91aed2fbe 11340 true",
        "scored@00df1f864a4e4c4c 3 true",
    ];
    assert_eq!(listed(&server).await, expected);
}

#[tokio::test]
async fn answers_name_their_dictionary_and_pins_are_checked() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let pin = client
        .length(Ask::named("cold", "warm", "en").length())
        .await
        .unwrap()
        .into_inner()
        .dictionary;
    assert_eq!(pin, "en@6b8e005d181e3fc0");
    let ask = Ask::named("cold", "warm", &pin);
    let headers = [
        header(&client.all_ladders(ask.all()).await.unwrap(), "wordladder-dictionary"),
        header(&client.ladder_graph(ask.graph()).await.unwrap(), "wordladder-dictionary"),
        header(&client.distances(ask.distances()).await.unwrap(), "wordladder-dictionary"),
        header(&client.generate_puzzles(ask.puzzles()).await.unwrap(), "wordladder-dictionary"),
    ];
    assert!(headers.iter().all(|header| header.as_ref() == Some(&pin)));
    for stale in ["en@0000000000000000", "en@", "en@6b8e"] {
        let status = client.count(Ask::named("cold", "warm", stale).count()).await.unwrap_err();
        assert!(status.code() == Code::FailedPrecondition && status.message().contains(&pin));
    }
}

#[tokio::test]
async fn a_folder_is_served_as_a_config_map_mounts_it() {
    let words = b"bat\nbet\n".to_vec();
    let mount = folder(&[
        ("SGB-Words.TXT", words.clone()),
        ("words.txt.gz", gzip(&words)),
        ("en.txt", words.clone()),
        ("v1.2.txt", b"My words\nbat\nbet\n".to_vec()),
        ("v1.2.aff", b"SET UTF-8\n".to_vec()),
        (".hidden", vec![0; 9]),
        ("Thumbs.db", vec![0; 9]),
        ("desktop.ini", b"[.ShellClassInfo]\n".to_vec()),
        ("Icon\r", Vec::new()),
        ("en.txt~", words.clone()),
        ("en.BAK", words.clone()),
        ("#en.txt#", words.clone()),
        ("~$en.txt", vec![0; 9]),
        ("en.txt:Zone.Identifier", b"[ZoneTransfer]\n".to_vec()),
    ]);
    fs::create_dir(path(&mount, "..2026_01_01")).unwrap();
    fs::create_dir(path(&mount, "lost+found")).unwrap();
    fs::write(path(&mount, "..2026_01_01/game"), &words).unwrap();
    symlink("..2026_01_01", path(&mount, "..data")).unwrap();
    symlink("..data/game", path(&mount, "game")).unwrap();

    let server = Server::start(&["--dictionaries", &path(&mount, "")]).await;
    assert_eq!(
        names(&server).await,
        [
            "en",
            "en-common",
            "en-game",
            "en-game-2",
            "en-game-2-ends",
            "en-game-ends",
            "game",
            "sgb-words",
            "v1.2",
            "words"
        ]
    );
    let mut client = server.client().await;
    let pin = client
        .length(Ask::named("cat", "bet", "words").length())
        .await
        .unwrap()
        .into_inner()
        .dictionary;
    for name in ["en", "game", "sgb-words", "v1.2"] {
        assert_eq!(
            length(&mut client, &Ask::named("cat", "bet", &pin.replace("words", name))).await,
            3
        );
    }
    assert!(server.log().contains("skipped 1 entry"));
}

#[test]
fn a_bad_folder_stops_start_up() {
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(Files, &[&str]); 5] = [
        (&[("a.txt", "bat"), ("A.csv", "bet")], &["a.txt", "A.csv", "would both be"]),
        (&[("my words.txt", "bat")], &["my words.txt", "rename"]),
        (&[("-x.txt", "bat")], &["-x.txt", "rename"]),
        (&[("t.csv", "word,score\nbat,1\n\nbet,high\n")], &["t.csv", "line 4", "\"high\""]),
        (&[("empty.txt", "")], &["empty.txt", "no words"]),
    ];
    for (files, expected) in cases {
        refused_start(&["--dictionaries", &path(&folder(files), "")], expected);
    }
    let broken = folder::<&str>(&[]);
    refused_start(&["--dictionaries", &path(&broken, "absent")], &["absent", "No such file"]);
    symlink("nowhere", path(&broken, "link.txt")).unwrap();
    refused_start(&["--dictionaries", &path(&broken, "")], &["link.txt", "No such file"]);
}

#[tokio::test]
async fn a_reload_is_all_or_nothing_and_spares_calls_in_flight() {
    let cube = lists::hypercube(8);
    let server = Server::holding(
        &[("cube.txt", &*cube.list.join("\n")), ("en.txt", "bat"), ("old.txt", "bat")],
        &[],
    )
    .await;
    let (mut client, before) = (server.client().await, listed(&server).await);
    let response = server.client().await.all_ladders(cube.by_name("cube").all()).await.unwrap();
    let pinned = cube.by_name(&header(&response, "wordladder-dictionary").unwrap());

    fs::write(server.file("cube.txt"), "aaaaaaab").unwrap();
    fs::write(server.file("new.txt"), "\0\0\0").unwrap();
    for name in ["old.txt", "en.txt"] {
        fs::remove_file(server.file(name)).unwrap();
    }
    server.signal(Signal::HUP);
    server.logged("reload failed", 1).await;
    assert!(server.log().contains("new.txt\": is binary data"), "{}", server.log());
    assert_eq!(listed(&server).await, before);

    fs::write(server.file("new.txt"), "bet").unwrap();
    server.signal(Signal::HUP);
    server.logged("reloaded", 1).await;
    assert_eq!(
        names(&server).await,
        [
            "cube",
            "en",
            "en-common",
            "en-game",
            "en-game-2",
            "en-game-2-ends",
            "en-game-ends",
            "new"
        ]
    );
    assert_eq!(length(&mut client, &Ask::named("cold", "warm", "en")).await, 5);
    assert_eq!(client.length(pinned.length()).await.unwrap_err().code(), Code::FailedPrecondition);
    assert_eq!(server.open_streams(), 1);
    assert_eq!(collect(Ok(response)).await.unwrap().len(), 40_320);
}

#[tokio::test]
async fn distance_tables_keep_to_their_budget_and_return_it_on_reload() {
    // Each table is 256 x 256 bytes and a little more, so there is room for one.
    let cube = lists::hypercube(8);
    let words = cube.list.join("\n");
    let server = Server::holding(
        &[("a.txt", &words), ("b.txt", &words)],
        &["--distance-index-bytes", "100KB"],
    )
    .await;
    let mut client = server.client().await;
    for (name, logged) in [("a", "distance table built"), ("b", "distance table does not fit")] {
        assert_eq!(length(&mut client, &cube.by_name(name)).await, 9);
        server.logged(logged, 1).await;
        assert_eq!(count(&mut client, &cube.by_name(name)).await, "40320");
    }
    fs::rename(server.file("a.txt"), server.file("c.txt")).unwrap();
    server.signal(Signal::HUP);
    server.logged("reloaded", 1).await;
    assert_eq!(length(&mut client, &cube.by_name("c")).await, 9);
    server.logged("distance table built", 2).await;
}
