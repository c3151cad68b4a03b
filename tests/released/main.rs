//! Holds the behaviour and the Rust interface of each release. See `README.md` beside this file.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod abridge;
#[path = "0.1.0/api.rs"]
mod api_0_1_0;
#[path = "0.2.0/api.rs"]
mod api_0_2_0;
mod call;
mod command;
mod compare;
mod contract;
mod fixtures;
mod replay;
mod stage;
mod transcript;
mod web;
