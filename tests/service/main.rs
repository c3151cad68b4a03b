//! Tests of the real binary, over its socket and its command line.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod cli;
mod dictionaries;
mod docs;
mod games;
mod guarantees;
mod ladders;
mod limits;
mod model;
mod observability;
mod properties;
mod puzzles;
mod security;
