//! How a caller bounds the engine's time and memory.

/// The meter refused to go on. Only the meter knows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

/// Is told of work and memory before they are spent, and may refuse.
pub(crate) trait Meter {
    /// A step is about one link followed: a nanosecond or two.
    fn spend(&mut self, steps: usize) -> Result<(), Halt>;

    /// Memory that stays in use until the job ends.
    fn hold(&mut self, bytes: usize) -> Result<(), Halt>;

    /// Memory in use now on top of what is held. It does not add up from call to call.
    fn peak(&mut self, bytes: usize) -> Result<(), Halt>;

    /// A count has reached at least this many decimal digits.
    fn digits(&mut self, digits: usize) -> Result<(), Halt>;
}

pub(crate) struct Unmetered;

impl Meter for Unmetered {
    fn spend(&mut self, _: usize) -> Result<(), Halt> {
        Ok(())
    }

    fn hold(&mut self, _: usize) -> Result<(), Halt> {
        Ok(())
    }

    fn peak(&mut self, _: usize) -> Result<(), Halt> {
        Ok(())
    }

    fn digits(&mut self, _: usize) -> Result<(), Halt> {
        Ok(())
    }
}

/// Runs `job` with no limits.
#[inline]
pub(super) fn unmetered<T>(job: impl FnOnce(&mut dyn Meter) -> Result<T, Halt>) -> T {
    job(&mut Unmetered).expect("only a meter halts the engine")
}
