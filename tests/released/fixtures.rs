//! The files that the cases name. The transcripts depend on every byte of them.

use tempfile::TempDir;

const LISTS: [&str; 6] = ["classic", "cube", "diamonds", "scored", "scripts", "small-cube"];

/// A folder that holds `tokens`, each list as `lists/NAME.txt`, and the files that users stored.
pub fn folder() -> TempDir {
    let folder = crate::support::server::folder(&[("tokens", "# two\nfirst\nsecond\n")]);
    let lists = folder.path().join("lists");
    std::fs::create_dir(&lists).unwrap();
    for name in LISTS {
        std::fs::write(lists.join(format!("{name}.txt")), lines(name).join("\n")).unwrap();
    }
    for file in std::fs::read_dir(crate::transcript::folder().join("0.2.0/stored")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// A list's words, without their scores.
pub fn words(list: &str) -> Vec<String> {
    lines(list).iter().map(|line| line.split('\t').next().unwrap().into()).collect()
}

fn lines(list: &str) -> Vec<String> {
    let split = |words: &str| words.split(' ').map(String::from).collect();
    match list {
        "classic" => split("hot dot dog lot log cog zzz"),
        "cube" => hypercube(13),
        "diamonds" => diamonds(70),
        "scored" => scored(),
        "scripts" => split(
            "Bär ba\u{308}t bar bat bút кот кит КИЛ ком рот ΟΔΟΣ οδοι 中国 中文 英文 英国 \
             a🇩🇪 a🇫🇷 b🇫🇷 b👩‍👩‍👧 q\u{323}\u{307}x q\u{307}\u{323}y İx ßx a-1 a-2",
        ),
        "small-cube" => hypercube(6),
        _ => panic!("there is no list {list}"),
    }
}

/// All a/b strings: from all a to all b there are `letters`! ladders.
fn hypercube(letters: usize) -> Vec<String> {
    let word = |bits: usize| (0..letters).map(|at| ['a', 'b'][bits >> at & 1]).collect();
    (0..1 << letters).map(word).collect()
}

/// `count` diamonds in a row: 2^`count` ladders from the first word to the last.
fn diamonds(count: u32) -> Vec<String> {
    let mut corner = ['一'; 4];
    let mut words = vec![String::from_iter(corner)];
    for diamond in 0..count {
        let at = 2 * (diamond as usize % 2);
        let letter = char::from_u32(u32::from('一') + diamond + 1).unwrap();
        for side in [at, at + 1] {
            let mut word = corner;
            word[side] = letter;
            words.push(String::from_iter(word));
        }
        corner[at..at + 2].fill(letter);
        words.push(String::from_iter(corner));
    }
    words
}

/// Three-letter words with tied, negative and missing scores. Those that start "aa", "bb", "cc"
/// or "dd" form wildcard groups of 40 words, and the rest are sparse.
fn scored() -> Vec<String> {
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let mut lines = Vec::new();
    for first in 'a'..='f' {
        for second in 'a'..='f' {
            for third in ('a'..='z').chain('0'..='9').chain("äéжλ".chars()) {
                if (first == second && first <= 'd') || below(5) == 0 {
                    let score = match below(44) {
                        40.. => "NA".into(),
                        halves => (halves as f64 / 2.0 - 4.0).to_string(),
                    };
                    lines.push(format!("{first}{second}{third}\t{score}"));
                }
            }
        }
    }
    lines
}
