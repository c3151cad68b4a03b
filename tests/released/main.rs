//! Holds the behaviour and the Rust interface of release 0.1.0. See `README.md` beside this file.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod abridge;
mod api;
mod call;
mod command;
mod compare;
mod contract;
mod fixtures;
mod replay;
mod stage;
mod transcript;
