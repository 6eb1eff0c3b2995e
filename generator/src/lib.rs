//! Turns Kubernetes CRDs into Rust crates that lose nothing and build quickly.
//!
//! [`Config`] generates whole crates, and [`Module`] one module for a `build.rs`. Turn off the
//! default feature `cli` to leave out the binary's dependencies.
//!
//! ```no_run
//! # fn main() -> Result<(), crdsmith::Error> {
//! crdsmith::Config::load("crdsmith.toml")?.generate()?.write()?;
//! # Ok(())
//! # }
//! ```

mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "commands")]
pub mod commands;
mod config;
mod diagnostic;
#[cfg(feature = "commands")]
mod diff;
pub mod documents;
mod emit;
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod input;
mod json;
mod limits;
mod lock;
mod lower;
mod model;
mod module;
mod naming;
mod options;
mod output;
mod package;
mod pipeline;
#[cfg(feature = "commands")]
mod publish;
#[cfg(feature = "commands")]
mod release;
mod render;
mod schema;
mod sources;
#[cfg(feature = "commands")]
mod update;
mod yaml;

pub use config::Config;
pub use diagnostic::{Diagnostic, Error};
pub use generate::{Generated, Written};
pub use module::Module;
pub use options::{Helper, Layout, Options, UnknownFields};
