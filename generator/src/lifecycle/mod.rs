//! From one version of a crate to the next. Each module uses only those above it.

pub(crate) mod diff;

pub(crate) mod release;

pub(crate) mod run;

pub(crate) mod generate;

#[cfg(feature = "commands")]
pub(crate) mod publish;
#[cfg(feature = "commands")]
pub(crate) mod update;
