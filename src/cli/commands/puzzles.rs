//! `word-ladder puzzles`.

use clap::Args;

use crate::built_in::GAME_DICTIONARY;
use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::words_or_file::{WordsOrFile, words_or_file};
use crate::pin::Pin;
use crate::proto::list_dictionaries_response::Dictionary;

const DEFAULT_LETTERS: i32 = 4;

/// None allows every word.
type PoliteScore = Option<f64>;

#[derive(Args, Debug)]
#[command(allow_negative_numbers = true)]
#[command(mut_arg("dictionary", |arg| arg.default_value(GAME_DICTIONARY)))]
pub(super) struct Flags {
    /// Letters in each word [default: 4; with --begin or --end, as many as that word has, or any number under --add-or-drop]
    #[arg(long, value_name = "N")]
    letters: Option<i32>,
    /// Every puzzle begins with this word
    #[arg(long, value_name = "WORD")]
    begin: Option<String>,
    /// Every puzzle ends with this word
    #[arg(long, value_name = "WORD")]
    end: Option<String>,
    /// Exactly this many words in the shortest ladder
    #[arg(long, value_name = "N", conflicts_with_all = ["min_length", "max_length"])]
    length: Option<i32>,
    /// At least this many words in the shortest ladder
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
    /// At most this many words in the shortest ladder
    #[arg(long, value_name = "N")]
    max_length: Option<i32>,
    /// Only puzzles with exactly one shortest ladder
    #[arg(long)]
    unique_solution: bool,
    /// Fixes the order of the puzzles, on every machine and in every release [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<i64>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    limit: i32,
    /// Puzzles to pass over first, such as the day's number
    #[arg(long, value_name = "N")]
    skip: Option<i32>,
    /// Pick ends only from this dictionary; "" for any [default: the dictionary's own]
    #[arg(long, value_name = "NAME")]
    ends_dictionary: Option<String>,
    /// Only puzzles with a shortest ladder whose middle words all have at least this score; that ladder is then the solution
    #[arg(long, value_name = "SCORE")]
    min_solution_score: Option<f64>,
    /// Print no word with a lower score than this; "none" allows rude words [default: the dictionary's own]
    #[arg(long, value_name = "SCORE", value_parser = parse_polite_score)]
    polite_score: Option<PoliteScore>,
    /// Never pick these as ends: WORD,WORD or a word file; may be repeated
    #[arg(long, value_name = "WORDS", value_parser = words_or_file)]
    avoid_ends: Vec<WordsOrFile>,
    /// Also print the puzzle as blanks to fill in, such as ??a?,???m, which only the solution fits
    #[arg(long)]
    rungs: bool,
    /// The most search steps spent on finding the next puzzle, without --server
    /// [default: 1000000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_puzzle_steps: Option<u64>,
    /// Show no progress bar; use this when piping into a command that prints to the terminal
    #[arg(long)]
    no_progress: bool,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    if flags.max_puzzle_steps.is_some() && flags.common.remote.server.is_some() {
        return Err(Failure::error("with --server, --max-puzzle-steps is the server's to set"));
    }
    flags.common.remote.max_puzzle_steps = flags.max_puzzle_steps;
    let given = flags.begin.as_deref().or(flags.end.as_deref());
    // With 0, the service counts the given word's letters, which its folding may change.
    let letters = flags.letters.unwrap_or(if given.is_some() { 0 } else { DEFAULT_LETTERS });
    flags.common.needs_whole_catalog = true;
    flags.common.uses_scores = flags.min_solution_score.or(flags.polite_score.flatten()).is_some();
    let ends = [flags.begin.as_deref(), flags.end.as_deref()];
    let context = Context::for_ends(&flags.common, ends, letters.unsigned_abs() as usize).await?;
    let facts = facts(&context).await?;
    let request = request!(
        context,
        GeneratePuzzlesRequest {
            begin_word: flags.begin.unwrap_or_default(),
            end_word: flags.end.unwrap_or_default(),
            letters,
            min_length: flags.length.or(flags.min_length),
            max_length: flags.length.or(flags.max_length),
            unique_solution: flags.unique_solution,
            seed: flags.seed.unwrap_or(0),
            limit: Some(flags.limit),
            skip: flags.skip.unwrap_or(0),
            ends_dictionary: flags.ends_dictionary.unwrap_or(facts.ends_dictionary),
            polite_score: flags.polite_score.unwrap_or(facts.polite_score),
            min_solution_score: flags.min_solution_score,
            avoid_ends: flags.avoid_ends.concat(),
            with_rungs: flags.rungs,
        }
    );
    let polite = request.polite_score.map_or_else(String::new, |score| {
        format!(" with words that score {score} or more (see --polite-score)")
    });
    let mut stream = context.client.stream(request);
    let mut progress = Progress::new("puzzles", !flags.no_progress);
    let mut is_missing = flags.limit > 0;
    while let Some(puzzle) = stream.next().await? {
        is_missing = false;
        let (begin, end, length, count) =
            (&puzzle.begin_word, &puzzle.end_word, puzzle.length, &puzzle.count);
        let solution = puzzle.solution.clone().unwrap_or_default().words;
        let rungs =
            if flags.rungs { format!("\t{}", puzzle.rungs.join(",")) } else { String::new() };
        let text = || format!("{begin}\t{end}\t{length}\t{count}\t{}{rungs}", solution.join(" "));
        let json = || json::with_key_if(flags.rungs, "rungs", &puzzle);
        let print = || out.result(text, json).and_then(|()| out.flush());
        progress.advance(1, async || u64::try_from(flags.limit).ok(), print).await?;
    }
    let beyond = if flags.skip > Some(0) { " after those that --skip passes over" } else { "" };
    let size = if letters == 0 { String::new() } else { format!(" of {letters} letters") };
    match is_missing {
        true => Err(Failure::No(format!("no puzzle{size} meets these conditions{beyond}{polite}"))),
        false => Ok(()),
    }
}

/// What the context's dictionary states of itself. A file that is sent to a server states nothing.
async fn facts(context: &Context) -> Result<Dictionary, Failure> {
    let name = Pin::parse(&context.dictionary).name;
    let lists = if name.is_empty() { Vec::new() } else { context.client.dictionaries().await? };
    Ok(lists.into_iter().find(|list| list.name == name).unwrap_or_default())
}

fn parse_polite_score(text: &str) -> Result<PoliteScore, &'static str> {
    match text {
        "none" => Ok(None),
        _ => text.parse().map(Some).map_err(|_| "expected a score, or \"none\""),
    }
}
