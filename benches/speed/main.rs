//! The product beside its peers, as ratios from one run. `docs/performance.md` has the method.

#[path = "../../tests/support/mod.rs"]
mod support;

mod add_or_drop;
mod batches;
mod calls;
mod engine;
mod fairness;
mod indexing;
mod landscapes;
mod memory;
mod overload;
mod python;
mod report;
mod shapes;
mod sizes;
mod streams;
mod survey;
mod telemetry;
mod workload;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Options {
    /// A word file, one word a line; its five-letter words are used [default: `en`]
    #[arg(long)]
    words: Option<PathBuf>,
    /// A Length request in JSON, for the inline row [default: the words and a far pair]
    #[arg(long)]
    inline: Option<PathBuf>,
    /// A large word file, one word a line, for the loading rows
    #[arg(long)]
    large_words: Option<PathBuf>,
    /// A word file, one word a line, for steps that add or drop a letter [default: `en`]
    #[arg(long)]
    mixed_words: Option<PathBuf>,
    /// A CSV file with a header, sequences first and their fitness last, for the uphill, survey and landscape rows
    #[arg(long)]
    landscape: Option<PathBuf>,
    /// A Python with `benches/requirements.txt` installed, for the peers written in it
    #[arg(long)]
    python: Option<PathBuf>,
    /// The `word-ladder` command of another release, for the rows that compare with it
    #[arg(long)]
    baseline: Option<String>,
    /// Run only these parts
    parts: Vec<Part>,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Engine,
    AddOrDrop,
    Shapes,
    Survey,
    Landscapes,
    Streams,
    Batches,
    Calls,
    Telemetry,
    Fairness,
    Overload,
    Memory,
    Indexing,
    Sizes,
}

fn main() {
    let options = Options::parse();
    let wanted = |part| options.parts.is_empty() || options.parts.contains(&part);
    if wanted(Part::Engine) {
        let workload = workload::Workload::new(options.words.as_deref());
        engine::run(&workload, options.inline.as_deref(), options.python.as_deref());
    }
    if wanted(Part::Shapes) {
        shapes::run(&workload::Workload::new(options.words.as_deref()), options.python.as_deref());
    }
    if wanted(Part::Survey) {
        let words = workload::Workload::new(options.words.as_deref());
        let (mixed, landscape) = (options.mixed_words.as_deref(), options.landscape.as_deref());
        survey::run(&words, mixed, landscape, options.python.as_deref());
    }
    if let Some(file) = options.landscape.as_deref().filter(|_| wanted(Part::Landscapes)) {
        block_on(landscapes::run(file, options.python.as_deref()));
    }
    if wanted(Part::Streams) {
        block_on(streams::run(&workload::Workload::new(options.words.as_deref())));
    }
    if wanted(Part::Batches) {
        block_on(batches::run(options.landscape.as_deref()));
    }
    if wanted(Part::Overload) {
        block_on(overload::run());
    }
    if wanted(Part::Memory) {
        block_on(memory::run());
    }
    if wanted(Part::Calls) {
        block_on(calls::run());
    }
    if wanted(Part::Telemetry) {
        block_on(telemetry::run(options.baseline.as_deref()));
    }
    if wanted(Part::Fairness) {
        block_on(fairness::run());
    }
    if wanted(Part::Indexing) {
        block_on(indexing::run(options.baseline.as_deref()));
    }
    if wanted(Part::Sizes) {
        block_on(sizes::run(options.large_words.as_deref()));
    }
    // Last, since NetworKit takes minutes to build its labels.
    if wanted(Part::AddOrDrop) {
        add_or_drop::run(options.mixed_words.as_deref(), options.python.as_deref());
    }
}

/// Clients run on one thread, which leaves the other cores to the server.
fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
