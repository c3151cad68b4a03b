//! Counts ladders without listing them, and finds the ladder at an offset.
//!
//! The ladders that reach a node are the sum of those that reach its parents, so a *row* of
//! counts for one layer gives the next. Rows are in machine words until those saturate and
//! in big integers after. A big integer for every node would be quadratic memory on a long
//! ladder, so counting keeps two rows and seeking keeps about 2 sqrt(layers).

use std::ops::Range;

use num_bigint::BigUint;

use super::dag::Node;
use super::meter::unmetered;
use super::{Halt, Ladders, Meter, Packed};

trait Tally: Clone + Default + Ord + From<u8> {
    fn add(&mut self, other: &Self);
    fn subtract(&mut self, other: &Self);
    fn bits(&self) -> usize;
}

/// Exact below `u64::MAX`, which stands for that or more.
impl Tally for u64 {
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }

    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }

    fn bits(&self) -> usize {
        0
    }
}

impl Tally for BigUint {
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }

    fn bits(&self) -> usize {
        BigUint::bits(self) as usize
    }
}

fn widest<T: Tally>(row: &[T]) -> usize {
    row.iter().map(T::bits).max().unwrap_or(0)
}

fn memory<T: Tally>(row: &[T]) -> usize {
    row.len() * (size_of::<T>() + widest(row) / 8)
}

/// A lower bound on the decimal digits of a number of `bits` bits.
fn digits_in(bits: usize) -> usize {
    bits * 3 / 10
}

/// `count` in decimal, at a cost quadratic in its size.
fn decimal(count: &BigUint, meter: &mut dyn Meter) -> Result<String, Halt> {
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

    pub(crate) fn decimal_count(&self, meter: &mut dyn Meter) -> Result<String, Halt> {
        decimal(&self.metered_count(meter)?, meter)
    }

    fn metered_count(&self, meter: &mut dyn Meter) -> Result<BigUint, Halt> {
        match self.total::<u64>(meter)? {
            u64::MAX => self.total(meter),
            exact => Ok(exact.into()),
        }
    }

    fn total<T: Tally>(&self, meter: &mut dyn Meter) -> Result<T, Halt> {
        let mut row = vec![T::from(1)];
        for layer in 1..self.length() {
            row = self.next_row(layer, &row, meter)?;
            meter.digits(digits_in(widest(&row)))?;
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
    fn charge<T: Tally>(&self, layer: usize, row: &[T], meter: &mut dyn Meter) -> Result<(), Halt> {
        let nodes = self.layer(layer);
        let links = self.links(nodes.end - 1).0.end - self.links(nodes.start).0.start;
        let sums = nodes.len() + self.layer(layer - 1).len() + self.run_range(layer).len();
        let limbs = 1 + widest(row) / 64;
        meter.spend((links + 8 * sums) * limbs)?;
        meter.peak(sums * (size_of::<T>() + 8 * limbs))
    }

    /// The ladders from the begin word to each node of `layer`, given the row before.
    fn next_row<T: Tally>(
        &self,
        layer: usize,
        previous: &[T],
        meter: &mut dyn Meter,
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
        meter: &mut dyn Meter,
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
    pub(crate) fn counts_through(&self, meter: &mut dyn Meter) -> Result<Packed, Halt> {
        let mut to_end = vec![vec![BigUint::from(1u8)]];
        for layer in (1..self.length()).rev() {
            let row = self.previous_row(layer, &to_end[to_end.len() - 1], meter)?;
            meter.digits(digits_in(widest(&row)))?;
            meter.hold(memory(&row))?;
            to_end.push(row);
        }
        let mut counts = Packed::default();
        let mut from_begin = vec![BigUint::from(1u8)];
        for (layer, onward) in to_end.into_iter().rev().enumerate() {
            if layer > 0 {
                from_begin = self.next_row(layer, &from_begin, meter)?;
            }
            for (reaching, leaving) in from_begin.iter().zip(onward) {
                let count = decimal(&(reaching * leaving), meter)?;
                meter.hold(Packed::cost(count.len()))?;
                counts.push(&count);
            }
        }
        Ok(counts)
    }

    /// The nodes of the ladder at `offset`, or none if there are not that many.
    pub(super) fn ladder_at(
        &self,
        offset: &BigUint,
        meter: &mut dyn Meter,
    ) -> Result<Option<Vec<Node>>, Halt> {
        match u64::try_from(offset) {
            Ok(small) if small < u64::MAX => self.descend(small, meter),
            _ => self.descend(offset.clone(), meter),
        }
    }

    /// Walks back from the end word, passing over parents whose ladders all come before
    /// `offset`. That needs the rows in reverse order, so every `stride`th row is kept and
    /// those between are computed again.
    fn descend<T: Tally>(
        &self,
        mut offset: T,
        meter: &mut dyn Meter,
    ) -> Result<Option<Vec<Node>>, Halt> {
        // Counts past the offset all mean the same, so none need grow beyond it.
        let mut cap = offset.clone();
        cap.add(&T::from(1));
        let next_row = |layer, previous: &[T], meter: &mut dyn Meter| {
            let mut row = self.next_row(layer, previous, meter)?;
            (row.iter_mut().filter(|count| **count > cap)).for_each(|count| *count = cap.clone());
            Ok(row)
        };

        let last = self.length() - 1;
        let stride = self.length().isqrt();
        let mut kept = Vec::new();
        let mut row = vec![T::from(1)];
        for layer in 0..last {
            let next = next_row(layer + 1, &row, meter)?;
            if layer % stride == 0 {
                meter.hold(memory(&row))?;
                kept.push(row);
            }
            row = next;
        }
        if offset >= row[0] {
            return Ok(None);
        }

        let mut path = vec![self.layer(last).start; last + 1];
        let mut parents = Vec::new();
        for (number, row) in kept.into_iter().enumerate().rev() {
            let layers = number * stride..last.min((number + 1) * stride);
            let (mut rows, mut bytes) = (vec![row], 0);
            for layer in layers.start + 1..layers.end {
                let row = next_row(layer, &rows[rows.len() - 1], meter)?;
                bytes += memory(&row);
                meter.peak(bytes)?;
                rows.push(row);
            }
            for (layer, row) in layers.zip(rows).rev() {
                self.collect_parents(path[layer + 1], &mut parents);
                for &parent in &parents {
                    let count = &row[(parent - self.layer(layer).start) as usize];
                    path[layer] = parent;
                    if offset < *count {
                        break;
                    }
                    offset.subtract(count);
                }
            }
        }
        Ok(Some(path))
    }
}
