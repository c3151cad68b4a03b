//! Timing, and the Markdown tables that it is printed in.

use std::time::Instant;

pub const ROUNDS: usize = 7;

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn seconds_for(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median seconds of each contestant. They take turns, so that drift hits all alike.
pub fn race<const N: usize>(mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (contestant, samples) in contestants.iter_mut().zip(&mut samples) {
            samples.push(seconds_for(contestant));
        }
    }
    samples.map(median)
}

/// Three significant digits.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

/// Starts a table of comparisons.
pub fn comparisons() {
    println!("\n| Work | word-ladder | Against | Its time | Ratio |");
    println!("| --- | --- | --- | --- | --- |");
}

/// One comparison: the ratio is how many times faster the product is.
pub fn compare(work: &str, ours: f64, peer: &str, theirs: f64) {
    println!(
        "| {work} | {} | {peer} | {} | {}x |",
        time(ours),
        time(theirs),
        figure(theirs / ours)
    );
}

/// Starts a table of single figures.
pub fn figures() {
    println!("\n| Work | Measured |\n| --- | --- |");
}

pub fn state(work: &str, measured: &str) {
    println!("| {work} | {measured} |");
}
