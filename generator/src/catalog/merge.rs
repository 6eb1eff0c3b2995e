//! Joins the definitions of one kind that several files give.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Component, Kind, Version};
use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::json::Json;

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

fn merge(mut parts: Vec<Kind>, report: &mut Report) -> Option<Kind> {
    if parts.len() > 1 {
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
                part.crd.as_ref().map(Json::to_string),
            )
        });
    }
    let first = parts.first()?;
    let mut versions: Vec<(Version, Option<Json>)> = Vec::new();
    for part in &parts {
        if (part.scope, &part.plural) != (first.scope, &first.plural) {
            let subject = format!("the scope or plural of {}", part.name);
            report.push(conflict(&subject, &first.origin, &part.origin));
        }
        for (position, version) in part.versions.iter().enumerate() {
            let entry = part.version_entries().get(position);
            match versions
                .iter()
                .find(|(known, _)| known.name == version.name)
            {
                None => versions.push((version.clone(), entry.cloned())),
                Some((known, _)) if is_same(known, version) => {}
                Some((known, _)) => {
                    let subject = format!("{} {}", part.api_version(version), part.name);
                    report.push(conflict(&subject, &known.origin, &version.origin));
                }
            }
        }
    }
    let mut merged = parts.swap_remove(0);
    if versions.len() != merged.versions.len() {
        versions.sort_by_key(|(version, _)| priority(&version.name));
        let (versions, entries): (Vec<Version>, Vec<Option<Json>>) = versions.into_iter().unzip();
        merged.versions = versions;
        merged.set_version_entries(entries.into_iter().collect());
    }
    Some(merged)
}

impl Kind {
    /// The CRD's `spec.versions`.
    pub fn version_entries(&self) -> &[Json] {
        let spec = self.crd.as_ref().and_then(|crd| crd.get("spec"));
        spec.map_or(&[], |spec| spec.list("versions"))
    }

    /// Replaces the CRD's `spec.versions`. The server wants exactly one to be stored.
    fn set_version_entries(&mut self, entries: Option<Vec<Json>>) {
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

fn is_same(left: &Version, right: &Version) -> bool {
    (left.is_served, left.prunes_nothing, &left.schema.json)
        == (right.is_served, right.prunes_nothing, &right.schema.json)
}

pub(super) fn components(mut all: Vec<Component>, report: &mut Report) -> Vec<Component> {
    // A document that has a package's resources knows its whole group name.
    all.sort_by_cached_key(|one| (one.key.clone(), Reverse(one.group.len()), one.group.clone()));
    all.dedup_by(|later, earlier| {
        if later.key == earlier.key && later.schema.json != earlier.schema.json {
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
    .with_hint("keep one of the two, or generate a crate for each")
}

/// Sorts versions as Kubernetes does, the preferred one first: v2, v1, v1beta2, v1alpha1, others.
pub(crate) fn priority(name: &str) -> (Reverse<Option<(u8, u64, u64)>>, String) {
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
