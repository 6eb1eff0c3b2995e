//! The life of a crate through the binary: sources, updates, publishing and installing.

mod downloads;
mod filters;
mod git_sources;
mod outside;
mod project;
mod publish;
mod registry;
mod runtime_copy;
mod server;
mod update;
mod upstream;
mod versions;
