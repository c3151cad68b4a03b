//! Small random dictionaries, and random questions about them.

use crate::model::Scores;
use crate::support::calls::Ask;
use crate::support::lists::Random;
use crate::support::server::Server;

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789_*+=~";
/// The alphabet's size at each position, and the percentage of words that are listed.
/// Sizes over 32 give groups that are not expanded into links.
const SHAPES: [(&[usize], usize); 8] = [
    (&[2, 2, 2, 2, 2, 2], 70),
    (&[3, 3, 3, 3], 45),
    (&[5, 5, 5], 25),
    (&[6, 6], 40),
    (&[41], 90),
    (&[41, 3], 90),
    (&[2, 41, 2], 88),
    (&[2, 2, 41, 2], 85),
];

pub struct World {
    pub name: String,
    pub universe: Vec<String>,
    pub scores: Scores,
    /// True if it has words of several lengths, and is asked about under `add_or_drop`.
    is_mixed: bool,
    rearranges: bool,
}

impl World {
    pub fn new(seed: usize) -> Self {
        Self::make(seed, false)
    }

    pub fn mixed(seed: usize) -> Self {
        Self::make(seed, true)
    }

    /// Asked about under `rearrange`: with `add_or_drop` too for a third of the seeds.
    pub fn rearranging(seed: usize) -> Self {
        Self { rearranges: true, ..Self::make(seed, seed.is_multiple_of(3)) }
    }

    fn make(seed: usize, is_mixed: bool) -> Self {
        let (sizes, percent) = SHAPES[seed % SHAPES.len()];
        let (mut universe, mut shorter) = (vec![String::new()], Vec::new());
        for &size in sizes {
            let longer = |word: &String| {
                ALPHABET[..size].iter().map(|&l| format!("{word}{}", l as char)).collect::<Vec<_>>()
            };
            shorter.extend(universe.iter().filter(|word| is_mixed && !word.is_empty()).cloned());
            universe = universe.iter().flat_map(longer).collect();
        }
        universe.extend(shorter);
        let mut random = Random::new(seed as u64);
        let mut scores = Scores::new();
        for word in &universe {
            if random.below(100) < percent {
                // Few values, so that ties are common, on a slope, so that climbs are too.
                let slope = 3 * word.bytes().filter(|letter| letter % 2 == 0).count();
                let score = (random.below(20) > 0).then(|| (slope + random.below(6)) as f64 - 2.0);
                scores.insert(word.clone(), score);
            }
        }
        Self { name: format!("world{seed}"), universe, scores, is_mixed, rearranges: false }
    }

    fn csv(&self) -> String {
        let row = |(word, score): (&String, &Option<f64>)| {
            format!("{word},{}\n", score.map_or("NA".into(), |s| s.to_string()))
        };
        "word,score\n".to_owned() + &self.scores.iter().map(row).collect::<String>()
    }

    pub fn word(&self, random: &mut Random) -> String {
        self.universe[random.below(self.universe.len())].clone()
    }

    /// A question with some shape: mostly a few words longer than `shortest`, which may be 0.
    pub fn shaped(&self, ask: Ask, shortest: usize, random: &mut Random) -> Ask {
        let extra = random.below(5);
        let length = (shortest + extra).saturating_sub(usize::from(random.below(9) == 0)).max(1);
        let rung = |random: &mut Random| {
            let (word, shown) = (self.word(random).to_uppercase(), random.below(3 * length));
            let letter = |(at, letter)| if at == shown { letter } else { '?' };
            if random.below(2) == 0 {
                String::new()
            } else {
                word.char_indices().map(letter).collect()
            }
        };
        let ask = match random.below(3) {
            0 => ask.extra_steps(extra as i32),
            1 if length > 2 => ask.rungs(&(2..length).map(|_| rung(random)).collect::<Vec<_>>()),
            _ => ask.of_length(length as i32),
        };
        ask.no_shortcuts(random.below(3) == 0)
    }

    pub fn ask(&self, random: &mut Random) -> Ask {
        let mut ask = Ask::named(&self.word(random), &self.word(random), &self.name);
        (ask.rules.add_or_drop, ask.rules.rearrange) = (self.is_mixed, self.rearranges);
        ask.rules.allow_unlisted_end = random.below(2) == 0;
        if random.below(3) == 0 {
            ask.rules.avoid = (0..random.below(self.universe.len() / 3))
                .map(|_| self.word(random).to_uppercase())
                .collect();
        }
        ask.rules.min_score = (random.below(4) == 0).then(|| random.below(5) as f64 - 2.0);
        ask.rules.uphill = random.below(3) == 0;
        if ask.rules.uphill {
            ask.rules.min_gain =
                [0.0, 0.0, 1.0, 2.5][ask.end.bytes().map(usize::from).sum::<usize>() % 4];
        }
        if self.scores.get(&ask.begin) > self.scores.get(&ask.end) && random.below(4) > 0 {
            std::mem::swap(&mut ask.begin, &mut ask.end);
        }
        if random.below(3) == 0 {
            ask.dictionary.clear();
            ask.list = self.scores.keys().rev().cloned().chain(["another-length".into()]).collect();
            let score = |word| self.scores.get(word).copied().flatten().unwrap_or(f64::NAN);
            ask.scores = ask.list.iter().map(score).collect();
        }
        ask
    }
}

pub async fn serve(worlds: &[World], flags: &[&str]) -> Server {
    let files: Vec<_> =
        worlds.iter().map(|world| (world.name.clone() + ".csv", world.csv())).collect();
    Server::holding(&files.iter().map(|(name, csv)| (&**name, csv)).collect::<Vec<_>>(), flags)
        .await
}
