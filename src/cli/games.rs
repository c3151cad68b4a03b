//! The commands for setting and playing puzzles.

use serde_json::json;

use super::args::{Check, Distances, Neighbors, Puzzles};
use super::inquiry::{Inquiry, letters_in, next, request};
use super::progress::Progress;
use super::{Failure, Output};
use crate::excerpt::excerpt;
use crate::proto::WordDistance;
use crate::proto::check_ladder_response::{Fault, fault::Reason};

const DEFAULT_LETTERS: i32 = 4;

fn print_distance(entry: &WordDistance, out: &mut Output) -> Result<(), Failure> {
    let text = || match entry.steps {
        Some(steps) => format!("{}\t{steps}", entry.word),
        None => entry.word.clone(),
    };
    out.result(text, || json!({"word": entry.word, "steps": entry.steps}))
}

pub(super) async fn neighbors(args: Neighbors, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = Inquiry::open(&args.source, letters_in(&args.word)).await?;
    let request = request!(
        inquiry,
        NeighborsRequest { word: args.word.clone(), end_word: args.end.unwrap_or_default() }
    );
    let neighbors = inquiry.client.neighbors(request).await?.into_inner().neighbors;
    if neighbors.is_empty() {
        return Err(Failure::No(format!("no move leads on from {}", excerpt(&args.word))));
    }
    (neighbors.iter()).try_for_each(|entry| print_distance(entry, out))
}

pub(super) async fn distances(args: Distances, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = Inquiry::open(&args.source, letters_in(&args.end)).await?;
    let request =
        request!(inquiry, DistancesRequest { end_word: args.end, max_steps: args.max_steps });
    let mut stream = inquiry.client.distances(request).await?.into_inner();
    while let Some(message) = next(&mut stream).await? {
        (message.words.iter()).try_for_each(|entry| print_distance(entry, out))?;
    }
    Ok(())
}

pub(super) async fn check(args: Check, out: &mut Output) -> Result<(), Failure> {
    let mut inquiry = Inquiry::open(&args.source, letters_in(&args.played[0])).await?;
    let request = request!(
        inquiry,
        CheckLadderRequest { words: args.played.clone(), end_word: args.end.unwrap_or_default() }
    );
    let verdict = inquiry.client.check_ladder(request).await?.into_inner();
    let text = || match (verdict.valid(), verdict.complete(), verdict.shortest_length) {
        (false, ..) => "invalid".into(),
        (_, _, None) => "valid".into(),
        (_, true, Some(par)) => {
            format!("complete at length {}; par is {par}", args.played.len())
        }
        (_, false, Some(0)) => "valid so far; no ladder reaches the end word".into(),
        (_, false, Some(par)) => format!("valid so far; par is {par}"),
    };
    let json = || {
        let fault =
            |fault: &Fault| json!({"index": fault.index, "reason": fault.reason().as_str_name()});
        json!({
            "valid": verdict.valid(),
            "faults": verdict.faults.iter().map(fault).collect::<Vec<_>>(),
            "complete": verdict.complete,
            "shortestLength": verdict.shortest_length,
            "dictionary": verdict.dictionary,
        })
    };
    out.result(text, json)?;
    if verdict.valid() {
        return Ok(());
    }
    let explain = |fault: &Fault| {
        let word = args.played.get(fault.index as usize).map_or("", String::as_str);
        let reason = match fault.reason() {
            Reason::NotOneLetterApart => "is not one letter from the word before",
            Reason::NotListed => {
                "is not a listed word of the right length, or the rules exclude it"
            }
            Reason::NotUphill => "does not raise the score",
            Reason::Unspecified => "is not a legal move",
        };
        format!("move {}: {} {reason}", fault.index, excerpt(word))
    };
    let reasons: Vec<String> = verdict.faults.iter().map(explain).collect();
    Err(Failure::No(reasons.join("\n")))
}

pub(super) async fn puzzles(args: Puzzles, out: &mut Output) -> Result<(), Failure> {
    let given = args.begin.as_deref().or(args.end.as_deref());
    let implied = given.map_or(DEFAULT_LETTERS, |word| letters_in(word) as i32);
    let letters = args.letters.unwrap_or(implied);
    let mut inquiry = Inquiry::open(&args.source, letters.unsigned_abs() as usize).await?;
    let is_english = inquiry.dictionary.split('@').next() == Some("en");
    let request = request!(
        inquiry,
        GeneratePuzzlesRequest {
            begin_word: args.begin.unwrap_or_default(),
            end_word: args.end.unwrap_or_default(),
            letters,
            min_length: args.length.or(args.min_length),
            max_length: args.length.or(args.max_length),
            unique_solution: args.unique_solution,
            seed: args.seed,
            limit: Some(args.limit),
            skip: args.skip,
            ends_dictionary: (args.ends_dictionary.or(is_english.then(|| "en-common".into())))
                .unwrap_or_default(),
        }
    );
    let mut stream = inquiry.client.generate_puzzles(request).await?.into_inner();
    let mut progress = Progress::new("puzzles", !args.no_progress);
    let mut is_missing = args.limit > 0;
    while let Some(puzzle) = next(&mut stream).await? {
        is_missing = false;
        let (begin, end, length, count) =
            (puzzle.begin_word, puzzle.end_word, puzzle.length, puzzle.count);
        let solution = puzzle.solution.unwrap_or_default().words;
        let text = || format!("{begin}\t{end}\t{length}\t{count}\t{}", solution.join(" "));
        let json = || {
            json!({
                "beginWord": begin,
                "endWord": end,
                "length": length,
                "count": count,
                "solution": {"words": solution},
            })
        };
        let print = || out.result(text, json).and_then(|()| out.flush());
        progress.advance(1, async || u64::try_from(args.limit).ok(), print).await?;
    }
    let beyond = if args.skip > 0 { " after those that --skip passes over" } else { "" };
    match is_missing {
        true => Err(Failure::No(format!(
            "no puzzle of {letters} letters meets these conditions{beyond}"
        ))),
        false => Ok(()),
    }
}
