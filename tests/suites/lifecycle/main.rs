//! The life of a crate through the binary: sources, updates, publishing and installing.

mod channels;
mod downloads;
mod error_pages;
mod extras;
mod filters;
mod git_sources;
mod habits;
mod interference;
mod lineage;
mod maintainers;
mod manifest;
mod neighbours;
mod networks;
mod notes;
mod omissions;
mod outside;
mod project;
mod publish;
mod registry;
mod runtime_copy;
mod scale;
mod server;
mod snapshots;
mod update;
mod upstream;
mod versions;
