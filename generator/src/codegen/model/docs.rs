//! What a schema says that its Rust type cannot.

use std::sync::Arc;

use crate::read::schema::Keywords;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Docs {
    pub description: Option<Arc<str>>,
    pub constraints: Vec<Constraints>,
    /// The schema requires the field, which is an `Option` for the sake of an earlier release.
    pub is_required: bool,
    /// Only some places of a shared type declare the field.
    pub is_partial: bool,
}

/// The keywords of one schema node that its Rust type does not express.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraints {
    /// 0 for the value itself, 1 for its items or map values, and so on.
    pub depth: usize,
    pub keywords: Arc<Keywords>,
}
