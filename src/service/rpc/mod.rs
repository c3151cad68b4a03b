//! One file for each call. Its `answer` turns a message into a question for the solver, and
//! what the solver finds into a message. `build.rs` routes each method to the file of its name.

mod all_ladders;
mod batch_length;
mod check_ladder;
mod climb;
mod count;
mod daily_puzzle;
mod distances;
mod generate_puzzles;
mod ladder_graph;
mod length;
mod list_dictionaries;
mod neighbors;
mod peaks;
mod read_words;
mod reply;
mod request;
mod sample;
mod shape;
mod solve;
mod survey;

use reply::{Reply, streaming, unary};
pub(super) use request::Input;

use super::budget::Job;
use super::wire::Error;

pub(crate) struct Method {
    pub(crate) name: &'static str,
    pub(crate) streams: bool,
    pub(super) handler: fn(Input, &Job) -> Result<Reply, Error>,
}

include!(concat!(env!("OUT_DIR"), "/methods.rs"));
