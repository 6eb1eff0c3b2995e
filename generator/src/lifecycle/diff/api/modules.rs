//! Compares an old module with the new one: its path, its features and its aliases.

use std::collections::BTreeSet;

use super::{Api, Apis};
use crate::codegen::model::{Feature, Gate, Ident, Role};
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::change::{Aspect, Change, Location, describe_change, quoted};

pub(super) fn compare(apis: &Apis, location: &Location, old: usize, new: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    let [before, after] = [apis.old.other_names(old), apis.new.other_names(new)];
    let mut changed = BTreeSet::from_iter(
        before
            .symmetric_difference(&after)
            .map(|&name| (name, before.contains(name))),
    );
    let [before, after] = [
        apis.old.model.kind_aliases.get(&old),
        apis.new.model.kind_aliases.get(&new),
    ];
    if before != after {
        changed.extend(before.map(|name| (name, true)));
        changed.extend(after.map(|name| (name, false)));
    }
    for (name, is_removed) in changed {
        let (verb, bump) = if is_removed {
            ("removed", Bump::Major)
        } else {
            ("added", Bump::Minor)
        };
        changes.push(
            location
                .change(format!("type alias {} {verb}", quoted(name)))
                .with_bump(bump),
        );
    }
    let (old, new) = (&apis.old.model.modules[old], &apis.new.model.modules[new]);
    changes.extend(renamed(
        location,
        "module",
        Some(&old.path),
        Some(&new.path),
    ));
    match (&old.role, &new.role) {
        (Role::Resource(old), Role::Resource(new)) => {
            changes.extend(renamed(
                location,
                "cargo feature",
                old.feature.as_ref(),
                new.feature.as_ref(),
            ));
            changes.extend(renamed(
                location,
                "`AnyResource` variant",
                Some(&old.variant),
                Some(&new.variant),
            ));
            if new.is_deprecated && !old.is_deprecated {
                let change = location.change("now deprecated").with_bump(Bump::Minor);
                changes.push(change.with_aspect(Aspect::Deprecation));
            }
            if old.scope != new.scope {
                changes.push(
                    location
                        .change("scope changed")
                        .with_aspect(Aspect::Scope)
                        .major(),
                );
            }
        }
        // A resource's feature enables all that it needs, but a named schema has no feature of its own.
        (Role::Component, Role::Component) => {
            for feature in needed(&new.gate).difference(&needed(&old.gate)) {
                let text = format!("now needs the cargo feature {}", quoted(feature));
                changes.push(location.change(text).major());
            }
        }
        _ => {
            let change = location.change("changed between a resource and a plain schema");
            changes.push(change.with_aspect(Aspect::Existence).major());
        }
    }
    changes
}

fn needed(gate: &Gate) -> BTreeSet<&Feature> {
    match gate {
        Gate::Always => BTreeSet::new(),
        Gate::All(features) | Gate::Any(features) => features.iter().collect(),
    }
}

fn renamed<T: PartialEq + std::fmt::Display>(
    location: &Location,
    subject: &str,
    old: Option<T>,
    new: Option<T>,
) -> Option<Change> {
    (old != new).then(|| location.change(describe_change(subject, old, new)).major())
}

impl Api {
    /// The aliases under which the version's module exports a module's root type.
    fn other_names(&self, module: usize) -> BTreeSet<&Ident> {
        let own = self.model.modules[module].root_name();
        let names = self.exports.get(&module).into_iter().flatten();
        names.filter(|name| *name != own).collect()
    }
}
