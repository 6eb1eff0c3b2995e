//! Turns Kubernetes CRDs into Rust crates that lose nothing and build quickly.
//!
//! [`Config`] generates whole crates, [`build`] one module from a `build.rs`, and [`Module`] one
//! module as text. Turn off the default feature `cli` to leave out the binary's dependencies.
//!
//! ```no_run
//! # fn main() -> Result<(), crdsmith::Error> {
//! crdsmith::Config::load("crdsmith.toml")?.generate()?.write()?;
//! # Ok(())
//! # }
//! ```

// The lower folders also serve commands that a smaller build leaves out.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

// Each folder uses only those listed before it, and the three modules at the end.

mod read;

mod codegen;

mod project;

mod lifecycle;

#[cfg(feature = "cli")]
mod cluster;

#[cfg(feature = "cli")]
mod check;

#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod cli;

mod diagnostic;
mod options;
mod workers;

#[doc(hidden)]
pub use codegen::built_in::Fingerprint;
pub use diagnostic::{Diagnostic, Error};
pub use options::{Helper, Layout, Options, UnknownFields};
pub use project::build_script::build;
pub use project::config::Config;
pub use project::generate::{Generated, Written};
pub use project::module::Module;
pub use read::documents;
#[doc(hidden)]
pub use read::fuzzing;

/// The commands that work from a config, for the binary and for an xtask of your own.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     crdsmith::commands::Host::new("cargo xtask", "crdsmith.toml").main()
/// }
/// ```
///
/// To add tasks of your own, put [`Command`](commands::Command) in a clap parser, and read the
/// arguments with [`Host::parse`](commands::Host::parse).
#[cfg(feature = "commands")]
pub mod commands {
    #[doc(inline)]
    pub use crate::cli::{Command, Host};
}
