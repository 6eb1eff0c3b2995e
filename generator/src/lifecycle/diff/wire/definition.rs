//! Compares what a CRD says of a version besides its schema.

use std::collections::BTreeSet;

use super::canonical::{is_set, unordered};
use super::node::Node;
use super::proof::Prover;
use crate::lifecycle::diff::change::{
    Aspect, Change, Location, WireImpact, describe_change, quoted, verb,
};
use crate::read::catalog::{Kind, Route, Scope, Version};
use crate::read::json::Json;

/// One version of a kind.
#[derive(Clone, Copy)]
pub(super) struct ComparedVersion<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
}

impl<'a> ComparedVersion<'a> {
    pub fn is_stored(self) -> bool {
        self.entry(&["storage"]).is_some()
    }

    pub fn storage(self) -> Option<&'a Version> {
        let mut entries = self.kind.version_entries().iter();
        let stored = entries.find(|entry| setting(entry, "storage").is_some())?;
        let mut versions = self.kind.versions.iter();
        versions.find(|version| stored.text("name") == Some(&version.name))
    }

    pub fn has_webhook(self) -> bool {
        self.webhook().is_some()
    }

    fn route(self) -> &'a Route {
        self.kind.route_of(self.version)
    }

    fn crd(self, keys: &[&str]) -> Option<&'a Json> {
        let crd = self.kind.crd.as_ref()?;
        keys.iter().try_fold(crd, |json, key| setting(json, key))
    }

    /// Looks in the version's item of `spec.versions`.
    fn entry(self, keys: &[&str]) -> Option<&'a Json> {
        let mut entries = self.kind.version_entries().iter();
        let entry = entries.find(|entry| entry.text("name") == Some(&self.version.name))?;
        keys.iter().try_fold(entry, |json, key| setting(json, key))
    }

    fn name(self, key: &str) -> Option<&'a str> {
        self.crd(&["spec", "names", key])?.as_str()
    }

    fn list_kind(self) -> String {
        let implied = || format!("{}List", self.kind.name);
        self.name("listKind").map_or_else(implied, str::to_owned)
    }

    fn singular(self) -> String {
        let implied = || self.kind.name.to_lowercase();
        self.name("singular").map_or_else(implied, str::to_owned)
    }

    fn names(self, key: &str) -> BTreeSet<&'a str> {
        let names = self
            .crd(&["spec", "names", key])
            .map_or(&[][..], Json::items);
        names.iter().filter_map(Json::as_str).collect()
    }

    fn selectable_fields(self) -> BTreeSet<&'a str> {
        let fields = self
            .entry(&["selectableFields"])
            .map_or(&[][..], Json::items);
        fields
            .iter()
            .filter_map(|field| field.text("jsonPath"))
            .collect()
    }

    fn webhook(self) -> Option<&'a Json> {
        let conversion = self.crd(&["spec", "conversion"]);
        conversion.filter(|conversion| conversion.text("strategy") == Some("Webhook"))
    }
}

pub(super) fn compare(
    location: &Location,
    old: ComparedVersion<'_>,
    new: ComparedVersion<'_>,
) -> Vec<Change> {
    let mut changes = routes(location, old, new);
    // An OpenAPI document says nothing of the rest.
    if old.kind.crd.is_some() && new.kind.crd.is_some() {
        changes.extend(names(location, old, new));
        changes.extend(storage(location, old, new));
        changes.extend(presentation(location, old, new));
    }
    changes
}

fn routes(location: &Location, old: ComparedVersion<'_>, new: ComparedVersion<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    if old.route().scope != new.route().scope {
        let text = match new.route().scope {
            Scope::Namespaced => "scope changed from `Cluster` to `Namespaced`",
            Scope::Cluster => "scope changed from `Namespaced` to `Cluster`",
        };
        changes.push(
            location
                .change(text)
                .with_aspect(Aspect::Scope)
                .breaking_wire(true),
        );
    }
    if old.route().plural != new.route().plural {
        let text = describe_change(
            "plural",
            Some(&old.route().plural),
            Some(&new.route().plural),
        );
        changes.push(location.change(text).breaking_wire(true));
    }
    match (old.version.is_served, new.version.is_served) {
        (true, false) => changes.push(location.change("no longer served").breaking_wire(true)),
        (false, true) => changes.push(location.change("now served")),
        _ => {}
    }
    changes
}

