//! Joins the definitions of one kind that several files give.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::{Component, Kind, Route, Version};
use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::read::json::Json;
use crate::read::schema::rewrite::stored;

#[derive(Clone, Copy)]
struct DefinedVersion<'a> {
    version: &'a Version,
    route: &'a Route,
    /// Its item of `spec.versions`, if it comes from a CRD.
    entry: Option<&'a Json>,
}

pub(super) fn kinds(all: Vec<Kind>, report: &mut Report) -> Vec<Kind> {
    let mut by_name: BTreeMap<(String, String), Vec<Kind>> = BTreeMap::new();
    for kind in all {
        let key = (kind.group.clone(), kind.name.clone());
        by_name.entry(key).or_default().push(kind);
    }
    by_name
        .into_values()
        .filter_map(|parts| merge(parts, report))
        .collect()
}

/// Swagger 2 cannot say all that a CRD or OpenAPI v3 can, and projects publish it beside them.
fn drop_superseded_swagger(parts: &mut Vec<Kind>, report: &mut Report) {
    let crd = parts.iter().find(|part| part.crd.is_some());
    let crd = crd.map(|part| part.origin.clone());
    let versions = parts.iter().flat_map(|part| &part.versions);
    let better: BTreeMap<String, Origin> = versions
        .filter(|version| !version.is_swagger)
        .map(|version| (version.name.clone(), version.origin.clone()))
        .collect();
    for part in &mut *parts {
        part.versions.retain(|version| {
            let other = better.get(&version.name).or(crd.as_ref());
            let Some(other) = other.filter(|_| version.is_swagger) else {
                return true;
            };
            let warning = Diagnostic::warning("a Swagger 2 schema gives way to a fuller one");
            let hint = format!("{} is read from {other}", part.name);
            report.push(warning.at(&version.origin).with_hint(hint));
            false
        });
    }
    parts.retain(|part| !part.versions.is_empty());
}

fn merge(mut parts: Vec<Kind>, report: &mut Report) -> Option<Kind> {
    if parts.len() > 1 {
        drop_superseded_swagger(&mut parts, report);
        // Whose metadata stays must not depend on the order of the files.
        parts.sort_by_cached_key(|part| {
            let best = part
                .versions
                .iter()
                .map(|version| priority(&version.name))
                .min();
            (
                Reverse(part.versions.len()),
                best,
                part.versions.first().map(|version| version.prunes_nothing),
                part.crd.as_ref().map(Json::to_string),
                part.versions
                    .iter()
                    .map(|version| version.schema.json.to_string())
                    .collect::<Vec<_>>(),
            )
        });
    }
    let first = parts.first()?;
    let mut versions: BTreeMap<_, DefinedVersion<'_>> = BTreeMap::new();
    for part in &parts {
        for (position, version) in part.versions.iter().enumerate() {
            let defined = DefinedVersion {
                version,
                route: part.route_of(version),
                entry: part.version_entries().get(position),
            };
            match versions.entry(priority(&version.name)) {
                Entry::Vacant(place) => {
                    if part.route != first.route {
                        report.push(route_changed(first, part));
                    }
                    place.insert(defined);
                }
                Entry::Occupied(known) if is_same(*known.get(), defined) => {}
                Entry::Occupied(known) => {
                    let subject = format!("{} {}", part.api_version(version), part.name);
                    report.push(conflict(
                        &subject,
                        &known.get().version.origin,
                        &version.origin,
                    ));
                }
            }
        }
    }
    let in_first: BTreeSet<&str> = first
        .versions
        .iter()
        .map(|version| &*version.name)
        .collect();
    if in_first.len() == first.versions.len() && in_first.len() == versions.len() {
        return parts.into_iter().next();
    }
    let entries = versions
        .values()
        .map(|defined| defined.entry.cloned())
        .collect();
    let version = |defined: &DefinedVersion<'_>| Version {
        own_route: (*defined.route != first.route).then(|| defined.route.clone()),
        ..defined.version.clone()
    };
    let versions = versions.values().map(version).collect();
    let mut merged = parts.swap_remove(0);
    merged.versions = versions;
    merged.set_version_entries(entries);
    Some(merged)
}

