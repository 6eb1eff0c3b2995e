//! Compares two catalogs as stored objects and the API server's clients meet them.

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

use super::finding::{Aspect, Finding, Place, Wire};
use super::{Sides, pair_up};
use crate::read::catalog::{Catalog, Component, Kind};
use definition::Served;
use node::Node;
use walk::Walker;

pub(super) fn compare(old: &Catalog, new: &Catalog) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (walker, old_kinds, new_kinds) = (Walker::new([old, new]), kinds(old), kinds(new));
    for (place, sides) in pair_up(versions(old), versions(new)) {
        match sides {
            Sides::Removed(gone) => {
                let text = format!("{} removed", noun(gone.kind, &new_kinds));
                let finding = place.found(text).about(Aspect::Existence);
                findings.push(finding.breaking_wire(gone.version.is_served || gone.is_stored()));
            }
            Sides::Added(come) => {
                let text = format!("{} added", noun(come.kind, &old_kinds));
                findings.push(place.found(text).about(Aspect::Existence));
            }
            Sides::Both(before, after) => findings.extend(version(&place, before, after, &walker)),
        }
    }
    for (place, served) in versions(new) {
        if let Some(earlier) = old_kinds.get(&identity(served.kind)) {
            findings.extend(siblings::compare(&place, earlier, served, &walker));
        }
    }
    // A schema that is no resource matters to the wire only where a field refers to it.
    for sides in pair_up(components(old), components(new)).into_values() {
        let root = |one: &Component| Place::root(&one.group, &one.version, &one.name);
        match sides {
            Sides::Removed(gone) => {
                findings.push(root(gone).found("schema removed").about(Aspect::Existence));
            }
            Sides::Added(come) => {
                findings.push(root(come).found("schema added").about(Aspect::Existence));
            }
            Sides::Both(before, after) => {
                let nodes = [before, after].map(|side| Node::new(&side.schema));
                findings.extend(walker.compare(&root(after), nodes));
            }
        }
    }
    for finding in findings.iter_mut().filter(|one| one.wire == Wire::MayBreak) {
        finding.text += ", which may refuse or alter what passed before";
    }
    findings
}

fn version<'a>(
    place: &Place,
    old: Served<'a>,
    new: Served<'a>,
    walker: &Walker<'a>,
) -> Vec<Finding> {
    let roots = [old, new].map(|side| Node::root(side.version));
    let mut findings = definition::compare(place, old, new);
    findings.extend(walker.compare(place, roots));
    findings.extend(storage::compare(place, old, new));
    let worst = match (old.version.is_served, old.is_stored()) {
        (true, _) => Wire::Breaks,
        // No request came this way, but there are objects in this form.
        (false, true) => Wire::MayBreak,
        (false, false) => Wire::Compatible,
    };
    for finding in &mut findings {
        finding.wire = finding.wire.min(worst);
    }
    findings
}

fn versions(catalog: &Catalog) -> impl Iterator<Item = (Place, Served<'_>)> {
    catalog.kinds.iter().flat_map(|kind| {
        kind.versions.iter().map(move |version| {
            let place = Place::root(&kind.group, &version.name, &kind.name);
            (place, Served { kind, version })
        })
    })
}

fn components(catalog: &Catalog) -> impl Iterator<Item = (&str, &Component)> {
    catalog.components.iter().map(|one| (&*one.key, one))
}

/// By group and name.
type Kinds<'a> = BTreeMap<(&'a str, &'a str), &'a Kind>;

fn kinds(catalog: &Catalog) -> Kinds<'_> {
    let kinds = catalog.kinds.iter();
    kinds.map(|kind| (identity(kind), kind)).collect()
}

fn identity(kind: &Kind) -> (&str, &str) {
    (&kind.group, &kind.name)
}

/// What it is that the other catalog lacks.
fn noun(kind: &Kind, others: &Kinds<'_>) -> &'static str {
    if others.contains_key(&identity(kind)) {
        "version"
    } else {
        "kind"
    }
}
