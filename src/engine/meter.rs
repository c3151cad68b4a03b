//! How a caller bounds the engine's time and memory.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

/// The meter refused to go on. Only the meter knows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt;

/// Is told of work and memory before they are spent, and may refuse. By default it allows all.
pub trait Meter {
    /// A step is about one link followed: a nanosecond or two.
    fn spend(&self, _steps: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Memory that stays in use until the job ends.
    fn hold(&self, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Memory in use now on top of what is held. It does not add up from call to call.
    fn peak(&self, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// A count has reached at least this many decimal digits.
    fn digits(&self, _digits: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// A word of the question, in `field`, is about to be read.
    fn word(&self, _field: &dyn Display, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Sees that `work` is done, or halts so that the question can be put again once it is.
    fn finish_first(&self, work: Vec<Arc<dyn SharedWork>>) -> Result<(), Halt> {
        work.iter().try_for_each(|work| work.run(&Unmetered))
    }
}

/// Work that many questions gain from, such as a dictionary's index, and so none should pay for.
pub trait SharedWork: Send + Sync {
    /// Does nothing if it is done already.
    fn run(&self, meter: &dyn Meter) -> Result<(), Halt>;

    /// True if only some rules need it, so that its memory is theirs and not the dictionary's.
    fn is_optional(&self) -> bool {
        false
    }

    /// Optional work holds `receipt` for as long as it holds its memory.
    fn keep(&self, _receipt: Box<dyn Any + Send>) {}
}

/// No limits.
#[derive(Clone, Copy, Debug)]
pub struct Unmetered;

impl Meter for Unmetered {}

#[inline]
pub(super) fn unmetered<T>(job: impl FnOnce(&dyn Meter) -> Result<T, Halt>) -> T {
    job(&Unmetered).expect("only a meter halts the engine")
}
