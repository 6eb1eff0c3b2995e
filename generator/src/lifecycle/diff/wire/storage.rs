//! Compares what becomes of a served version's objects in the version in which they are stored.
//!
//! Without a conversion webhook the API server only relabels an object, and then prunes and defaults
//! it by the storage version's schema.

use super::definition::ComparedVersion;
use super::node::Node;
use super::pruning::SchemaChain;
use crate::lifecycle::diff::change::{Change, Location, quoted};

pub(super) fn compare(
    location: &Location,
    old: ComparedVersion<'_>,
    new: ComparedVersion<'_>,
) -> Vec<Change> {
    let (Some(before), Some(after)) = (old.storage(), new.storage()) else {
        return Vec::new();
    };
    let is_served = old.version.is_served && new.version.is_served;
    if !is_served || new.has_webhook() || (old.is_stored() && new.is_stored()) {
        return Vec::new();
    }
    let chain = SchemaChain {
        earlier: vec![Node::root(old.version), Node::root(new.version)],
        // A webhook is trusted to have lost nothing.
        old: Node::root(if old.has_webhook() {
            old.version
        } else {
            before
        }),
        new: Node::root(after),
    };
    let differences = chain.differences(location).into_iter();
    let changes = differences.map(|(location, effect)| {
        let text = format!("{effect} by the storage version {}", quoted(&after.name));
        location.change(text).breaking_wire(true)
    });
    changes.collect()
}
