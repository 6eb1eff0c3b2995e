//! What a change to a crate's hand-written files means for its users.

mod modules;
mod reader;
mod signatures;
mod tokens;

use std::collections::BTreeSet;

use crate::codegen::markdown::code;
use crate::lifecycle::diff::Bump;
use crate::project::lock::{PublicItems, Release};

pub(super) use reader::TraitImpl;
pub(super) use signatures::PublicApi;

/// The bump, and the sentence for the release notes.
pub(super) fn change(old: &Release, new: &Release) -> Option<(Bump, String)> {
    let has_changed = old.extras != new.extras;
    if old.extras.is_some() && old.public_items.is_none() {
        let text = "The hand-written files have changed, and the lock has no record of their public items.";
        return has_changed.then(|| (Bump::Major, text.to_owned()));
    }
    let none = PublicItems::new();
    let [old, new] = [old, new].map(|release| release.public_items.as_ref().unwrap_or(&none));
    if let Some(lost) = missing(old, new) {
        let text = format!("These hand-written items are gone or have changed: {lost}.");
        return Some((Bump::Major, text));
    }
    if let Some(added) = missing(new, old) {
        return Some((
            Bump::Minor,
            format!("These hand-written items are new: {added}."),
        ));
    }
    let text = "The hand-written files have changed, but not their public items.";
    has_changed.then(|| (Bump::Patch, text.to_owned()))
}

/// Lists the items that `other` lacks, or has with another signature.
fn missing(items: &PublicItems, other: &PublicItems) -> Option<String> {
    let none = BTreeSet::new();
    let lacked = items
        .iter()
        .filter(|(name, signatures)| !signatures.is_subset(other.get(*name).unwrap_or(&none)));
    let names = Vec::from_iter(lacked.map(|(name, _)| code(name)));
    (!names.is_empty()).then(|| names.join(", "))
}

#[cfg(test)]
mod tests;
