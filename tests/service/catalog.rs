//! Catalog files, folded dictionaries, and the flags that say how to read a file.

use std::fs;

use tempfile::TempDir;

use crate::cli::{Ran, refused_start, run_line};
use crate::support::calls::*;
use crate::support::server::{Server, Signal, folder, path};

const CATALOG: &str = r#"
version = 1

[dictionaries.fr]
file = "mots.txt"
ignore-accents = true
replace = { "œ" = "oe" }

[dictionaries.ends]
file = "ends.txt"

[dictionaries.tr]
file = "tr.txt"
language = "tr"
"#;

fn site() -> (TempDir, String) {
    let site = folder(&[
        ("catalog.toml", CATALOG),
        ("mots.txt", "père\nmère\nmare\npare\nmûre\nvœu\nvoie\nvoir\nvoeu\nvœt\n"),
        ("ends.txt", "père\nmûre\nvœu\nvœt\n"),
        ("tr.txt", "BİLEK\nDİLEK\nILIK\nILIM\n"),
    ]);
    let catalog = path(&site, "catalog.toml");
    (site, catalog)
}

#[track_caller]
fn assert_prints(line: &str, input: &str, stdout: &str) {
    let expected = Ran { code: 0, stdout: stdout.into(), stderr: String::new() };
    assert_eq!(run_line(line, input), expected, "{line}");
}

#[track_caller]
fn assert_says(line: &str, input: &str, code: i32, message: &str) {
    let ran = run_line(line, input);
    assert!(ran.code == code && ran.stderr.contains(message), "{line}: {ran:?}");
}

#[tokio::test]
async fn a_folding_applies_to_every_word_of_a_request() {
    let (_site, catalog) = site();
    let server = Server::start(&["--catalog", &catalog]).await;
    for place in [format!("--catalog {catalog}"), format!("--server {}", server.url())] {
        for (command, stdout) in [
            ("all PERE MÂRE -d fr", "pere mere mare\npere pare mare\n"),
            ("all père mare --avoid MÈRE -d fr", "pere pare mare\n"),
            ("length VŒU voét -d fr", "2\n"),
            ("neighbors PÀRE mûre -d fr", "mare\t1\npere\t2\n"),
            ("distances MÛRE --max-steps 0 -d fr", "mure\t0\n"),
            ("check PÈRE Mère mûre --end MURE -d fr", "complete at length 3; par is 3\n"),
            ("puzzles --begin vœu -d fr", "voeu\tvoet\t2\t1\tvoeu voet\n"),
            ("puzzles --begin VOEU --ends-dictionary ends -d fr", "voeu\tvoet\t2\t1\tvoeu voet\n"),
            (
                "puzzles --begin mère --ends-dictionary ends --avoid-ends PÈRE --limit 9 -d fr",
                "mere\tmure\t2\t1\tmere mure\n",
            ),
            ("all BİLEK DİLEK -d tr", "bilek dilek\n"),
            ("all ILIK ılım -d tr", "ılık ılım\n"),
        ] {
            assert_prints(&format!("{command} {place}"), "", stdout);
        }
        let batch = run_line(&format!("batch - -d fr {place}"), "PÈRE\tmûre\nvœu\tVOET\n");
        let lengths = batch.stdout.lines().map(|line| line.rsplit('\t').next().unwrap());
        assert!(lengths.eq(["3", "2"]), "{batch:?}");
    }
}

#[tokio::test]
async fn a_catalog_is_served_beside_a_folder_and_reloaded_with_it() {
    let (site, catalog) = site();
    let server = Server::holding(&[("pets.txt", "cat\ncot")], &["--catalog", &catalog]).await;
    let mut client = server.client().await;
    assert_eq!(length(&mut client, &Ask::named("cat", "cot", "pets")).await, 2);

    let more = "[dictionaries.more]\nbase = 'pets'\nadd = 'dot.txt'\n";
    fs::write(&catalog, format!("{CATALOG}{more}")).unwrap();
    server.signal(Signal::HUP);
    server.logged("reload failed", 1).await;
    assert!(server.log().contains("catalog.toml\": line 17: "), "{}", server.log());
    assert_eq!(length(&mut client, &Ask::named("PÈRE", "mere", "fr")).await, 2);
    refused_start(&["--catalog", &catalog], &["catalog.toml", "the base \"pets\""]);

    fs::write(path(&site, "dot.txt"), "dot").unwrap();
    server.signal(Signal::HUP);
    server.logged("reloaded", 1).await;
    assert_eq!(length(&mut client, &Ask::named("cat", "dot", "more")).await, 3);
}

