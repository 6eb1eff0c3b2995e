//! Compares a served version with the other versions of its kind, where no webhook converts.
//!
//! The API server then hands out every stored object at every served version, and only relabels
//! it. A write prunes it by the schema of the version that the client chose.

use std::collections::{BTreeMap, BTreeSet};

use super::definition::ComparedVersion;
use super::node::Node;
use super::pruning::{Effect, SchemaChain};
use super::walk::Walker;
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::change::{Change, Location, quoted};
use crate::read::catalog::{Kind, Version};

/// `earlier` is the old side's kind, which may lack this version.
pub(super) fn compare<'a>(
    location: &Location,
    earlier: &'a Kind,
    new: ComparedVersion<'a>,
    walker: &Walker<'a>,
) -> Vec<Change> {
    let is_relabelled = new.version.is_served && !new.has_webhook();
    let Some(storage) = new.storage().filter(|_| is_relabelled) else {
        return Vec::new();
    };
    let old = version_like(earlier, new.version).filter(|old| old.version.is_served);
    let mut changes = deletions(location, old, new.version, storage);
    if old.is_none() {
        changes.extend(incompatibilities(location, earlier, new.version, walker));
    }
    changes
}

fn version_like<'a>(kind: &'a Kind, of: &Version) -> Option<ComparedVersion<'a>> {
    let version = kind
        .versions
        .iter()
        .find(|version| version.name == of.name)?;
    Some(ComparedVersion { kind, version })
}

/// Reports the stored values that a write through this version deletes, unless it deleted them before too.
fn deletions(
    location: &Location,
    old: Option<ComparedVersion<'_>>,
    new: &Version,
    storage: &Version,
) -> Vec<Change> {
    let mut lost = losses(location, storage, new);
    if let Some(old) = old {
        // A field that is removed from this version itself is reported elsewhere.
        let root = Node::root(old.version);
        lost.retain(|location, effect| {
            !(matches!(effect, Effect::Pruned) && root.keeps(&location.path.0))
        });
        let stored_before = [
            old.storage(),
            version_like(old.kind, storage).map(|side| side.version),
        ];
        for stored_before in stored_before
            .into_iter()
            .flatten()
            .filter(|_| !old.has_webhook())
        {
            let known = losses(location, stored_before, old.version);
            lost.retain(|location, _| !known.contains_key(location));
        }
    }
    let change = |(location, effect): (Location, Effect)| {
        let value = if matches!(effect, Effect::Pruned) {
            "field"
        } else {
            "null"
        };
        let text = format!(
            "a write through this version deletes the {value} that {} stores, as there is no conversion webhook",
            quoted(&storage.name)
        );
        location.change(text).breaking_wire(true)
    };
    lost.into_iter().map(change).collect()
}

fn losses(location: &Location, from: &Version, to: &Version) -> BTreeMap<Location, Effect> {
    if are_alike(from, to) {
        return BTreeMap::new();
    }
    let chain = SchemaChain {
        earlier: Vec::new(),
        old: Node::root(from),
        new: Node::root(to),
    };
    let differences = chain.differences(location).into_iter();
    differences
        .filter(|(_, effect)| !matches!(effect, Effect::Default(..)))
        .collect()
}

/// Reports what a newly served version refuses or alters in objects that the earlier versions accepted.
fn incompatibilities<'a>(
    location: &Location,
    kind: &'a Kind,
    new: &'a Version,
    walker: &Walker<'a>,
) -> Vec<Change> {
    let mut all = kind
        .versions
        .iter()
        .map(|version| ComparedVersion { kind, version });
    let Some(storage) = all.find(|old| old.is_stored()).map(|old| old.version) else {
        return Vec::new();
    };
    let (stored, root) = (Node::root(storage), Node::root(new));
    let can_occur = |change: &Change| {
        let path = &change.location.path.0;
        // Pruned fields are reported by `deletions`.
        root.keeps(path) && stored.keeps(&path[..path.len().saturating_sub(1)])
    };
    let served = kind
        .versions
        .iter()
        .filter(|old| old.is_served && old.name != storage.name);
    let (mut changes, mut reported) = (Vec::new(), BTreeSet::new());
    for old in [storage]
        .into_iter()
        .chain(served)
        .filter(|old| !are_alike(old, new))
    {
        for mut change in walker.compare(location, [Node::root(old), root.clone()]) {
            let is_break = change.breaks_wire() && can_occur(&change);
            if is_break && reported.insert((change.location.clone(), change.text.clone())) {
                change.text = format!(
                    "compared with {}, whose objects it serves with no conversion webhook: {}",
                    quoted(&old.name),
                    change.text
                );
                change.summary = None;
                changes.push(change.with_aspect(None).with_bump(Bump::Patch));
            }
        }
    }
    changes
}

fn are_alike(left: &Version, right: &Version) -> bool {
    left.schema == right.schema && left.prunes_nothing == right.prunes_nothing
}
