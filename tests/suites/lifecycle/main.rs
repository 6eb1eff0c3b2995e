//! The life of a crate through the binary: sources, updates, publishing and installing.

mod channels;
#[cfg(unix)]
mod charts;
mod choices;
mod downloads;
mod error_pages;
mod extras;
mod extras_files;
mod filters;
#[cfg(unix)]
mod git_links;
mod git_sources;
mod habits;
mod interference;
#[cfg(unix)]
mod kustomizations;
mod library;
mod licenses;
mod lineage;
mod local_sources;
mod maintainers;
mod manifest;
mod neighbours;
mod networks;
mod notes;
mod omissions;
mod options;
mod outside;
mod project;
mod publish;
mod registry;
mod registry_states;
mod runtime_copy;
mod scale;
mod secrets;
mod server;
mod snapshots;
#[cfg(unix)]
mod surveys;
mod update;
mod upstream;
mod versions;
