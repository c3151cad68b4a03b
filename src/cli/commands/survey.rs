//! `word-ladder survey`.

use clap::Args;

use crate::cli::context::{Context, request};
use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::options::CommonFlags;
use crate::cli::output::Output;
use crate::proto::SurveyResponse;
use crate::proto::survey_response::Tally;

const BAR_WIDTH: i64 = 40;

#[derive(Args, Debug)]
#[command(allow_negative_numbers = true)]
pub(super) struct Flags {
    /// Only the words of this many letters [default: all]
    #[arg(long, value_name = "N")]
    letters: Option<i32>,
    /// The most words in each list of examples [default: 20]
    #[arg(long, value_name = "N")]
    max_examples: Option<i32>,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    flags.common.uses_scores = true;
    let letters = flags.letters.unwrap_or(0);
    let only = Some(letters.unsigned_abs() as usize).filter(|&letters| letters > 0);
    let context = Context::open(&flags.common, only).await?;
    let request = request!(context, SurveyRequest { letters, max_examples: flags.max_examples });
    let survey = context.client.call(request).await?;
    out.result(|| report(&survey), || json::of(&survey))
}

fn report(survey: &SurveyResponse) -> String {
    let words = survey.word_count();
    let (Some(largest), Some(busiest)) = (survey.component_sizes.first(), survey.degrees.first())
    else {
        return "Words       0".into();
    };
    let share = |part: i64| format!("{part} ({:.1}%)", 100.0 * part as f64 / words as f64);
    let examples = |shown: &[String], of: i64| match shown.len() as i64 {
        0 => String::new(),
        count => format!(": {}{}", shown.join(" "), if count < of { " ..." } else { "" }),
    };
    let components: i64 = survey.component_sizes.iter().map(Tally::count).sum();
    let isolated = survey.degrees.last().filter(|last| last.value() == 0).map_or(0, Tally::count);
    let hardest = survey.hardest.as_ref().map_or("none".into(), |ladder| {
        format!("length {}: {}", ladder.words.len(), ladder.words.join(" "))
    });
    [
        format!("Words       {words}"),
        format!("Links       {}", survey.link_count()),
        format!("Components  {components}"),
        format!("Largest     {}", share(largest.value())),
        format!("No move     {}{}", share(isolated), examples(&survey.isolated_words, isolated)),
        format!(
            "Most moves  {}{}",
            busiest.value(),
            examples(&survey.busiest_words, busiest.count())
        ),
        format!("Hardest     {hardest}"),
        "\nWords by the size of their component".into(),
        chart(
            survey.component_sizes.iter().map(|size| (size.value(), size.value() * size.count())),
        ),
        "\nWords by their number of moves".into(),
        chart(survey.degrees.iter().map(|moves| (moves.value(), moves.count()))),
    ]
    .join("\n")
}

/// Bars for `(value, words)`, which come greatest value first. One bar takes the values between two
/// powers of two, so that a chart stays small.
fn chart(counts: impl DoubleEndedIterator<Item = (i64, i64)>) -> String {
    let counts: Vec<_> = counts.rev().collect();
    let bars = counts.chunk_by(|a, b| a.0.checked_ilog2() == b.0.checked_ilog2()).map(|run| {
        let (least, most) = (run[0].0, run[run.len() - 1].0);
        let label = if least == most { least.to_string() } else { format!("{least}-{most}") };
        (label, run.iter().map(|entry| entry.1).sum::<i64>())
    });
    let bars: Vec<_> = bars.collect();
    let longest = bars.iter().map(|bar| bar.1).fold(1, i64::max);
    let lines = bars.iter().map(|(label, words)| {
        let bar = "#".repeat(((BAR_WIDTH * words + longest - 1) / longest) as usize);
        format!("{label:>11} {words:>7} {bar}")
    });
    lines.collect::<Vec<_>>().join("\n")
}
