//! Offline validation, held against known verdicts and against a real API server.

mod command;
mod comparison;
mod differential;
mod known_verdicts;
mod library;
mod tables;
