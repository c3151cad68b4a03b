//! Word lists whose answers are known by construction.

use super::calls::Ask;

/// A seeded xorshift generator, so that data is the same on every run.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 11) as usize % bound
    }

    pub fn word(&mut self, letters: usize, alphabet: usize) -> String {
        (0..letters).map(|_| char::from(b'a' + self.below(alphabet) as u8)).collect()
    }
}

/// The `index`th Chinese character, for alphabets of up to 20,000 letters.
pub fn han(index: usize) -> char {
    char::from_u32(0x4E00 + index as u32).unwrap()
}

/// All a/b strings: from all a to all b there are `letters`! ladders.
pub fn hypercube(letters: usize) -> Ask {
    let word = |bits: usize| (0..letters).map(|at| ['a', 'b'][bits >> at & 1]).collect();
    Ask::over((0..1 << letters).map(word).collect())
}

/// More ladders than anyone will read: 14!, some 87 billion.
pub fn endless() -> Ask {
    hypercube(14)
}

/// `count` diamonds in a row: 2^`count` ladders of 2 `count` + 1 words. `count` < 10,000.
pub fn diamonds(count: usize) -> Ask {
    // Diamonds change the first two letters and the last two by turns, each to new letters.
    let mut corner = [han(0); 4];
    let mut words = vec![String::from_iter(corner)];
    for diamond in 0..count {
        let (at, letter) = (2 * (diamond % 2), han(diamond + 1));
        for side in [at, at + 1] {
            let mut word = corner;
            word[side] = letter;
            words.push(String::from_iter(word));
        }
        corner[at..at + 2].fill(letter);
        words.push(String::from_iter(corner));
    }
    Ask::over(words)
}

/// One ladder of `length` words, in order. Each step puts a new letter in the next position.
pub fn chain(length: usize) -> Ask {
    let letters = length.div_ceil(15_000).max(2);
    let word =
        |step: usize| (0..letters).map(|at| han((step + letters - 1 - at) / letters)).collect();
    Ask::over((0..length).map(word).collect())
}

/// 0s, then any of `width` words, then its twin, then any of `width` more, then 2e.
pub fn wide(width: usize) -> Ask {
    let layer = |digit: char, first: usize| {
        (first..first + width).map(move |n| format!("{digit}{}", han(n)))
    };
    let middle =
        layer('0', 0).chain(layer('1', 0)).chain(layer('1', width)).chain(layer('2', width));
    Ask::over(["0s".into()].into_iter().chain(middle).chain(["2e".into()]).collect())
}

/// Random 7-letter words, each with about the same number of neighbours whatever `count` is.
pub fn random_list(count: usize) -> Ask {
    let alphabet = (5.0 * count as f64).powf(1.0 / 7.0).round() as usize;
    let mut random = Random::new(count as u64);
    Ask::over((0..count).map(|_| random.word(7, alphabet)).collect())
}

/// One ladder of `count` long sequences: a walk of point mutations along their length.
pub fn mutations(count: usize, letters: usize) -> Ask {
    let mut sequence = Random::new(3).word(letters, 4).into_bytes();
    let mutate = |step: usize| {
        sequence[step % letters] = b'e' + (step / letters) as u8;
        String::from_utf8(sequence.clone()).unwrap()
    };
    Ask::over((0..count).map(mutate).collect())
}
