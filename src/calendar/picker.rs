//! Picks the puzzle for a day that has none.

use std::collections::{HashMap, HashSet};

use time::Date;

use super::day::{Days, StoredPuzzle};
use super::error::CalendarError;
use super::judge::Judge;
use super::oracle::Oracle;
use super::settings::weekday;
use crate::engine::PuzzleSpec;

/// How many suitable puzzles are compared for a day. It gets the one whose ends have gone unused
/// for longest.
const CHOICES: usize = 24;

pub(super) struct Picker<'a, O: Oracle> {
    judge: &'a Judge<'a, O>,
    /// One for each weekday, from Monday.
    supplies: Vec<Supply<O>>,
    /// The pairs of ends that have been used. Each is sorted, since a pair and its reverse count as one.
    pairs: HashSet<[String; 2]>,
    /// The days on which each word is an end.
    uses: HashMap<String, Vec<Date>>,
    /// The days whose solutions take each step, either way.
    steps: HashMap<[String; 2], Vec<Date>>,
}

/// The puzzles that suit one weekday.
struct Supply<O: Oracle> {
    stream: O::Puzzles,
    /// Received, and not yet picked.
    spare: Vec<StoredPuzzle>,
}

fn pair(ends: [&str; 2]) -> [String; 2] {
    [ends[0].min(ends[1]).into(), ends[0].max(ends[1]).into()]
}

fn steps(puzzle: &StoredPuzzle) -> impl Iterator<Item = [String; 2]> {
    puzzle.solution.words.windows(2).map(|step| pair([&step[0], &step[1]]))
}

impl<'a, O: Oracle> Picker<'a, O> {
    /// It picks none of the `retired` pairs, and keeps its distance from the `days` that there are.
    pub(super) fn new(
        judge: &'a Judge<'a, O>,
        retired: &[[String; 2]],
        days: &Days,
    ) -> Result<Self, CalendarError> {
        let Judge { oracle, settings, .. } = judge;
        let supply = |day| {
            Ok(Supply {
                stream: oracle.puzzles(spec(judge, day), &settings.avoid)?,
                spare: Vec::new(),
            })
        };
        let mut picker = Self {
            judge,
            supplies: (0..7).map(supply).collect::<Result<_, CalendarError>>()?,
            pairs: retired.iter().map(|[begin, end]| pair([begin, end])).collect(),
            uses: HashMap::new(),
            steps: HashMap::new(),
        };
        days.iter().for_each(|(&date, day)| picker.record(date, &day.puzzle));
        Ok(picker)
    }

    fn record(&mut self, date: Date, puzzle: &StoredPuzzle) {
        self.pairs.insert(pair(puzzle.ends()));
        puzzle
            .ends()
            .into_iter()
            .for_each(|end| self.uses.entry(end.into()).or_default().push(date));
        steps(puzzle).for_each(|step| self.steps.entry(step).or_default().push(date));
    }

    /// True if the solution of a day within the end gap has two of the steps of this one.
    fn repeats_steps(&self, date: Date, puzzle: &StoredPuzzle) -> bool {
        let (gap, mut shares_one) = (self.judge.settings.end_gap.into(), HashSet::new());
        let mut days = steps(puzzle).filter_map(|step| self.steps.get(&step)).flatten();
        days.any(|&day| (day - date).whole_days().abs() <= gap && !shares_one.insert(day))
    }

    /// The days from `date` to the nearest that shares an end with `puzzle`.
    fn rest(&self, date: Date, puzzle: &StoredPuzzle) -> i64 {
        let uses = puzzle.ends().into_iter().filter_map(|end| self.uses.get(end)).flatten();
        uses.map(|&used| (used - date).whole_days().abs()).min().unwrap_or(i64::MAX)
    }

    pub(super) async fn pick_all(&mut self, dates: &[Date]) -> Result<Days, CalendarError> {
        let mut picked = Days::new();
        for (at, &date) in dates.iter().enumerate() {
            picked.insert(date, self.pick(date, &dates[at..]).await?.into());
        }
        Ok(picked)
    }

