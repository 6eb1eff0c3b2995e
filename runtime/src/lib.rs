//! The shared code behind crates that crdsmith generates.
//!
//! A generated crate re-exports this one as `runtime`, so it needs no line in your manifest.

mod choice;
#[doc(hidden)]
pub mod codegen;
#[cfg(feature = "conditions")]
pub mod conditions;
mod convert;
#[cfg(feature = "schemars")]
mod embed;
mod int_or_string;
#[cfg(feature = "patch")]
pub mod managed;
mod missing;
mod nullable;
#[cfg(feature = "patch")]
pub mod patch;
mod remembered;
mod strict;
mod time;
#[cfg(feature = "validate")]
pub mod validate;

pub use choice::ChoiceError;
pub use convert::{ConvertError, convert, convert_version};
pub use int_or_string::IntOrString;
pub use missing::{MissingFields, UndefinedField};
pub use nullable::Nullable;
pub use remembered::Remembered;
pub use serde;
pub use serde_json::{self, Value};
pub use strict::Strict;
pub use time::{DateTime, Duration, MicroTime};

#[cfg(feature = "jiff")]
pub use {jiff, time::TimeError};

#[cfg(feature = "schemars")]
pub use {embed::Relaxed, schemars};

/// This crate's `src` folder, which the generator writes beside the crates that it makes.
#[cfg(feature = "source")]
#[doc(hidden)]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// This crate's manifest, as written or as Cargo has packaged it.
#[cfg(feature = "source")]
#[doc(hidden)]
pub const MANIFEST: &str = include_str!("../Cargo.toml");

#[cfg(feature = "source")]
#[doc(hidden)]
pub use {crdsmith_validate::SOURCE as VALIDATOR_SOURCE, include_dir::Dir};
