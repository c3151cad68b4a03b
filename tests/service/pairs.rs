//! The files in which people keep pairs, as `batch` reads them.

use serde_json::{Value, json};

use crate::calendar::Calendar;
use crate::cli::{Ran, run, run_line};
use crate::support::raw::gzip;
use crate::support::server::{folder, path};

const ANSWERS: &str = "cold\twarm\t5\ncat\tdog\t4\n";

fn batch(bytes: impl AsRef<[u8]>, flags: &str) -> Ran {
    let files = folder(&[("pairs", bytes)]);
    let file = path(&files, "pairs");
    run(&["batch", &file].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), "")
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_form_gives_the_same_answers() {
    for (text, warning) in [
        ("date,start,end,par\n2027-01-04,cold,warm,5\n2027-01-05,cat,dog,4\n", ""),
        ("cold warm 5\ncat dog 4", ""),
        ("2027-01-04;cold;warm\n2027-01-05;cat;dog\n", ""),
        ("Start Word,End Word\ncold,warm\ncat,dog\n", ""),
        ("from,goal\ncold,warm\ncat,dog\n", ""),
        ("To\tFrom\nwarm\tcold\ndog\tcat\n", ""),
        ("start,start word,end word\n1/4/2027,cold,warm\n1/5/2027,cat,dog\n", ""),
        (
            "cold\twarm\t5\t6\tcold cord card ward warm\t??r?,????\ncat\tdog\t4\t1\tcat cot cog dog\t?\n",
            "",
        ),
        ("Puzzles for January\ncold warm\ncat dog\n", "line 1 is left out as a title"),
        ("My pairs,,\n,,\nday,from,to\n1,cold,warm\n2,cat,dog\n", "line 1 is left out as a title"),
        ("Weekly report,,\nday,from,to\n1,cold,warm\n2,cat,dog\n", "line 1 is left out as a title"),
        ("Word List\ncold,warm\ncat,dog\n", "line 1 is left out as a title"),
        ("Word Ladders\n2027-01-04,cold,warm,5\n2027-01-05,cat,dog,4\n", "as a title"),
        ("title,start,end\nLadder #1,cold,warm\nLadder #2,cat,dog\n", ""),
        ("#,end,start\n1,warm,cold\n2,dog,cat\n", ""),
        ("begins,finishes\ncold,warm\ncat,dog\n", ""),
        ("final,first\nwarm,cold\ndog,cat\n", ""),
        ("Opener,Goalpost\ncold,warm\ncat,dog\n", ""),
        ("[[\"cold\",\"warm\"],[\"cat\",\"dog\"]]", ""),
        ("col1,col2\ncold,warm\ncat,dog\n", ""),
        ("date,w1,w2\n2027-01-04,cold,warm\n2027-01-05,cat,dog\n", ""),
        (",head,tail\n0,cold,warm\n1,cat,dog\n", ""),
        ("head,tail,note\ncold,warm,\ncat,dog,by the team\n", ""),
        ("cold -> warm\ncat → dog\n", ""),
        ("cold to warm\ncat to dog\n", ""),
        ("1. from cold to warm\n2. from cat to dog\n", ""),
        ("1. cold, warm\n2. cat, dog\n", ""),
        ("pairs to solve\ncold warm\ncat dog\n", "line 1 is left out as a title"),
        ("Mon - cold warm\nTue - cat dog\n", ""),
        ("begin par end\ncold - warm\ncat - dog\n", ""),
        ("done\tstart\tend\tnote\n✓\tcold\twarm\teasy\n✓\tcat\tdog\thard\n", ""),
        ("cold: warm\ncat: dog\n", ""),
        ("from to note\ncold warm easy\ncat dog easy\n", ""),
        ("start,end\ncold,warm\nstart,end\ncat,dog\n", ""),
        ("\"end\" \"start\"\n\"1\" \"warm\" \"cold\"\n\"2\" \"dog\" \"cat\"\n", ""),
        (
            "Puzzles for January\nid V1 V2\n1 cold warm\n2 cat dog\n",
            "line 1 is left out as a title",
        ),
        ("top,low,par\ncold,warm,5\ncat,dog,4\n", ""),
        ("My puzzles\ncold warm\ncat dog\n", "line 1 is left out as a title"),
        ("day,from,to,par\n1,cold,warm,5\n2,cat,dog,4\nTotal,,,9\n", "no pair are left out: 1"),
        ("sep=,\rcold,warm\rcat,dog\r", ""),
        ("cold, warm,# easy, really\ncat|dog\n", ""),
        (
            "note,begin,end\n\"one,\ntwo\",cold,warm\nto do,,\n,cat,dog\n",
            "no pair are left out: 1, the first at line 4",
        ),
        (
            "{\"beginWord\":\"cold\",\"endWord\":\"warm\"}\n{\"endWord\":\"dog\",\"beginWord\":\"cat\"}\n",
            "",
        ),
    ] {
        for bytes in [text.into(), utf16(text), gzip(text.as_bytes()).to_vec()] {
            let ran = batch(bytes, "");
            assert_eq!((ran.code, &*ran.stdout), (0, ANSWERS), "{text:?} {ran:?}");
            assert!(
                ran.stderr.contains(warning) && ran.stderr.is_empty() == warning.is_empty(),
                "{ran:?}"
            );
        }
    }
    assert_eq!(batch("cold warm\nfrom goal\n", "").stdout.lines().count(), 2);
}

