//! Brings the output folder up to date, and touches nothing in it that crdsmith did not generate.

mod files;
mod marker;
mod owner;
mod plan;
mod user_workspace;
mod write;

pub(crate) use files::Files;
pub(crate) use owner::{Owner, crates_in, overwrite_warning};
pub(crate) use plan::WritePlan;
