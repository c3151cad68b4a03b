//! Builds distance tables on one background thread, within one budget.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::Current;
use crate::engine::SearchIndex;

/// A dictionary that a reload has replaced gives its room back only when its last call ends.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// The thread ends when the last clone of this is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Tabulator(Option<Sender<()>>);

impl Tabulator {
    pub(super) fn new(current: Arc<Current>, budget: usize) -> Self {
        if budget == 0 {
            return Self(None);
        }
        let (sender, wakes) = mpsc::channel();
        let thread = std::thread::Builder::new().name("tabulator".into());
        if let Err(error) = thread.spawn(move || run(&current, &wakes, budget)) {
            tracing::warn!("no distance tables will be built: {error}");
        }
        Self(Some(sender))
    }

    /// Has it look for indexes that lack a table.
    pub(crate) fn wake(&self) {
        // Without the thread, the search goes on answering.
        self.0.iter().for_each(|sender| _ = sender.send(()));
    }
}

struct Attempt {
    index: Weak<SearchIndex>,
    room: usize,
    /// The table's size, if it fitted.
    bytes: Option<usize>,
}

fn run(current: &Current, wakes: &Receiver<()>, budget: usize) {
    let mut attempts: Vec<Attempt> = Vec::new();
    loop {
        let is_waiting = attempts.iter().any(|attempt| attempt.bytes.is_none());
        let patience = if is_waiting { LOOK_AGAIN } else { Duration::MAX };
        if wakes.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        for entry in current.snapshot().values() {
            for (letters, index) in entry.built_indexes() {
                attempts.retain(|attempt| attempt.index.strong_count() > 0);
                let room = budget - attempts.iter().filter_map(|a| a.bytes).sum::<usize>();
                let earlier = attempts.iter().position(|a| a.index.as_ptr() == Arc::as_ptr(index));
                match earlier.map(|at| (at, &attempts[at])) {
                    Some((_, earlier)) if earlier.bytes.is_some() || earlier.room >= room => {
                        continue;
                    }
                    Some((at, _)) => drop(attempts.swap_remove(at)),
                    None => {}
                }
                let bytes = tabulate(entry.pin(), letters, index, room);
                attempts.push(Attempt { index: Arc::downgrade(index), room, bytes });
            }
        }
    }
}

fn tabulate(dictionary: &str, letters: usize, index: &SearchIndex, room: usize) -> Option<usize> {
    let started = Instant::now();
    let bytes = index.tabulate(room);
    let millis = started.elapsed().as_millis() as u64;
    match bytes {
        Some(bytes) => tracing::info!(dictionary, letters, bytes, millis, "distance table built"),
        None => tracing::info!(dictionary, letters, room, "distance table does not fit"),
    }
    bytes
}
