//! What k8s-openapi's types accept, and how well one of them fits a schema.

mod fit;
mod table;

pub(crate) use fit::{Misfit, misfits};
pub(crate) use table::{Build, Shape, Unknown};