impl Kind {
    /// The CRD's `spec.versions`.
    pub fn version_entries(&self) -> &[Json] {
        let spec = self.crd.as_ref().and_then(|crd| crd.get("spec"));
        spec.map_or(&[], |spec| spec.list("versions"))
    }

    /// Replaces the CRD's `spec.versions`. The server wants exactly one to be stored.
    pub(super) fn set_version_entries(&mut self, entries: Option<Vec<Json>>) {
        self.crd = self.crd.as_ref().zip(entries).and_then(|(crd, entries)| {
            let stored = entries
                .iter()
                .position(|entry| entry.flag("storage") == Some(true));
            let marked = entries
                .iter()
                .enumerate()
                .map(|(position, entry)| entry.with("storage", position == stored.unwrap_or(0)));
            let spec = crd
                .get("spec")?
                .with("versions", marked.collect::<Vec<_>>());
            Some(crd.with("spec", spec))
        });
    }
}

fn is_same(left: DefinedVersion<'_>, right: DefinedVersion<'_>) -> bool {
    let schema = |defined: DefinedVersion<'_>| stored::schema(&defined.version.schema.json);
    left.route == right.route
        && match left.entry.zip(right.entry) {
            Some((left, right)) => left == right || stored::version(left) == stored::version(right),
            None => schema(left) == schema(right),
        }
}

/// A project may change these between releases, though no cluster can have both at once.
fn route_changed(first: &Kind, other: &Kind) -> Diagnostic {
    let message = format!(
        "{} has another scope or plural here than in {}",
        first.name, first.origin
    );
    Diagnostic::warning(message)
        .at(&other.origin)
        .with_hint("each version's type keeps its own, but `crd()` has those of the other file")
}

pub(super) fn components(
    mut all: Vec<Component>,
    kinds: &[Kind],
    report: &mut Report,
) -> Vec<Component> {
    // A resource of one group is a plain schema in the document of another that embeds it.
    let versions = kinds.iter().flat_map(|kind| &kind.versions);
    let resources: BTreeMap<&str, &Version> = versions
        .filter_map(|version| Some((version.component.as_deref()?, version)))
        .collect();
    all.retain(|component| {
        let resource = resources.get(&*component.key);
        if let Some(resource) = resource
            && resource.is_swagger == component.is_swagger
            && resource.schema != component.schema
        {
            report.push(conflict(
                &component.key,
                &resource.origin,
                &component.origin,
            ));
        }
        resource.is_none()
    });
    // A document that has a package's resources knows its whole group name.
    all.sort_by_cached_key(|component| {
        let group = (Reverse(component.group.len()), component.group.clone());
        (component.key.clone(), component.is_swagger, group)
    });
    all.dedup_by(|later, earlier| {
        if (&later.key, later.is_swagger) == (&earlier.key, earlier.is_swagger)
            && later.schema != earlier.schema
        {
            report.push(conflict(&later.key, &earlier.origin, &later.origin));
        }
        later.key == earlier.key
    });
    all
}

fn conflict(subject: &str, first: &Origin, second: &Origin) -> Diagnostic {
    Diagnostic::error(format!(
        "{subject} is defined differently in {first} and {second}"
    ))
    .at(second)
    .with_hint("keep one of the two, give one source a `module`, or generate a crate for each")
}

/// A version's stability, major number and minor number.
type Rank = (u8, u64, u64);

/// Sorts versions as Kubernetes does, the preferred one first: v2, v1, v1beta2, v1alpha1, others.
pub(crate) fn priority(name: &str) -> (Reverse<Option<Rank>>, String) {
    let rank = || {
        let numbers = name.strip_prefix('v')?;
        for (stability, label) in [(0, "alpha"), (1, "beta")] {
            if let Some((major, minor)) = numbers.split_once(label) {
                return Some((stability, major.parse().ok()?, minor.parse().ok()?));
            }
        }
        Some((2, numbers.parse().ok()?, 0))
    };
    (Reverse(rank()), name.to_owned())
}
