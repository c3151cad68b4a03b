//! Builds distance tables, or hub labels where those do not fit, on one thread and within one budget.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::Current;
use crate::engine::{GraphKey, Halt, Meter, SearchIndex};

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
    dictionary: String,
    key: GraphKey,
    /// What was left when a table was last tried.
    room: usize,
    has_table: bool,
    are_labels_due: bool,
    /// Of the table and the labels.
    bytes: usize,
}

fn run(current: &Current, wakes: &Receiver<()>, budget: usize) {
    let mut attempts: Vec<Attempt> = Vec::new();
    let room_left = |attempts: &mut Vec<Attempt>| {
        attempts.retain(|attempt| attempt.index.strong_count() > 0);
        budget - attempts.iter().map(|attempt| attempt.bytes).sum::<usize>()
    };
    loop {
        let patience = attempts.iter().map(Attempt::patience).min().unwrap_or(Duration::MAX);
        if wakes.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        for entry in current.snapshot().values() {
            for (key, index) in entry.built_indexes() {
                let room = room_left(&mut attempts);
                match attempts.iter_mut().find(|attempt| attempt.index.ptr_eq(&index)) {
                    Some(earlier) if earlier.has_table || earlier.room >= room => {}
                    Some(earlier) => earlier.tabulate(room),
                    None => attempts.push(Attempt::first(index, entry.pin(), key, room)),
                }
            }
        }
        // Labels take seconds, so every table that is wanted goes before the next of them.
        let room = room_left(&mut attempts);
        if let Some(attempt) = attempts.iter_mut().find(|attempt| attempt.are_labels_due) {
            attempt.label(room);
        }
    }
}

/// Halts the work on a graph once it is evicted or replaced.
struct WhileWanted<'a>(&'a Arc<SearchIndex>);

impl Meter for WhileWanted<'_> {
    fn spend(&self, _: usize) -> Result<(), Halt> {
        if Arc::strong_count(self.0) > 1 { Ok(()) } else { Err(Halt) }
    }
}

impl Attempt {
    fn first(index: Weak<SearchIndex>, dictionary: &str, key: GraphKey, room: usize) -> Self {
        let (dictionary, (has_table, are_labels_due, bytes)) =
            (dictionary.into(), Default::default());
        let mut first = Self { index, dictionary, key, room, has_table, are_labels_due, bytes };
        first.tabulate(room);
        first
    }

    /// How long the thread may sleep, for all that this one lacks.
    fn patience(&self) -> Duration {
        match (self.are_labels_due, self.has_table) {
            (true, _) => Duration::ZERO,
            (false, false) => LOOK_AGAIN,
            (false, true) => Duration::MAX,
        }
    }

    fn tabulate(&mut self, room: usize) {
        let share = if self.key.is_standard() { room } else { room / OTHER_MOVES_SHARE };
        let messages = ["distance table built", "distance table does not fit"];
        self.has_table = self.build(room, messages, |index| Ok(index.tabulate(share)));
        (self.room, self.are_labels_due) = (room, self.bytes == 0);
    }

    fn label(&mut self, room: usize) {
        let messages = ["hub labels built", "hub labels do not fit"];
        self.build(room, messages, |index| index.label(room, &WhileWanted(index)));
        self.are_labels_due = false;
    }

    /// Logs what comes of `make`, which gives the bytes of what it has built. True if it has.
    fn build(
        &mut self,
        room: usize,
        [success, failure]: [&str; 2],
        make: impl FnOnce(&Arc<SearchIndex>) -> Result<Option<usize>, Halt>,
    ) -> bool {
        let Some(index) = self.index.upgrade() else { return false };
        index.is_being_indexed.store(true, Ordering::Relaxed);
        let (started, made) = (Instant::now(), make(&index));
        index.is_being_indexed.store(false, Ordering::Relaxed);
        let (dictionary, letters) = (&*self.dictionary, self.key.letters());
        let millis = started.elapsed().as_millis() as u64;
        match made {
            Ok(Some(bytes)) => {
                tracing::info!(dictionary, letters, bytes, millis, "{success}");
                self.bytes += bytes;
            }
            Ok(None) => tracing::info!(dictionary, letters, room, millis, "{failure}"),
            Err(Halt) => {}
        }
        matches!(made, Ok(Some(_)))
    }
}
