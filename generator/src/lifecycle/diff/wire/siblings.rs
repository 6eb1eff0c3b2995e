//! Compares a served version with the other versions of its kind, where no webhook converts.
//!
//! The API server then hands out every stored object at every served version, and only relabels
//! it. A write prunes it by the schema of the version that the client chose.

use std::collections::{BTreeMap, BTreeSet};

use super::definition::Served;
use super::node::Node;
use super::pruning::{Effect, Passage};
use super::walk::Walker;
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::finding::{Finding, Place, quoted};
use crate::read::catalog::{Kind, Version};

/// `earlier` is the old side's kind, which may lack this version.
pub(super) fn compare<'a>(
    place: &Place,
    earlier: &'a Kind,
    new: Served<'a>,
    walker: &Walker<'a>,
) -> Vec<Finding> {
    let is_relabelled = new.version.is_served && !new.has_webhook();
    let Some(storage) = new.storage().filter(|_| is_relabelled) else {
        return Vec::new();
    };
    let old = namesake(earlier, new.version).filter(|old| old.version.is_served);
    let mut findings = deletions(place, old, new.version, storage);
    if old.is_none() {
        findings.extend(misfits(place, earlier, new.version, walker));
    }
    findings
}

fn namesake<'a>(kind: &'a Kind, of: &Version) -> Option<Served<'a>> {
    let version = kind
        .versions
        .iter()
        .find(|version| version.name == of.name)?;
    Some(Served { kind, version })
}

/// The stored values that a write through the version deletes, less those that it lacked before too.
fn deletions(
    place: &Place,
    old: Option<Served<'_>>,
    new: &Version,
    storage: &Version,
) -> Vec<Finding> {
    let mut lost = losses(place, storage, new);
    if let Some(old) = old {
        // What a version itself stops keeping has a finding of its own.
        let root = Node::root(old.version);
        lost.retain(|place, effect| {
            !(matches!(effect, Effect::Pruned) && root.keeps(&place.path.0))
        });
        let fuller = [
            old.storage(),
            namesake(old.kind, storage).map(|side| side.version),
        ];
        for fuller in fuller.into_iter().flatten().filter(|_| !old.has_webhook()) {
            let known = losses(place, fuller, old.version);
            lost.retain(|place, _| !known.contains_key(place));
        }
    }
    let finding = |(place, effect): (Place, Effect)| {
        let value = if matches!(effect, Effect::Pruned) {
            "field"
        } else {
            "null"
        };
        let text = format!(
            "a write through this version deletes the {value} that {} stores, as there is no conversion webhook",
            quoted(&storage.name)
        );
        place.found(text).breaking_wire(true)
    };
    lost.into_iter().map(finding).collect()
}

fn losses(place: &Place, from: &Version, to: &Version) -> BTreeMap<Place, Effect> {
    if are_alike(from, to) {
        return BTreeMap::new();
    }
    let passage = Passage {
        earlier: Vec::new(),
        old: Node::root(from),
        new: Node::root(to),
    };
    let differences = passage.differences(place).into_iter();
    differences
        .filter(|(_, effect)| !matches!(effect, Effect::Default(..)))
        .collect()
}

/// What a newly served version refuses or alters in the objects that the earlier versions took.
fn misfits<'a>(
    place: &Place,
    kind: &'a Kind,
    new: &'a Version,
    walker: &Walker<'a>,
) -> Vec<Finding> {
    let mut all = kind.versions.iter().map(|version| Served { kind, version });
    let Some(storage) = all.find(|old| old.is_stored()).map(|old| old.version) else {
        return Vec::new();
    };
    let (stored, root) = (Node::root(storage), Node::root(new));
    let can_occur = |finding: &Finding| {
        let path = &finding.place.path.0;
        // What it prunes is among the deletions.
        root.keeps(path) && stored.keeps(&path[..path.len().saturating_sub(1)])
    };
    let served = kind
        .versions
        .iter()
        .filter(|old| old.is_served && old.name != storage.name);
    let (mut findings, mut told) = (Vec::new(), BTreeSet::new());
    for old in [storage]
        .into_iter()
        .chain(served)
        .filter(|old| !are_alike(old, new))
    {
        for mut finding in walker.compare(place, [Node::root(old), root.clone()]) {
            let is_break = finding.breaks_wire() && can_occur(&finding);
            if is_break && told.insert((finding.place.clone(), finding.text.clone())) {
                finding.text = format!(
                    "compared with {}, whose objects it serves with no conversion webhook: {}",
                    quoted(&old.name),
                    finding.text
                );
                findings.push(finding.about(None).needing(Bump::Patch));
            }
        }
    }
    findings
}

fn are_alike(left: &Version, right: &Version) -> bool {
    left.schema == right.schema && left.prunes_nothing == right.prunes_nothing
}