#[tokio::test]
async fn the_builder_takes_a_catalog() {
    let (_site, catalog) = site();
    let builder = word_ladder::Server::builder().listen(([127, 0, 0, 1], 0));
    let server = builder.catalog(catalog).bind().await.unwrap();
    let url = format!("http://{}", server.local_addr());
    tokio::spawn(server.serve(std::future::pending()));
    let mut client = Client::connect(url).await.unwrap();
    assert_eq!(length(&mut client, &Ask::named("BİLEK", "DİLEK", "tr")).await, 2);
}

#[test]
fn flags_say_how_to_read_a_file() {
    let assay = "id,drug,aa_seq,n\nv1,x,AA,1\nv2,x,CC,\nv3,y,AC,2.5\n";
    assert_prints(
        "words -w - --word-column aa_seq --score-column n",
        assay,
        "aa\t1\nac\t2.5\ncc\n",
    );
    assert_prints(
        "words -w - --format csv --encoding utf-8 --header true --word-column 3 --score-column 4 --where drug=y --json",
        assay,
        "{\"score\":2.5,\"word\":\"ac\"}\n",
    );
    let folding = "--language es --ignore-accents --keep-letters ñ --replace ß=ss";
    assert_prints(&format!("words -w - {folding}"), "Añó\nMaß\n", "año\nmass\n");
    assert_prints(&format!("length MAß mäsa -w - {folding}"), "masa\nmass", "2\n");
    assert_prints("length cat dot -w -", "cat\nco\u{ad}t\ndot", "3\n");

    let (_site, catalog) = site();
    let server = "--server http://127.0.0.1:0";
    for (line, message) in [
        ("length a b --language tr", "need --words"),
        ("length a b -d en --format csv", "need --words"),
        ("length a b -w - --keep-letters ñ", "--keep-letters: is for exceptions"),
        ("length a b -w - --where a", "it has no \"=\""),
        (&format!("length a b -w - --language tr {server}"), "sent without its folding"),
        (&format!("length a b --catalog {catalog} {server}"), "the server's to load"),
        (&format!("dictionaries --catalog {catalog} {server}"), "the server's to load"),
        (&format!("length a b --catalog {catalog} -d de"), "ends, fr, tr"),
        ("words -d de", "there are en, en-common"),
        ("words -d en@0", "it is now en@"),
    ] {
        assert_says(line, "a\n", 2, message);
    }
}

#[test]
fn the_flags_that_an_error_names_read_the_file() {
    for text in [
        "sequence,count,log_enrichment\nAA,900,-1\nAC,3,2",
        "sequence,fitness,fitness\nAA,1,2",
        "L1,L2,fitness\n0,0,1\n0,1,1.2\n1,1,2",
        "genotype,fitness\n0,1\n1,2\n10,3\n11,4",
        "genotype,fitness\nab,1\nAb,2\naB,3\nAB,4",
        "genotype,drug,fitness\nAA,x,1\nAA,y,2",
        "sequence,fitness\nAA,1\nAC,0.1\nAC,1.5",
        r#"{"words":["cat"],"valid":["cot"]}"#,
        "2\nbat/SM\nbet/S",
        "kız\nKIZ",
    ] {
        let refused = run_line("words -w -", text);
        assert!(refused.code == 2 && refused.stdout.is_empty(), "{refused:?}");
        let ways = refused.stderr.split("give --").skip(1).map(|rest| rest.split(';').next());
        let ways: Vec<&str> =
            ways.flatten().flat_map(|ways| ways.trim().split(", or --")).collect();
        assert!(!ways.is_empty(), "{refused:?}");
        for flags in ways {
            let ran = run_line(&format!("words -w - --{flags}"), text);
            assert!(ran.code == 0 && !ran.stdout.is_empty(), "{flags}: {ran:?}");
        }
    }
    assert_prints("length ab aB -w - --keep-case", "ab\nAb\naB\nAB", "2\n");
}

#[test]
fn min_score_keeps_only_the_words_that_score_enough() {
    let words = |least: &str| {
        let recipe =
            format!("version = 1\n[dictionaries.top]\nfile = 'all.csv'\nmin-score = {least}");
        let files = folder(&[("catalog.toml", &*recipe), ("all.csv", "cat,9\ncot,5\ncut,4\ncit,")]);
        run_line(&format!("words -d top --catalog {}", path(&files, "catalog.toml")), "")
    };
    assert_eq!(words("5").stdout, "cat\t9\ncot\t5\n");
    assert!(words("10").stderr.contains("line 4: min-score leaves no words"));
    assert!(words("'high'").stderr.contains("line 4: min-score: must be a number"));
}

