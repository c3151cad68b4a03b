//! Files that are larger than the part from which their layout is told.

use super::*;
use crate::engine::Gauge;

const ROWS: usize = 12_000;

fn rows(row: impl Fn(usize) -> String) -> String {
    (0..ROWS).map(|n| row(n) + "\n").collect()
}

#[track_caller]
fn score_of(word: &str, stated: &str, text: &str) -> Option<f64> {
    read(text.as_bytes(), None, &options(stated)).unwrap().words.build().score(word)
}

#[test]
fn late_rows_are_never_misread_by_what_the_first_ones_showed() {
    let late = format!("word,zipf\n{}last,5\n", rows(|n| format!("w{n},")));
    assert_refused(&late, "give --score-column zipf");
    assert_eq!(score_of("last", "score=zipf", &late), Some(5.0));

    let late = rows(|n| format!(r#"{{"word":"w{n}"}}"#)) + r#"{"word":"last","score":5}"#;
    assert_refused(&late, "give --score-column score");
    assert_eq!(score_of("last", "score=score", &late), Some(5.0));
    assert_refused_with("score=scor", &late, "has no \"scor\"; there are");

    let late = rows(|n| format!("w{n}x")) + "cat,1\ncot,2\ndot,3";
    assert_refused(&late, "line 12001: \"cat,1\" has a score, but most lines have none");
    assert_eq!(score_of("cot", "", &format!("word,score\n{late}")), Some(2.0));

    let thousands = rows(|n| format!("w{n};1.500")) + "last;0,5";
    assert_eq!(score_of("w7", "", &thousands), Some(1500.0));

    let drug = |name: &str, score| rows(|n| format!("w{n},{name},{score}"));
    let drugs = format!("sequence,drug,fitness\n{}{}", drug("x", 1), drug("y", 2));
    assert_refused(&drugs, "give --where drug=x, or --where drug=y");
    assert_eq!(score_of("w7", "where=drug=y", &drugs), Some(2.0));

    let total = rows(|n| format!("w{n},2")) + &format!("Total,{}", 2 * ROWS);
    assert_eq!(score_of("total", "", &total), None);
}

#[test]
fn letters_line_ends_and_line_numbers_stay_whole_from_block_to_block() {
    for padding in 0..8 {
        let text =
            format!("#{}\r\n", "x".repeat((1 << 20) - 12 + padding)) + "é中\r\nb\r\nno word\r\n";
        assert_reads(&text, "b é中", &["at line 4"]);
    }
    let list = format!(
        "[{}{{'word': 'last', 'n': NaN}},]",
        rows(|n| format!(r#"{{"word":"{n:é>99}"}},"#))
    );
    let words = read(list.replace('\n', "").as_bytes(), None, &Options::default()).unwrap().words;
    assert_eq!(words.build().len(), ROWS + 1);
    let comment = format!("[/*{}*/ 'cat',\n7]", "x\n".repeat(1 << 20));
    assert_refused(format!("['a', {}", &comment[1..]), "line 1048578: ");
}

#[test]
fn memory_follows_the_words_and_not_the_file() {
    for (above, between, below, stated) in [
        ("", "\n", "", ""),
        ("[", ",", "]", ""),
        (r#"{"data": {"rows": ["#, ",", "]}}", ""),
        (r#"{"about": {"n": [2]}, "data": ["#, ",", r#"], "next": null}"#, "within=data"),
    ] {
        let held = |rows: usize| {
            let (meter, note) = (Gauge::default(), "x".repeat(500));
            let row = |n| format!(r#"{{"word":"w{n}","note":"{note}","score":1}}"#);
            let text = [above, &Vec::from_iter((0..rows).map(row)).join(between), below].concat();
            let bounds = Bounds { meter: &meter, ..Bounds::NONE };
            let file = read_within(text.as_bytes(), None, &options(stated), bounds).unwrap();
            assert_eq!(file.words.build().len(), rows);
            meter.held.get()
        };
        assert!(held(2 * ROWS) - held(ROWS) < 100 * ROWS, "{above}");
    }
}

#[test]
fn what_follows_a_long_list_inside_an_object_is_still_checked() {
    let data = r#"{"data": ["#.to_owned() + &rows(|n| format!(r#"{{"word":"{n:x>99}"}},"#));
    assert_refused(format!(r#"{data}], "more": [{{"word": "cat"}}]}}"#), "give --within data");
    assert_reads(format!(r#"{}], "words": ["cat"]}}"#, data.replace("data", "notes")), "cat", &[]);
    assert_refused(format!("{data}]"), "it ends too soon");
    assert_refused(format!("{data}]}} cat"), "trailing characters");
    assert_refused(format!("{data}7]}}"), &format!("line {}: ", ROWS + 1));
}
