//! What `Neighbors` and the commands say of a word that is not listed.

use word_ladder::proto::NeighborsRequest;
use word_ladder::{Dictionary, Familiarity, Solver};

use crate::cli::run_line;
use crate::support::calls::strings;
use crate::support::lists::Random;
use crate::support::server::Server;

#[tokio::test]
async fn they_name_the_words_that_were_probably_meant() {
    let server = Server::start(&[]).await;
    let warm = "\"wram\" is not listed; did you mean warm, ";
    for (line, code, warning) in [
        ("length wram cold", 0, warm),
        ("length cold wram -d en-game", 1, warm),
        ("count cold wram --allow-unlisted-end", 0, warm),
        ("neighbors cold wram", 2, warm),
        ("distances wram", 2, warm),
        ("check wram cram", 0, warm),
        ("puzzles --begin wram", 0, warm),
        ("solve cold qqqq", 1, "\"qqqq\" is not listed\n"),
        ("length horse hrse -w -", 2, "\"hrse\" is not listed; did you mean horse?\n"),
        ("length DGO cog -w -", 1, "\"DGO\" is not listed; did you mean dog, ago or ego?\n"),
    ] {
        let words = "ago\ncog\ndog\nego\ngo\nhorse";
        let here = run_line(line, words);
        assert!(here.stderr.starts_with(&format!("warning: {warning}")), "{line}: {here:?}");
        assert_eq!(here.code, code, "{line}: {here:?}");
        assert_eq!(run_line(&format!("{line} --server {}", server.url()), words), here);
    }
    assert!(!run_line("length COLD warm --avoid cold,warm", "").stderr.contains("warning"));
}

#[tokio::test]
async fn familiar_words_come_first_and_rude_ones_never() {
    let client = word_ladder::client::Client::in_process([]);
    let game = word_ladder::Dictionary::built_in("en-game").unwrap();
    let rude = game.words().filter(|entry| entry.1 < Some(1.0)).map(|entry| entry.0);
    let mut suggested = 0;
    for typed in rude.take(60).map(|word| format!("{word}q")) {
        let meant = client.suggestions("en-game", &typed).await.unwrap().unwrap();
        let scores: Vec<_> = meant.iter().map(|word| game.score(word).unwrap()).collect();
        assert!(scores.is_sorted_by(|a, b| a >= b) && scores.len() <= 3, "{typed}");
        assert!(scores.iter().all(|&score| score >= 1.0), "{typed}");
        assert_eq!(client.suggestions("en", &typed).await.unwrap().unwrap(), meant);
        suggested += scores.len();
    }
    assert!(suggested > 20, "{suggested}");
}

#[tokio::test]
async fn likelier_slips_come_first() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (typed, list, expected) in [
        ("HUAS", &["haus", "huan", "maus"][..], &["haus", "huan"][..]),
        ("lettr", &["letty", "letter", "letr"], &["letr", "letty", "letter"]),
        ("bal", &["bad", "ball", "bail"], &["ball", "bad", "bail"]),
        ("zolw", &["zalw", "żolw"], &["żolw", "zalw"]),
        ("कमल", &["किमल", "कुमल", "गमल", "कमला"], &["कमला", "किमल", "कुमल"]),
        ("a", &["b", "ab"], &["b", "ab"]),
    ] {
        let request =
            NeighborsRequest { word: typed.into(), word_list: strings(list), ..Default::default() };
        let answer = client.neighbors(request).await.unwrap().into_inner();
        assert_eq!((answer.listed, answer.word), (Some(false), typed.to_lowercase()));
        assert_eq!(answer.suggestions, expected);
    }
    let client = word_ladder::client::Client::new(server.channel().await);
    for dictionary in ["en", "en-game-2"] {
        assert_eq!(client.suggestions(dictionary, "tial").await.unwrap().unwrap()[0], "tail");
        assert_eq!(client.suggestions(dictionary, "tail").await.unwrap(), None);
    }
}

/// True if one letter changed, added or dropped, or two swapped, make `a` into `b`.
fn is_one_slip(a: &[&str], b: &[&str]) -> bool {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same..], &b[same..]);
    let is_swap = a.len() >= 2 && b.len() >= 2 && [a[1], a[0]] == b[..2] && a[2..] == b[2..];
    let (a_rest, b_rest) = (a.get(1..), b.get(1..));
    a != b && (is_swap || a_rest == Some(b) || b_rest == Some(a) || a_rest == b_rest)
}

#[test]
fn suggestions_are_exactly_the_words_one_slip_away() {
    let (letters, mut random) = (["q", "q\u{308}", "क", "कि", "ह"], Random::new(5));
    let mut word =
        || (0..1 + random.below(4)).map(|_| letters[random.below(5)]).collect::<Vec<_>>();
    let mut suggested = 0;
    for _ in 0..500 {
        let (typed, listed) = (word(), [(); 12].map(|()| word()));
        let near = listed.iter().filter(|word| is_one_slip(&typed, word));
        let near: std::collections::BTreeSet<_> = near.map(|word| word.concat()).collect();
        let dictionary = Dictionary::new(listed.map(|word| word.concat()));
        let meant =
            Solver::new(&dictionary).suggestions(&typed.concat(), Familiarity::default()).unwrap();
        assert!(
            meant.len() == near.len().min(3) && meant.iter().all(|word| near.contains(word)),
            "{typed:?}"
        );
        suggested += meant.len();
    }
    assert!(suggested > 400, "{suggested}");
}
