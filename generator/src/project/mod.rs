//! From a config to files on disk. Each module uses only those above it.

pub(crate) mod paths;

pub(crate) mod disk;

pub(crate) mod sources;

mod packaged_files;

pub(crate) mod extras;

pub(crate) mod choices;
pub(crate) mod config;

pub(crate) mod lock;

pub(crate) mod output;

pub(crate) mod package;

mod shared;

mod licenses;
mod overrides;
mod selection;

#[cfg(feature = "cli")]
mod catalog;
pub(crate) mod generate;
#[cfg(feature = "commands")]
pub(crate) mod init;
pub(crate) mod module;

pub(crate) mod build_script;
