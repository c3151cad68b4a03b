//! Has glibc give freed memory back, so that the process stays near `--max-memory-bytes`.
//!
//! Left alone, glibc keeps freed blocks of up to 32 MiB, in up to eight arenas for each core. Jobs
//! move from thread to thread, so every arena grows to the largest of them. Under a mixed load and a
//! budget of 64 MiB, that more than doubles the peak. Untuned, mimalloc keeps more, and jemalloc
//! only a tenth less.

use crate::engine::CORES;

/// A block of this part of the budget is mapped by itself, and so unmapped when it is freed. A
/// smaller block would save little memory, and cost more page faults.
const LARGE_BLOCKS_IN_BUDGET: usize = 256;

/// Must be called before any other thread starts.
#[expect(unsafe_code, reason = "no crate wraps mallopt")]
pub(super) fn fit_to(budget: usize) {
    // These bounds are glibc's own: where it starts, and the most that it accepts.
    let large = (budget / LARGE_BLOCKS_IN_BUDGET).clamp(128 << 10, 32 << 20);
    let settings = [
        (libc::M_MMAP_THRESHOLD, large),
        (libc::M_TRIM_THRESHOLD, 2 * large),
        (libc::M_ARENA_MAX, *CORES),
    ];
    for (parameter, value) in settings {
        // SAFETY: mallopt takes two integers, and refuses a value that is out of range. It changes
        // only where later blocks come from, and no other thread is allocating yet.
        unsafe { libc::mallopt(parameter, value as libc::c_int) };
    }
}
