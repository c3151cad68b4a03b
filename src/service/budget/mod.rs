//! What calls may take of the server: its memory, its cores and its threads.

mod call_memory;
mod eviction;
mod job;
mod memory;
mod pace;
mod scheduler;
mod source;
mod stream;
mod uploads;
mod workers;

pub(crate) use call_memory::CallMemory;
pub(super) use job::Job;
pub(super) use memory::Budget;
pub(crate) use memory::{Reservation, Share};
pub(super) use pace::Pace;
pub(super) use source::{Chunk, HEAVY_ITEM_BYTES, Messages, Source};
pub(super) use stream::ResponseBody;
pub(super) use uploads::{RequestBody, Uploads};
pub(super) use workers::Workers;