#[test]
fn words_prints_any_dictionary_in_a_form_that_reads_back() {
    let (_site, catalog) = site();
    assert_prints(&format!("words -d tr --catalog {catalog}"), "", "bilek\ndilek\nılık\nılım\n");
    let listed = run_line(&format!("dictionaries --catalog {catalog}"), "").stdout;
    let words = run_line("words -d en-game-ends", "").stdout;
    let copy = run_line("dictionaries -w -", &words).stdout;
    assert!(listed.contains(&copy.replace("words", "en-game-ends")), "{listed}{copy}");
    assert!(listed.contains("\nfr\t"), "{listed}");
}

#[test]
fn a_turkish_capital_with_no_ladder_gets_a_hint() {
    for command in ["length", "count", "all", "graph", "solve"] {
        assert_says(&format!("{command} BİLEK DİLEK -w -"), "bilek\ndilek", 1, "--language tr");
    }
    assert_prints("length BİLEK DİLEK -w - --language tr", "bilek\ndilek", "2\n");
    assert!(!run_line("length BİLEK DİLİK -w - --language tr", "bilek").stderr.contains("Turkish"));
}

#[tokio::test]
async fn a_calendar_bans_a_word_as_the_server_folds_it() {
    let (site, catalog) = site();
    let (server, file) = (Server::start(&["--catalog", &catalog]).await, path(&site, "days.jsonl"));
    let flags = "--dictionary tr --letters 5 --lengths 2 --days 1 --avoid ILIK";
    let ran = run_line(&format!("calendar {file} {flags} --server {}", server.address), "");
    assert!(fs::read_to_string(file).unwrap().contains(r#""avoid":["ılık"]"#), "{ran:?}");
}

const FACTS: &str = r#"
version = 1
[dictionaries]
mine = { base = "en-game" }
again = { base = "mine", polite-score = 2.5 }
stated = { base = "en-game", ends-dictionary = "en-game-ends" }
anywhere = { base = "en-game", ends-dictionary = "" }
"#;

#[tokio::test]
async fn a_dictionary_states_its_facts_and_passes_them_to_those_based_on_it() {
    let site = folder(&[("catalog.toml", FACTS)]);
    let catalog = path(&site, "catalog.toml");
    let server = Server::start(&["--catalog", &catalog]).await;
    let lists = async || {
        word_ladder::client::Client::new(server.channel().await).dictionaries().await.unwrap()
    };
    let all = lists().await;
    let facts = all.iter().map(|list| (&*list.name, &*list.ends_dictionary, list.polite_score));
    assert!(facts.eq([
        ("again", "en-game-ends", Some(2.5)),
        ("anywhere", "", Some(1.0)),
        ("en", "en-common", None),
        ("en-common", "", None),
        ("en-game", "en-game-ends", Some(1.0)),
        ("en-game-2", "en-game-2-ends", Some(1.0)),
        ("en-game-2-ends", "", None),
        ("en-game-ends", "", None),
        ("mine", "en-game-ends", Some(1.0)),
        ("stated", "en-game-ends", Some(1.0)),
    ]));
    assert_eq!(all[0].fingerprint, all[4].fingerprint);

    let remote = format!("--server {}", server.url());
    let puzzles = |flags: &str| run_line(&format!("puzzles --limit 9 {flags} {remote}"), "");
    assert_eq!(puzzles("-d mine"), puzzles("-d en-game"));
    assert_eq!(puzzles("-d stated --seed 3"), puzzles("-d en-game --seed 3"));
    assert_eq!(puzzles("-d mine --seed 3"), puzzles("-d en-game --seed 3"));
    assert_eq!(puzzles("-d mine --seed 3 --ends-dictionary="), puzzles("-d anywhere --seed 3"));

    let calendar = |name: &str, flags: &str| {
        let file = path(&site, name);
        let ran = run_line(
            &format!(
                "calendar {file} --from 2127-01-06 --days 30 --seed 0 -d {name} {flags}{remote}"
            ),
            "",
        );
        (ran.stderr, fs::read_to_string(file).unwrap().split_once('\n').unwrap().1.to_owned())
    };
    assert_eq!(calendar("mine", ""), (String::new(), calendar("en-game", "").1));
    assert!(calendar("again", "--familiarity 2 ").0.contains("--familiarity 2.5 or more"));

    fs::write(&catalog, FACTS.replace("2.5", "3")).unwrap();
    server.signal(Signal::HUP);
    server.logged("reloaded", 1).await;
    assert_eq!(lists().await[0].polite_score, Some(3.0));
}
