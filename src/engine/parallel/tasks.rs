//! Shares tasks of any length with the cores that a meter says are idle.
//!
//! The meter stays with the calling thread, which works too. A helper has a meter of its own, at
//! which it stops when the job is halted, and waits while its core is wanted for something else.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::engine::meter::{Halt, Meter};

/// A thread looks at the others after this many steps: some 200 microseconds.
const TURN: usize = 150_000;
/// How often the calling thread asks its meter while it waits for the helpers.
const POLL: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Cores {
    /// How many helpers may run, how many do, and how many have not ended.
    allowed: usize,
    running: usize,
    alive: usize,
    is_halted: bool,
}

#[derive(Default)]
struct Team {
    cores: Mutex<Cores>,
    changed: Condvar,
}

impl Team {
    fn cores(&self) -> MutexGuard<'_, Cores> {
        self.cores.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Cores)) {
        change(&mut self.cores());
        self.changed.notify_all();
    }
}

/// Runs its function when it is dropped, even by a panic.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Passes all on to `inner`, and calls `each_turn` every [`TURN`] steps.
struct Turns<'a, F> {
    inner: Option<&'a dyn Meter>,
    steps: Cell<usize>,
    each_turn: F,
}

impl<F: Fn() -> Result<(), Halt>> Meter for Turns<'_, F> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        self.inner.iter().try_for_each(|inner| inner.spend(steps))?;
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() < TURN {
            return Ok(());
        }
        self.steps.set(0);
        (self.each_turn)()
    }
}

/// Does `work` for each number below `count`, in no order. Each thread that takes part has a state
/// from `start`, and all of those are returned. A state takes `bytes`, and helpers are started only
/// while all the states fit in `room`. `work` may only spend steps, and hold no other memory.
pub(in crate::engine) fn each_task<S: Send>(
    count: usize,
    [bytes, room]: [usize; 2],
    meter: &dyn Meter,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, usize, &dyn Meter) -> Result<(), Halt> + Sync,
) -> Result<Vec<S>, Halt> {
    meter.peak(bytes)?;
    let (team, next) = (Team::default(), AtomicUsize::new(0));
    let work_on = |meter: &dyn Meter| {
        let mut state = start();
        while let task = next.fetch_add(1, Ordering::Relaxed)
            && task < count
        {
            work(&mut state, task, meter)?;
        }
        Ok(state)
    };
    let wait_for_a_core = || {
        let mut cores = team.cores();
        cores.running -= 1;
        let waits = |cores: &mut Cores| cores.running >= cores.allowed && !cores.is_halted;
        cores = team.changed.wait_while(cores, waits).unwrap_or_else(PoisonError::into_inner);
        cores.running += 1;
        if cores.is_halted { Err(Halt) } else { Ok(()) }
    };
    let leave =
        || team.change(|cores| (cores.running, cores.alive) = (cores.running - 1, cores.alive - 1));
    let help = || {
        let _leave = Finally(leave);
        work_on(&Turns { inner: None, steps: 0.into(), each_turn: wait_for_a_core })
    };
    thread::scope(|scope| {
        let _halt = Finally(|| team.change(|cores| cores.is_halted = true));
        let helpers = RefCell::new(Vec::new());
        let share = || {
            let (idle, mut helpers) = (meter.idle_cores(), helpers.borrow_mut());
            team.change(|cores| cores.allowed = idle);
            let needed = bytes.saturating_mul(helpers.len() + 2);
            if helpers.len() < idle && needed <= room && next.load(Ordering::Relaxed) < count {
                meter.peak(needed)?;
                team.change(|cores| {
                    (cores.running, cores.alive) = (cores.running + 1, cores.alive + 1)
                });
                helpers.extend(
                    thread::Builder::new().spawn_scoped(scope, help).inspect_err(|_| leave()),
                );
            }
            Ok(())
        };
        let mut states =
            vec![work_on(&Turns { inner: Some(meter), steps: 0.into(), each_turn: share })?];
        while team.cores().alive > 0 {
            meter.spend(TURN)?;
            // The core of this thread is free for a helper now.
            let allowed = meter.idle_cores() + 1;
            team.change(|cores| cores.allowed = allowed);
            drop(team.changed.wait_timeout_while(team.cores(), POLL, |cores| cores.alive > 0));
        }
        for helper in helpers.into_inner() {
            states.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(states)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    /// One core is idle for the first turn only, and it halts once it `is_halted`.
    #[derive(Default)]
    struct Fickle {
        turns: Cell<usize>,
        is_halted: AtomicBool,
    }

    impl Meter for Fickle {
        fn spend(&self, _: usize) -> Result<(), Halt> {
            if self.is_halted.load(Ordering::Relaxed) { Err(Halt) } else { Ok(()) }
        }

        fn idle_cores(&self) -> usize {
            usize::from(self.turns.replace(self.turns.get() + 1) == 0)
        }
    }

    #[test]
    fn a_helper_that_loses_its_core_still_finishes_its_task() {
        let begun = AtomicUsize::new(0);
        let work = |done: &mut Vec<usize>, task, meter: &dyn Meter| {
            // The first two tasks wait for each other, so two threads have them.
            begun.fetch_add(1, Ordering::Relaxed);
            while begun.load(Ordering::Relaxed) < 2 {
                meter.spend(TURN)?;
            }
            done.push(task);
            (0..3).try_for_each(|_| meter.spend(TURN))
        };
        let states = each_task(100, [1, 2], &Fickle::default(), Vec::new, work).unwrap();
        let mut all = states.concat();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..100) && states.iter().all(|done| !done.is_empty()));
        assert_eq!(states.len(), 2);
    }

    #[test]
    fn no_helper_starts_without_room() {
        let work = |_: &mut (), _, meter: &dyn Meter| meter.spend(TURN);
        assert_eq!(each_task(100, [2, 3], &Fickle::default(), || (), work), Ok(vec![()]));
    }

    #[test]
    fn a_halt_stops_a_helper_in_the_middle_of_a_task() {
        let meter = Fickle::default();
        let is_halted = &meter.is_halted;
        let work = |_: &mut (), task: usize, meter: &dyn Meter| loop {
            is_halted.fetch_or(task == 1, Ordering::Relaxed);
            meter.spend(TURN)?;
        };
        assert_eq!(each_task(2, [1, 2], &meter, || (), work), Err(Halt));
    }
}
