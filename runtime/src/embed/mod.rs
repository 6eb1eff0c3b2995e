//! Schemas for a type that is a field of another CRD.

mod branches;
mod list_keys;
mod relaxed;

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};

pub use relaxed::Relaxed;

/// Restates a schema so that kube's derive keeps its meaning and the API server takes it in a CRD.
pub(crate) fn prepare(schema: &mut Schema) {
    RecursiveTransform(remove_own_keywords).transform(schema);
    RecursiveTransform(list_keys::complete).transform(schema);
    RecursiveTransform(branches::wrap_in_all_of).transform(schema);
}

/// The generator writes this for the validator, and the API server does not know it.
fn remove_own_keywords(schema: &mut Schema) {
    schema.remove("x-crdsmith-incomplete");
}