#[test]
fn columns_that_are_not_clear_are_asked_for() {
    let text = "level,top,bottom\neasy,cold,warm\nhard,cat,dog\n";
    assert_eq!(batch(text, "--begin-column top --end-column Bottom").stdout, ANSWERS);
    assert_eq!(batch(&text[17..], "--begin-column 2 --end-column 3").stdout, ANSWERS);
    assert_eq!(batch(text, "--begin-column 2 --end-column 3").stdout, ANSWERS);
    let arrows = "cold -> warm easy\ncat -> dog fun\n";
    assert_eq!(batch(arrows, "--begin-column 1 --end-column 3").stdout, ANSWERS);
    let dated = "date,first,second\n2027-01-04,cold,warm\n2027-01-05,cat,dog\n";
    assert_eq!(batch(dated, "--begin-column 2 --end-column 3").stdout, ANSWERS);
    let numbered = "#,top,bottom\n1,cold,warm\n2,cat,dog\n";
    assert_eq!(batch(numbered, "--begin-column top --end-column bottom").stdout, ANSWERS);
    for (text, flags, cause) in [
        (
            "start,end\n\"cat\",\"dog\"\n\"cat\",\"do",
            "--add-or-drop",
            "line 3: has a quotation mark",
        ),
        (text, "", "give --begin-column and --end-column"),
        (
            text,
            "--begin-column top --end-column foot",
            "has no column \"foot\"; there are \"level\"",
        ),
        (text, "--begin-column 2 --end-column 2", "are one column"),
        ("cold warm by the team\ncat dog\n", "", "line 1: \"cold warm by the team\" is not a pair"),
        ("cold cord card ward warm\n", "", "give --begin-column"),
        ("day start end\n1 cold warm\ncat dog\n", "", "line 3: has 2 cells, but the header has 3"),
        ("day,start,end\n1,cold,\n", "", "line 2: \"1,cold\" is not a pair; fill in its end word"),
        ("day,start,end\n1,,warm\n", "", "fill in its begin word"),
        ("{\"a\":\"cold\",\"b\":\"warm\"}", "", "has the keys \"a\", \"b\"; give --begin-column"),
        (
            "Week 1\ncold warm\nWeek 2\ncat dog\n",
            "--add-or-drop",
            "line 3: \"Week 2\" is a heading",
        ),
        ("cold warm\nHard ones\ncat dog\n", "", "line 2: \"Hard ones\" is a heading"),
        ("cold warm\nHard levels\ncat dog\n", "", "if it is a heading, put \"#\" before it"),
        ("start|end\ncold|warm\n(1 row)\n", "", "line 3: \"(1 row)\" is a heading or a total"),
        ("cold -> cord -> card\n", "", "is not a pair"),
        ("{\"puzzles\":[[\"cold\",\"warm\"]]}", "", "write one list of them"),
        ("Easy ones\ncold warm\nHard ones\ncat dog\nhead tail", "", "could be a header or a pair"),
        ("PK\x03\x04", "", "save the sheet as CSV"),
    ] {
        let ran = batch(text, flags);
        assert!(
            ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{text:?} {ran:?}"
        );
    }
}

#[test]
fn a_first_row_that_may_be_a_header_is_asked_about() {
    let many = "cold,warm\n".repeat(5);
    for (text, cause) in [
        ("here,yonder\ncold,warm\n", "looks like a header or a title"),
        ("my puzzles\ncold warm\n", "looks like a header or a title"),
        ("Head,Tail\ncold,warm\n", "could be a header or a pair"),
        ("word,goal\ncold,warm\n", "could be a header or a pair"),
        ("a,b\ncold,warm\n", "could be a header or a pair"),
        ("head,tail,tbd\ncold,warm,5\n", "could be a header or a pair"),
        ("start,there\ncold,warm\n", "could be a header or a pair"),
        (&format!("alpha,omega\n{many}"), "could be a header or a pair"),
    ] {
        let ran = batch(text, "");
        assert!(ran.code == 2 && ran.stdout.is_empty(), "{ran:?}");
        assert!(
            ran.stderr.contains(cause) && ran.stderr.contains("--pairs-header true"),
            "{ran:?}"
        );
        let ran = batch(text, "--pairs-header true");
        assert!(ran.stdout.starts_with("cold\twarm\t5\n") && ran.stderr.is_empty(), "{ran:?}");
    }
    for (text, flags) in [("start,there", "--pairs-header false"), ("cat,goat", "--add-or-drop")] {
        assert_eq!(batch(format!("{text}\ncold,warm\n"), flags).stdout.lines().count(), 2);
    }
}

