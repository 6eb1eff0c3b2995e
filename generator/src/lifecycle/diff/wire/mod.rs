//! Compares two catalogs for their effect on stored objects and on the API server's clients.

mod canonical;
mod constraint;
mod definition;
mod keywords;
mod node;
mod proof;
mod pruning;
mod siblings;
mod storage;
mod strings;
mod walk;

use std::collections::BTreeMap;

use super::change::{Aspect, Change, Location, WireImpact};
use super::{Paired, pair_up};
use crate::read::catalog::{Catalog, Component, Kind};
use definition::ComparedVersion;
use node::Node;
use walk::Walker;

pub(super) fn compare(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let mut changes = Vec::new();
    let (walker, old_kinds, new_kinds) = (Walker::new([old, new]), kinds(old), kinds(new));
    for (location, sides) in pair_up(versions(old), versions(new)) {
        match sides {
            Paired::Removed(removed) => {
                let text = format!("{} removed", noun(removed.kind, &new_kinds));
                let change = location.change(text).with_aspect(Aspect::Existence);
                changes
                    .push(change.breaking_wire(removed.version.is_served || removed.is_stored()));
            }
            Paired::Added(added) => {
                let text = format!("{} added", noun(added.kind, &old_kinds));
                changes.push(location.change(text).with_aspect(Aspect::Existence));
            }
            Paired::Both(before, after) => {
                changes.extend(version(&location, before, after, &walker))
            }
        }
    }
    for (location, served) in versions(new) {
        if let Some(earlier) = old_kinds.get(&identity(served.kind)) {
            changes.extend(siblings::compare(&location, earlier, served, &walker));
        }
    }
    // A named schema affects the wire only through the fields that refer to it.
    for sides in pair_up(components(old), components(new)).into_values() {
        let root = |component: &Component| {
            Location::root(&component.group, &component.version, &component.name)
        };
        match sides {
            Paired::Removed(removed) => {
                changes.push(
                    root(removed)
                        .change("schema removed")
                        .with_aspect(Aspect::Existence),
                );
            }
            Paired::Added(added) => {
                changes.push(
                    root(added)
                        .change("schema added")
                        .with_aspect(Aspect::Existence),
                );
            }
            Paired::Both(before, after) => {
                let nodes = [before, after].map(|side| Node::new(&side.schema));
                changes.extend(walker.compare(&root(after), nodes));
            }
        }
    }
    changes
}

fn version<'a>(
    location: &Location,
    old: ComparedVersion<'a>,
    new: ComparedVersion<'a>,
    walker: &Walker<'a>,
) -> Vec<Change> {
    let roots = [old, new].map(|side| Node::root(side.version));
    let mut changes = definition::compare(location, old, new);
    changes.extend(walker.compare(location, roots));
    changes.extend(storage::compare(location, old, new));
    let worst = match (old.version.is_served, old.is_stored()) {
        (true, _) => WireImpact::Breaks,
        // No client uses this version, but objects are stored in it.
        (false, true) => WireImpact::MayBreak,
        (false, false) => WireImpact::Compatible,
    };
    for change in &mut changes {
        change.wire = change.wire.min(worst);
    }
    changes
}

fn versions(catalog: &Catalog) -> impl Iterator<Item = (Location, ComparedVersion<'_>)> {
    catalog.kinds.iter().flat_map(|kind| {
        kind.versions.iter().map(move |version| {
            let location = Location::root(&kind.group, &version.name, &kind.name);
            (location, ComparedVersion { kind, version })
        })
    })
}

fn components(catalog: &Catalog) -> impl Iterator<Item = (&str, &Component)> {
    catalog
        .components
        .iter()
        .map(|component| (&*component.key, component))
}

/// Kinds by group and name.
type Kinds<'a> = BTreeMap<(&'a str, &'a str), &'a Kind>;

fn kinds(catalog: &Catalog) -> Kinds<'_> {
    let kinds = catalog.kinds.iter();
    kinds.map(|kind| (identity(kind), kind)).collect()
}

fn identity(kind: &Kind) -> (&str, &str) {
    (&kind.group, &kind.name)
}

/// Whether the other catalog lacks the whole kind or only this version.
fn noun(kind: &Kind, others: &Kinds<'_>) -> &'static str {
    if others.contains_key(&identity(kind)) {
        "version"
    } else {
        "kind"
    }
}
