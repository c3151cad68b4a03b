//! The working space that searches of one graph reuse.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::frontier::Frontier;
use crate::engine::graph::{Adjacency, GroupScans};
use crate::engine::meter::{CORES, Halt, Meter};

/// The scratch spaces that a graph keeps, for each core. A search that needs one more pays for it.
const KEPT: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) forward: Frontier,
    pub(crate) backward: Frontier,
    pub(crate) scans: GroupScans,
    /// One number for each word, left as the last user left it.
    pub(crate) slots: Vec<u32>,
}

impl Scratch {
    pub(crate) const BYTES_PER_WORD: usize = 20;

    fn new(adjacency: &Adjacency) -> Self {
        Self {
            forward: Frontier::new(adjacency),
            backward: Frontier::new(adjacency),
            scans: GroupScans::new(adjacency),
            slots: vec![0; adjacency.word_count()],
        }
    }

    pub(crate) fn memory(adjacency: &Adjacency) -> usize {
        Self::BYTES_PER_WORD * adjacency.word_count() + 3 * GroupScans::memory(adjacency)
    }
}

#[derive(Debug, Default)]
pub(crate) struct ScratchPool(Mutex<Spares>);

#[derive(Debug, Default)]
struct Spares {
    spare: Vec<Scratch>,
    in_use: usize,
}

impl ScratchPool {
    pub(crate) fn take(
        &self,
        adjacency: &Adjacency,
        meter: &dyn Meter,
    ) -> Result<PooledScratch<'_>, Halt> {
        let mut spares = self.lock();
        if spares.in_use >= KEPT * *CORES {
            meter.peak(Scratch::memory(adjacency))?;
        }
        spares.in_use += 1;
        let spare = spares.spare.pop();
        drop(spares);
        Ok(PooledScratch { pool: self, scratch: spare.unwrap_or_else(|| Scratch::new(adjacency)) })
    }

    fn lock(&self) -> MutexGuard<'_, Spares> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Scratch space that goes back to its pool on drop.
pub(crate) struct PooledScratch<'a> {
    pool: &'a ScratchPool,
    scratch: Scratch,
}

impl Deref for PooledScratch<'_> {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl DerefMut for PooledScratch<'_> {
    fn deref_mut(&mut self) -> &mut Scratch {
        &mut self.scratch
    }
}

impl Drop for PooledScratch<'_> {
    fn drop(&mut self) {
        let mut spares = self.pool.lock();
        spares.in_use -= 1;
        if spares.spare.len() < KEPT * *CORES {
            spares.spare.push(std::mem::take(&mut self.scratch));
        }
    }
}
