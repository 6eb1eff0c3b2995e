//! Offline validation, held against known verdicts and against a real API server.

mod answers;
mod built_in;
mod command;
mod comparison;
mod config;
mod differential;
mod known_verdicts;
mod library;
mod limits;
mod releases;
mod selection;
mod tables;
mod updates;
