//! Checks Kubernetes custom resources offline, by the API server's rules and in its order.
//!
//! A generated crate has all of this as `runtime::validate`, where there is an example.

#[cfg(feature = "engine")]
mod engine;
#[doc(hidden)]
pub mod syntax;

#[cfg(feature = "engine")]
pub use {
    engine::{Embedded, Error, Errors, KubernetesVersion, Reason, Validator},
    syntax::quantity::is_quantity,
};

/// This crate's manifest and `src` folder, which the generator writes beside the crates that it makes.
#[cfg(feature = "source")]
#[doc(hidden)]
pub static SOURCE: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);
