//! From a config to files on disk. `generate` joins the other parts.

pub(crate) mod config;
pub(crate) mod generate;
pub(crate) mod lock;
pub(crate) mod module;
mod output;
mod package;
pub(crate) mod sources;
