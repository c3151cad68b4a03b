//! Shares a long job with the cores that its meter says are idle.
//!
//! The helpers are threads of the job's own, not of a pool such as rayon's. A graph is built under
//! a lock, and a pool whose threads all wait for that lock would never come to help.

mod tasks;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

pub(super) use tasks::each_task;

use super::meter::{Halt, Meter};

/// About this many words make a part: what is kept of them fits a core's own cache.
pub(super) const PART: usize = 4096;
/// How many results may wait to be finished, which bounds the memory that the meter has not seen.
const AHEAD: usize = 16;
/// Fewer parts than this are not worth a thread.
const FEWEST_SHARED: usize = 8;

/// Does `work` on each part, and gives the results to `finish` in order, on the calling thread.
///
/// A part costs about `steps`. It should take well under a millisecond, since the job can halt, and
/// a helper can leave its core, only between two parts.
pub(super) fn each_part<P: Send, T: Send>(
    parts: impl ExactSizeIterator<Item = P> + Send,
    steps: usize,
    meter: &dyn Meter,
    work: impl Fn(P) -> T + Sync,
    mut finish: impl FnMut(T) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let count = parts.len();
    if count < FEWEST_SHARED {
        return { parts }.try_for_each(|part| meter.spend(steps).and_then(|()| finish(work(part))));
    }
    let (parts, wanted) = (Mutex::new(parts.enumerate()), AtomicUsize::new(0));
    let do_one = || {
        let (number, part) = parts.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        Some((number, work(part)))
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(AHEAD);
        let (mut sender, mut helpers) = (Some(sender), Vec::new());
        let (mut waiting, mut finished) = (BTreeMap::new(), 0);
        while finished < count {
            meter.spend(steps)?;
            let idle = meter.idle_cores().min(AHEAD / 2);
            wanted.store(idle, Ordering::Relaxed);
            helpers.retain(|helper: &thread::ScopedJoinHandle<()>| !helper.is_finished());
            if let Some(sender) = sender.as_ref().filter(|_| helpers.len() < idle) {
                let (sender, rank, wanted, do_one) =
                    (sender.clone(), helpers.len(), &wanted, &do_one);
                let help = move || {
                    while rank < wanted.load(Ordering::Relaxed)
                        && do_one().is_some_and(|result| sender.send(result).is_ok())
                    {
                    }
                };
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            let result = loop {
                waiting.extend(results.try_iter().take(AHEAD.saturating_sub(waiting.len())));
                if let Some(result) = waiting.remove(&finished) {
                    break result;
                }
                waiting.extend((waiting.len() < AHEAD).then(do_one).flatten().or_else(|| {
                    // With no sender of its own, it cannot wait for a helper that has panicked.
                    sender = None;
                    Some(results.recv().expect("a helper has the next part"))
                }));
            };
            finish(result)?;
            finished += 1;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Barrier;

    use super::*;

    struct Idle {
        cores: usize,
        parts_left: Cell<usize>,
    }

    impl Meter for Idle {
        fn spend(&self, _: usize) -> Result<(), Halt> {
            self.parts_left.set(self.parts_left.get().checked_sub(1).ok_or(Halt)?);
            Ok(())
        }

        fn idle_cores(&self) -> usize {
            self.cores
        }
    }

    #[test]
    fn only_idle_cores_help_and_results_keep_their_order() {
        for cores in [0, 1, 5] {
            let (meter, mut results) = (Idle { cores, parts_left: 1000.into() }, Vec::new());
            // With a helper, the first two parts wait for each other, so two threads have them.
            let meeting = Barrier::new(1 + cores.min(1));
            let work = |part: usize| {
                (part < 2).then(|| meeting.wait());
                (part, thread::current().id())
            };
            each_part(0..1000, 1, &meter, work, |result| {
                results.push(result);
                Ok(())
            })
            .unwrap();
            assert!(results.iter().map(|result| result.0).eq(0..1000));
            assert_eq!(results.iter().all(|result| result.1 == thread::current().id()), cores == 0);
        }
    }

    #[test]
    fn a_halt_stops_the_helpers_too() {
        let (meter, done) = (Idle { cores: 1, parts_left: 10.into() }, AtomicUsize::new(0));
        let work = |_| _ = done.fetch_add(1, Ordering::Relaxed);
        assert_eq!(each_part(0..1_000_000, 1, &meter, work, Ok), Err(Halt));
        assert!(done.into_inner() < 10 + 4 * AHEAD);
    }
}
