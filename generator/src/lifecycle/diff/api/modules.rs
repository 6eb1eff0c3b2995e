//! Compares a module with its counterpart: its path, its features and the names above it.

use std::collections::BTreeSet;

use super::{Api, Apis};
use crate::codegen::model::{Feature, Gate, Ident, Role};
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, quoted, transition};

pub(super) fn compare(apis: &Apis, place: &Place, old: usize, new: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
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
        findings.push(
            place
                .found(format!("type alias {} {verb}", quoted(name)))
                .needing(bump),
        );
    }
    let (old, new) = (&apis.old.model.modules[old], &apis.new.model.modules[new]);
    findings.extend(renamed(place, "module", Some(&old.path), Some(&new.path)));
    match (&old.role, &new.role) {
        (Role::Resource(old), Role::Resource(new)) => {
            findings.extend(renamed(
                place,
                "cargo feature",
                old.feature.as_ref(),
                new.feature.as_ref(),
            ));
            findings.extend(renamed(
                place,
                "`AnyResource` variant",
                Some(&old.variant),
                Some(&new.variant),
            ));
            if old.scope != new.scope {
                findings.push(place.found("scope changed").about(Aspect::Scope).major());
            }
        }
        // A resource's feature turns on all that it needs, but a named schema has none of its own.
        (Role::Component, Role::Component) => {
            for feature in needed(&new.gate).difference(&needed(&old.gate)) {
                let text = format!("now needs the cargo feature {}", quoted(feature));
                findings.push(place.found(text).major());
            }
        }
        _ => {
            let finding = place.found("changed between a resource and a plain schema");
            findings.push(finding.about(Aspect::Existence).major());
        }
    }
    findings
}

fn needed(gate: &Gate) -> BTreeSet<&Feature> {
    match gate {
        Gate::Always => BTreeSet::new(),
        Gate::All(features) | Gate::Any(features) => features.iter().collect(),
    }
}

fn renamed<T: PartialEq + std::fmt::Display>(
    place: &Place,
    subject: &str,
    old: Option<T>,
    new: Option<T>,
) -> Option<Finding> {
    (old != new).then(|| place.found(transition(subject, old, new)).major())
}

impl Api {
    /// What the version's module calls a module's own type, beside that type's name.
    fn other_names(&self, module: usize) -> BTreeSet<&Ident> {
        let own = self.model.modules[module].root_name();
        let names = self.exports.get(&module).into_iter().flatten();
        names.filter(|name| *name != own).collect()
    }
}
