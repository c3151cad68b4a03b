//! Counts ladders without listing them.
//!
//! The ladders that reach a node are the sum of those that reach its parents, so a *row* of
//! counts for one layer gives the next. Rows are in machine words until those saturate and
//! in big integers after. A big integer for every node would be quadratic memory on a long
//! ladder, so counting keeps only two rows.

use std::ops::Range;

use num_bigint::BigUint;

use super::dag::{Ladders, Node};
use crate::engine::meter::{Halt, Meter, unmetered};
use crate::engine::search::Tally;
use crate::engine::words::StringList;

/// A lower bound on the decimal digits of a number of `bits` bits.
fn digits_in(bits: usize) -> usize {
    bits * 3 / 10
}

/// `count` in decimal, at a cost quadratic in its size.
pub(crate) fn decimal(count: &BigUint, meter: &dyn Meter) -> Result<String, Halt> {
    meter.spend(64 + 4 * (Tally::bits(count) / 64).pow(2))?;
    let text = count.to_string();
    meter.digits(text.len())?;
    Ok(text)
}

impl Ladders {
    /// The exact number of ladders, in time linear in the words on them.
    pub fn count(&self) -> BigUint {
        unmetered(|meter| self.metered_count(meter))
    }

    pub(crate) fn decimal_count(&self, meter: &dyn Meter) -> Result<String, Halt> {
        decimal(&self.metered_count(meter)?, meter)
    }

    pub(crate) fn metered_count(&self, meter: &dyn Meter) -> Result<BigUint, Halt> {
        match self.total::<u64>(meter)? {
            u64::MAX => self.total(meter),
            exact => Ok(exact.into()),
        }
    }

    fn total<T: Tally>(&self, meter: &dyn Meter) -> Result<T, Halt> {
        let mut row = vec![T::from(1)];
        for layer in 1..self.length() {
            row = self.next_row(layer, &row, meter)?;
            meter.digits(digits_in(Tally::widest(&row)))?;
        }
        Ok(row.swap_remove(0))
    }

    /// The part of `run_nodes` that the spans of `layer` point into.
    fn run_range(&self, layer: usize) -> Range<usize> {
        match self.runs_into(layer) {
            [] => 0..0,
            runs @ [first, ..] => first.start as usize..runs[runs.len() - 1].end as usize,
        }
    }

    /// Charges for carrying counts as wide as those in `row` across the links into `layer`.
    fn charge<T: Tally>(&self, layer: usize, row: &[T], meter: &dyn Meter) -> Result<(), Halt> {
        let nodes = self.layer(layer);
        let links = self.links(nodes.end - 1).0.end - self.links(nodes.start).0.start;
        let sums = nodes.len() + self.layer(layer - 1).len() + self.run_range(layer).len();
        let limbs = 1 + Tally::widest(row) / 64;
        meter.spend((links + 8 * sums) * limbs)?;
        meter.peak(sums * (size_of::<T>() + 8 * limbs))
    }

    /// The ladders from the begin word to each node of `layer`, given the row before.
    pub(super) fn next_row<T: Tally>(
        &self,
        layer: usize,
        previous: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        self.charge(layer, previous, meter)?;
        let first = self.layer(layer - 1).start;
        let of = |node: &Node| &previous[(node - first) as usize];

        // A span is a prefix of a run, so its count is a running total.
        let mut totals = Vec::new();
        for run in self.runs_into(layer) {
            let mut total = T::default();
            for node in &self.run_nodes[run.start as usize..run.end as usize] {
                total.add(of(node));
                totals.push(total.clone());
            }
        }
        let base = self.run_range(layer).start;
        let count = |node| {
            let (parents, spans) = self.links(node);
            let mut sum = T::default();
            let shared = spans.iter().map(|s| &totals[s.end as usize - 1 - base]);
            (self.parents[parents].iter().map(of).chain(shared)).for_each(|term| sum.add(term));
            sum
        };
        Ok(self.layer(layer).map(count).collect())
    }

    /// The ladders from each node of `layer - 1` to the end word, given the row for `layer`.
    fn previous_row(
        &self,
        layer: usize,
        row: &[BigUint],
        meter: &dyn Meter,
    ) -> Result<Vec<BigUint>, Halt> {
        self.charge(layer, row, meter)?;
        let before = self.layer(layer - 1);
        let mut previous = vec![BigUint::ZERO; before.len()];
        let in_runs = self.run_range(layer);
        let mut ending_at = vec![BigUint::ZERO; in_runs.len()];
        for (node, count) in self.layer(layer).zip(row) {
            let (parents, spans) = self.links(node);
            for parent in &self.parents[parents] {
                previous[(parent - before.start) as usize] += count;
            }
            for span in spans {
                ending_at[span.end as usize - 1 - in_runs.start] += count;
            }
        }
        for run in self.runs_into(layer) {
            let mut covering = BigUint::ZERO;
            for at in (run.start as usize..run.end as usize).rev() {
                covering += &ending_at[at - in_runs.start];
                previous[(self.run_nodes[at] - before.start) as usize] += &covering;
            }
        }
        Ok(previous)
    }

    /// For each node, the ladders that pass through it, in decimal.
    pub(crate) fn counts_through(&self, meter: &dyn Meter) -> Result<StringList, Halt> {
        let mut to_end = vec![vec![BigUint::from(1u8)]];
        for layer in (1..self.length()).rev() {
            let row = self.previous_row(layer, &to_end[to_end.len() - 1], meter)?;
            meter.digits(digits_in(Tally::widest(&row)))?;
            meter.hold(Tally::memory(&row))?;
            to_end.push(row);
        }
        let mut counts = StringList::default();
        let mut from_begin = vec![BigUint::from(1u8)];
        for (layer, onward) in to_end.into_iter().rev().enumerate() {
            if layer > 0 {
                from_begin = self.next_row(layer, &from_begin, meter)?;
            }
            for (reaching, leaving) in from_begin.iter().zip(onward) {
                let count = decimal(&(reaching * leaving), meter)?;
                meter.hold(StringList::cost(count.len()))?;
                counts.push(&count);
            }
        }
        Ok(counts)
    }
}
