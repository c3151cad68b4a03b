//! Tests of the real binary, over its socket and its command line.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod calendar;
mod calendar_edits;
mod calendar_file;
mod catalog;
mod cli;
mod cli_json;
mod cli_remote;
mod client;
mod daily;
mod daily_truth;
mod dictionaries;
mod docs;
mod every_call;
mod flags;
mod games;
mod golden;
mod guarantees;
mod ladders;
mod landscape_commands;
mod landscape_limits;
mod landscape_model;
mod landscapes;
mod large_answers;
mod library;
mod limits;
mod long_ladders;
mod model;
mod moves;
mod never_fits;
mod observability;
mod overload;
mod pairs;
mod polite;
mod properties;
mod puzzle_properties;
mod puzzles;
mod read_words;
mod reasons;
mod refusals;
mod restarts;
mod revisions;
mod rotation;
mod sample;
mod security;
mod shapes;
mod shortcuts;
mod spelling;
mod standbys;
mod stored;
mod survey;
mod traces;
mod web;
mod web_guarantees;
mod word_scores;
mod world;