#[test]
fn pairs_are_utf8_unless_an_encoding_is_stated() {
    let (pairs, legacy) = (b"b\xe4r,bar\n", b"b\xe4r\nbar\n");
    assert!(batch(pairs, "").stderr.contains("line 1: is not UTF-8; give --encoding windows-1252"));
    let files = folder(&[("legacy", &legacy[..]), ("modern", "bär\nbar\n".as_bytes())]);
    let [legacy, modern] =
        ["legacy", "modern"].map(|name| format!("--words {}", path(&files, name)));
    assert!(batch(pairs, &modern).stderr.contains("give --pairs-encoding windows-1252"));
    for flags in [
        "--encoding windows-1252".into(),
        legacy + " --encoding windows-1252",
        modern + " --pairs-encoding windows-1252",
    ] {
        assert_eq!(batch(pairs, &flags).stdout, "bär\tbar\t2\n");
    }
}

#[test]
fn the_other_columns_may_be_kept_and_stay_text() {
    let text = "date,start,end,par,note\n2027-01-04,cold,warm,-5,\"=1+1\tx\"\n2027-01-05,cat,dog\n";
    let expected = "begin\tend\tlength\tcount\tdate\tpar\tnote\n\
        cold\twarm\t5\t6\t2027-01-04\t-5\t'=1+1 x\n";
    let printed = batch(text, "--keep-columns --counts").stdout;
    assert!(printed.starts_with(expected) && printed.ends_with("\t2027-01-05\t\t\n"), "{printed}");
    let printed = batch("from,to,title,id\ncold,warm,Ladder #1,#7\n", "--keep-columns").stdout;
    assert!(printed.ends_with("\t5\tLadder #1\t#7\n"), "{printed}");
    let printed = batch("date;start;end\n4. Januar;cold;warm\n", "--keep-columns").stdout;
    assert!(printed.ends_with("\t5\t4. Januar\n"), "{printed}");
    assert_eq!(batch("cold -> warm 7\n", "--keep-columns").stdout, "cold\twarm\t5\t7\n");
    let printed = batch(text, "--keep-columns --json").stdout;
    let first: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    assert_eq!(first["columns"], json!({"date": "2027-01-04", "par": "-5", "note": "=1+1\tx"}));
}

#[test]
fn the_pars_of_puzzles_and_of_a_calendar_are_checked_in_one_command() {
    let calendar = Calendar::new("--from 2127-01-06 --days 9");
    let puzzles = run_line("puzzles -d en-game --limit 9 --rungs", "").stdout;
    for (text, column) in [(calendar.text(), "length"), (puzzles, "1")] {
        let ran = batch(text, "-d en-game --keep-columns --json");
        let rows: Vec<Value> =
            ran.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
        let is_true =
            |row: &Value| row["columns"][column].as_str() == Some(&row["length"].to_string());
        assert!(rows.len() == 9 && rows.iter().all(is_true), "{ran:?}");
    }
}

#[test]
fn rows_and_lines_stay_whole_from_block_to_block() {
    let text =
        format!("note,from,to\r\n{},cat,goat\r\n", "\"é\r\n中\",cat,dog\r\n".repeat(150_000));
    for bytes in [utf16(&text), text.into()] {
        let ran = batch(bytes, "");
        assert!(ran.stderr.contains("line 300002: end word"), "{}", ran.stderr);
        assert!(ran.stdout.len() > 100_000 && ran.stdout.lines().all(|line| line == "cat\tdog\t4"));
    }
}

#[test]
fn pairs_in_capitals_are_not_taken_for_headings() {
    let ran = batch("COLD WARM\nCAT GOAT\n", "");
    assert!(ran.stderr.contains("line 2: end word") && !ran.stderr.contains("heading"), "{ran:?}");
    let ran = batch("My puzzles\nCold Warm\n", "");
    assert!(ran.stdout.lines().count() == 1 && ran.stderr.contains("as a title"), "{ran:?}");
}

#[test]
fn a_title_of_two_words_of_one_length_is_not_solved() {
    let ran = batch("Word list\ncold warm\ncat dog\n", "");
    assert!(ran.code == 2 && ran.stderr.contains("--pairs-header true"), "{ran:?}");
}
