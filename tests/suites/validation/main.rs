//! Offline validation, held against known verdicts and against a real API server.

mod answers;
mod built_in;
mod command;
mod comparison;
mod config;
mod costs;
mod differential;
mod known_verdicts;
mod library;
mod limits;
mod releases;
mod secrets;
mod selection;
mod tables;
mod typos;
mod updates;