/// Clients ask for objects by these names, so removing one breaks them.
fn names(location: &Location, old: ComparedVersion<'_>, new: ComparedVersion<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    for (subject, before, after) in [
        ("list kind", old.list_kind(), new.list_kind()),
        ("singular", old.singular(), new.singular()),
    ] {
        if before != after {
            let text = describe_change(subject, Some(before), Some(after));
            changes.push(location.change(text).breaking_wire(true));
        }
    }
    for (subject, before, after) in [
        (
            "short name",
            old.names("shortNames"),
            new.names("shortNames"),
        ),
        ("category", old.names("categories"), new.names("categories")),
        (
            "selectable field",
            old.selectable_fields(),
            new.selectable_fields(),
        ),
    ] {
        for name in before.symmetric_difference(&after) {
            let is_gone = before.contains(name);
            let verb = if is_gone { "removed" } else { "added" };
            let text = format!("{subject} {} {verb}", quoted(name));
            changes.push(location.change(text).breaking_wire(is_gone));
        }
    }
    changes
}

fn storage(location: &Location, old: ComparedVersion<'_>, new: ComparedVersion<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    match (old.is_stored(), new.is_stored()) {
        (true, false) => changes.push(location.change("no longer the storage version")),
        (false, true) => changes.push(location.change("now the storage version")),
        _ => {}
    }
    for name in ["status", "scale"] {
        let [before, after] = [old, new].map(|side| side.entry(&["subresources", name]));
        if before != after {
            // Once status is a subresource, a write to the object no longer changes it.
            let impact = match (name, before, after) {
                ("scale", _, Some(after)) => of_scale(before, after, old, new),
                _ => WireImpact::Breaks,
            };
            let subject = format!("{name} subresource");
            let change = match before.zip(after) {
                Some(_) => location.change_of(&subject, before, after),
                None => location.change(format!("{subject} {}", verb(before, after))),
            };
            changes.push(change.with_impact(impact));
        }
    }
    let (before, after) = (old.webhook(), new.webhook());
    if before.map(unordered) != after.map(unordered) {
        let text = format!("conversion webhook {}", verb(before, after));
        let breaks = after.is_none() && new.kind.versions.len() > 1;
        changes.push(location.change(text).breaking_wire(breaks));
    }
    changes
}

/// The impact of a new or changed scale subresource, whose fields the server checks on every write.
fn of_scale(
    before: Option<&Json>,
    scale: &Json,
    old: ComparedVersion<'_>,
    new: ComparedVersion<'_>,
) -> WireImpact {
    const SELECTOR: &str = "labelSelectorPath";
    let roots = [old, new].map(|side| Node::root(side.version));
    let prover = Prover::new(&roots);
    let paths = (scale.text("specReplicasPath")).zip(scale.text("statusReplicasPath"));
    let replicas = match (before, paths) {
        (Some(before), _) if *before != scale.without(&[SELECTOR]) => return WireImpact::Breaks,
        (None, Some((spec, status))) => prover.replicas(spec).max(prover.replicas(status)),
        // The server has already checked the counts, or it refuses a CRD that lacks either path.
        _ => WireImpact::Compatible,
    };
    let selector = scale.text(SELECTOR).map(|path| prover.selector(path));
    replicas.max(selector.unwrap_or(WireImpact::Compatible))
}

fn presentation(
    location: &Location,
    old: ComparedVersion<'_>,
    new: ComparedVersion<'_>,
) -> Vec<Change> {
    let mut changes = Vec::new();
    let (before, after) = (old.version, new.version);
    match (before.is_deprecated, after.is_deprecated) {
        (false, true) => {
            changes.push(
                location
                    .change("now deprecated")
                    .with_aspect(Aspect::Deprecation),
            );
        }
        (true, false) => changes.push(location.change("no longer deprecated")),
        _ if before.deprecation_warning != after.deprecation_warning => {
            changes.push(location.change("deprecation warning changed"));
        }
        _ => {}
    }
    let columns = [old, new].map(|side| side.entry(&["additionalPrinterColumns"]));
    let metadata = [old, new].map(|side| side.crd(&["metadata"]));
    // The name follows from the plural.
    let metadata = metadata.map(|json| json.map(|json| json.without(&["name"])));
    if columns[0].map(unordered) != columns[1].map(unordered) {
        changes.push(location.change("printer columns changed"));
    }
    if metadata[0] != metadata[1] {
        changes.push(
            location
                .change("labels or annotations of the CRD changed")
                .wording_only(),
        );
    }
    changes
}

fn setting<'a>(parent: &'a Json, key: &str) -> Option<&'a Json> {
    parent.get(key).filter(|value| is_set(value))
}
