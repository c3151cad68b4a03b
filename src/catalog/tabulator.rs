//! Builds distance tables, or landmarks where those do not fit, on one thread and within one budget.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::Current;
use crate::engine::{GraphKey, SearchIndex};

/// A dictionary that a reload has replaced gives its room back only when its last call ends.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// A table for other moves than the standard one may take only this part of the room that is left.
const OTHER_MOVES_SHARE: usize = 8;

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
    has_table: bool,
    /// Of the table and the landmarks.
    bytes: usize,
}

fn run(current: &Current, wakes: &Receiver<()>, budget: usize) {
    let mut attempts: Vec<Attempt> = Vec::new();
    loop {
        let is_waiting = attempts.iter().any(|attempt| !attempt.has_table);
        let patience = if is_waiting { LOOK_AGAIN } else { Duration::MAX };
        if wakes.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        for entry in current.snapshot().values() {
            for (key, index) in entry.built_indexes() {
                attempts.retain(|attempt| attempt.index.strong_count() > 0);
                let room = budget - attempts.iter().map(|attempt| attempt.bytes).sum::<usize>();
                match attempts.iter_mut().find(|attempt| attempt.index.ptr_eq(&index)) {
                    Some(earlier) if earlier.has_table || earlier.room >= room => {}
                    Some(earlier) => earlier.make(entry.pin(), key, room),
                    None => {
                        let mut first = Attempt { index, room, has_table: false, bytes: 0 };
                        first.make(entry.pin(), key, room);
                        attempts.push(first);
                    }
                }
            }
        }
    }
}

impl Attempt {
    fn make(&mut self, dictionary: &str, key: GraphKey, room: usize) {
        let Some(index) = self.index.upgrade() else { return };
        index.is_being_indexed.store(true, Ordering::Relaxed);
        let (letters, started) = (key.letters(), Instant::now());
        let table = index.tabulate(if key.is_standard() { room } else { room / OTHER_MOVES_SHARE });
        let landmarks = (table.is_none() && self.bytes == 0).then(|| index.place_landmarks(room));
        index.is_being_indexed.store(false, Ordering::Relaxed);
        let millis = started.elapsed().as_millis() as u64;
        match table {
            Some(bytes) => {
                tracing::info!(dictionary, letters, bytes, millis, "distance table built")
            }
            None => tracing::info!(dictionary, letters, room, "distance table does not fit"),
        }
        if let Some(bytes) = landmarks.flatten() {
            tracing::info!(dictionary, letters, bytes, millis, "landmarks placed");
        }
        let bytes = table.or(landmarks.flatten()).unwrap_or(0);
        (self.room, self.has_table, self.bytes) = (room, table.is_some(), self.bytes + bytes);
    }
}
