//! What the tests and the benchmarks share.

#![allow(dead_code, reason = "each target uses a part")]

pub mod calls;
pub mod collector;
pub mod lists;
pub mod raw;
pub mod reference;
pub mod server;
pub mod undecoded;
pub mod web;
