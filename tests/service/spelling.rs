//! What the commands say of an end that is not listed.

use crate::cli::run_line;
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
