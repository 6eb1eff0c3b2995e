//! From a catalog to Rust text, with no I/O.
//!
//! `lower` makes the `model`, with names from `naming`. `emit` writes that as tokens, which
//! `render` prints. `built_in` knows k8s-openapi's types.

pub(crate) mod built_in;
mod emit;
pub(crate) mod lower;
pub(crate) mod markdown;
pub(crate) mod model;
mod naming;
pub(crate) mod render;

pub(crate) use emit::code;
pub(crate) use lower::model;
