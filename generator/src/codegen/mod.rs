//! From a catalog to Rust text, with no I/O.
//!
//! `lower` makes the `model`, with names from `naming`. `emit` writes that as tokens, which
//! `render` prints. `built_in` knows k8s-openapi's types, `unions` finds the fields that exclude each other, and
//! `choices` carries one release's decisions over to the next.

pub(crate) mod built_in;
pub(crate) mod choices;
mod emit;
pub(crate) mod lower;
pub(crate) mod markdown;
pub(crate) mod model;
mod naming;
pub(crate) mod render;
mod unions;

pub(crate) use emit::code;
pub(crate) use lower::model;
