//! Turns one ladder into blanks to fill in, which no other ladder fits.
//!
//! Another ladder has a last word that differs from the solution's. That word is a *rival*: it is
//! a parent of the solution's next word, and the blanks before it lead to it. So, going from the
//! begin word on, each rung shows just enough letters to rule its rivals out. Letters are hidden
//! from left to right for as long as that holds. Users keep puzzles, so this may not change.

use super::set::Ladders;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{BLANK, fits, letters};

impl Ladders {
    /// A pattern for each word between the ends of `solution`, which is one of these ladders.
    pub(crate) fn blanks(
        &self,
        solution: &[String],
        meter: &dyn Meter,
    ) -> Result<Vec<String>, Halt> {
        let (mut rungs, mut is_reached, mut merged) = (Vec::new(), vec![true], Vec::new());
        for layer in 1..self.length() - 1 {
            is_reached = self.dag.fold_forward(layer, &is_reached, meter)?;
            let (word, nodes) = (&solution[layer], self.layer(layer));
            meter.spend(8 * word.len() * (nodes.len() + self.layer(layer + 1).len()))?;
            meter.peak(16 * word.len() * nodes.len())?;
            let next = self.layer(layer + 1).find(|&node| self.word(node) == solution[layer + 1]);
            let parents = self.dag.parents_of(next.expect("the solution is a ladder"), &mut merged);
            let reached = parents.iter().filter(|&&node| is_reached[(node - nodes.start) as usize]);
            let rung = rung(word, reached.map(|&node| self.word(node)));
            for (node, is_reached) in nodes.zip(&mut is_reached) {
                *is_reached &= fits(&rung, self.word(node));
            }
            meter.hold(24 + rung.len())?;
            rungs.push(rung);
        }
        Ok(rungs)
    }
}

/// `word` with as many blanks as leave it the only one of `choices` that fits. A "?" of its own
/// reads as a blank, so it rules nothing out.
fn rung<'a>(word: &str, choices: impl Iterator<Item = &'a str>) -> String {
    let own: Vec<&str> = letters(word).collect();
    let differs = |rival: &[&str], at: usize| own[at] != BLANK && rival[at] != own[at];
    // Each rival of the same length, with the number of shown letters that rule it out.
    let mut rivals: Vec<(usize, Vec<&str>)> = (choices
        .map(|choice| letters(choice).collect::<Vec<_>>()))
    .filter(|rival| rival.len() == own.len())
    .map(|rival| ((0..own.len()).filter(|&at| differs(&rival, at)).count(), rival))
    .collect();
    let show = |at: usize| {
        if rivals.iter().any(|(count, rival)| *count == 1 && differs(rival, at)) {
            return own[at];
        }
        rivals.iter_mut().for_each(|(count, rival)| *count -= usize::from(differs(rival, at)));
        BLANK
    };
    (0..own.len()).map(show).collect()
}
