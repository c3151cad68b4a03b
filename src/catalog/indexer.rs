//! Builds distance tables on one background thread, within one budget.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::Instant;

use crate::engine::Shelf;

/// A dictionary's pin, for the log, and one of its shelves.
type Order = (String, Weak<Shelf>);

/// The thread ends when this is dropped.
#[derive(Debug)]
pub(super) struct Indexer(Option<Sender<Order>>);

impl Indexer {
    pub(super) fn new(budget: usize) -> Self {
        if budget == 0 {
            return Self(None);
        }
        let (sender, orders) = mpsc::channel();
        let thread = std::thread::Builder::new().name("indexer".into());
        if let Err(error) = thread.spawn(move || build_all(&orders, budget)) {
            tracing::warn!("no distance tables will be built: {error}");
        }
        Self(Some(sender))
    }

    pub(super) fn enqueue(&self, pin: &str, shelf: &Arc<Shelf>) {
        if let Some(sender) = &self.0 {
            // Without the thread, the search goes on answering.
            let _ = sender.send((pin.to_owned(), Arc::downgrade(shelf)));
        }
    }
}

fn build_all(orders: &Receiver<Order>, budget: usize) {
    let mut built: Vec<(Weak<Shelf>, usize)> = Vec::new();
    for (dictionary, weak) in orders {
        let Some(shelf) = weak.upgrade() else {
            continue;
        };
        // A dictionary that a reload has replaced gives its share back.
        built.retain(|(shelf, _)| shelf.strong_count() > 0);
        let room = budget - built.iter().map(|(_, bytes)| bytes).sum::<usize>();
        let (letters, started) = (shelf.letters(), Instant::now());
        match shelf.tabulate(room) {
            Some(bytes) => {
                let millis = started.elapsed().as_millis() as u64;
                tracing::info!(dictionary, letters, bytes, millis, "distance table built");
                built.push((weak, bytes));
            }
            None => tracing::info!(dictionary, letters, room, "distance table does not fit"),
        }
    }
}