    /// `empty` are the days that are still to be filled.
    async fn pick(&mut self, date: Date, empty: &[Date]) -> Result<StoredPuzzle, CalendarError> {
        let day = weekday(date);
        let (mut choices, mut new_pairs) = (Vec::new(), 0);
        for at in 0.. {
            if choices.len() == CHOICES
                || at == self.supplies[day].spare.len() && !self.fetch(day).await?
            {
                break;
            }
            let puzzle = &self.supplies[day].spare[at];
            if !self.pairs.contains(&pair(puzzle.ends())) {
                new_pairs += 1;
                let rest = self.rest(date, puzzle);
                let settings = self.judge.settings;
                if rest > settings.end_gap.into()
                    && !(settings.varied && self.repeats_steps(date, puzzle))
                {
                    choices.push((-rest, at));
                }
            }
        }
        let Some((_, at)) = choices.into_iter().min() else {
            let needed = empty.iter().filter(|&&date| weekday(date) == day).count();
            let advice = self.advice(day, new_pairs >= needed).await?;
            return Err(CalendarError::NoPuzzle(format!(
                "no puzzle is left for {date}, a {}, and nothing was written: {advice}",
                date.weekday()
            )));
        };
        let mut puzzle = self.supplies[day].spare.remove(at);
        if self.judge.settings.familiarity[day].is_none() {
            puzzle.solution = self.judge.solve(puzzle.ends()).await?.solution;
        }
        if self.judge.settings.rungs == Some(true) {
            self.judge.add_rungs(&mut puzzle).await?;
        }
        self.record(date, &puzzle);
        Ok(puzzle)
    }

    /// Adds one more spare puzzle, unless there are no more.
    async fn fetch(&mut self, day: usize) -> Result<bool, CalendarError> {
        let (judge, settings) = (self.judge, self.judge.settings);
        let (supply, familiarity) = (&mut self.supplies[day], settings.familiarity[day]);
        let least = familiarity.or(judge.scale.polite_score);
        while let Some((mut puzzle, _)) = judge.oracle.next(&mut supply.stream).await? {
            if settings.hides_any([&puzzle.begin_word, &puzzle.end_word]) {
                continue;
            }
            // With no least score a puzzle comes with its first solution, and a day keeps the best.
            if settings.hides_any(&puzzle.solution.words)
                || settings.varied && familiarity.is_none()
            {
                let solved = judge.solve(puzzle.ends()).await?;
                if solved.solution.words.is_empty() || !solved.is_familiar(least) {
                    continue;
                }
                puzzle.solution = solved.solution;
            }
            supply.spare.push(puzzle);
            return Ok(true);
        }
        Ok(false)
    }

    /// Which setting to relax, when no puzzle is left for the weekday `day`.
    async fn advice(
        &mut self,
        day: usize,
        has_enough_pairs: bool,
    ) -> Result<String, CalendarError> {
        let settings = self.judge.settings;
        if has_enough_pairs {
            let or_else = if settings.varied { ", or give --varied=false" } else { "" };
            return Ok(format!("lower --end-gap, which is {}{or_else}", settings.end_gap));
        }
        let [least, most] = settings.lengths[day];
        if let Some(score) = settings.familiarity[day] {
            let skip = self.pairs.len() as i32;
            let any_words = PuzzleSpec {
                min_solution_score: None,
                skip,
                limit: Some(1),
                ..spec(self.judge, day)
            };
            let mut puzzles = self.judge.oracle.puzzles(any_words, &settings.avoid)?;
            if self.judge.oracle.next(&mut puzzles).await?.is_some() {
                return Ok(format!("lower --familiarity, which is {score} for that day"));
            }
        }
        Ok(format!("widen --lengths, which is {least}-{most} for that day, or change --letters"))
    }
}

/// Asks for every puzzle that suits one weekday.
fn spec<O>(Judge { settings, scale, .. }: &Judge<O>, day: usize) -> PuzzleSpec<'static> {
    PuzzleSpec {
        letters: settings.letters,
        min_length: Some(settings.lengths[day][0]),
        max_length: Some(settings.lengths[day][1]),
        min_solution_score: settings.familiarity[day],
        polite_score: scale.polite_score,
        // With one seed for all, every weekday would offer the same begin words in the same order.
        seed: settings.seed.wrapping_mul(7).wrapping_add(day as i64),
        ..Default::default()
    }
}
