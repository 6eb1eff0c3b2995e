//! Finds names that stop or start being the same type.
//!
//! Code that hands a value from one name to the other breaks when they part, and code that
//! implements a trait for each breaks when they join.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Apis, Counterparts};
use crate::codegen::model::TypeId;
use crate::lifecycle::diff::finding::{Finding, Place, quoted};

/// Shapes of the shared layout that split or merge.
pub(super) fn shapes(
    apis: &Apis,
    pairs: &[Counterparts],
    edited: &BTreeSet<Place>,
) -> Vec<Finding> {
    let shapes = |pair: &Counterparts| {
        (
            apis.old.model.resolve(pair.old),
            apis.new.model.resolve(pair.new),
        )
    };
    let describe = |strays: Vec<[&Counterparts; 2]>, words: &str, topic| {
        let findings = strays.into_iter().map(|[stray, other]| {
            let text = format!(
                "{words} the same type as {}",
                quoted(&apis.new.model[other.new].name)
            );
            stray.place.found(text).under(topic).major()
        });
        innermost(findings.collect())
    };
    let splits = strays(pairs, edited, shapes);
    let merges = strays(pairs, edited, |pair| {
        let (old, new) = shapes(pair);
        (new, old)
    });
    [
        describe(splits, "no longer", "shared type split"),
        describe(merges, "now", "shared types merged"),
    ]
    .concat()
}

/// Where a whole on one side is several parts on the other: the members of all parts but the main
/// one, each with a member of that.
fn strays<'a>(
    pairs: &'a [Counterparts],
    edited: &BTreeSet<Place>,
    whole_and_part: impl Fn(&Counterparts) -> (TypeId, TypeId),
) -> Vec<[&'a Counterparts; 2]> {
    let mut wholes: BTreeMap<TypeId, BTreeMap<TypeId, Vec<&Counterparts>>> = BTreeMap::new();
    for pair in pairs {
        let (whole, part) = whole_and_part(pair);
        wholes
            .entry(whole)
            .or_default()
            .entry(part)
            .or_default()
            .push(pair);
    }
    let mut strays = Vec::new();
    for parts in wholes.into_values().filter(|parts| parts.len() > 1) {
        let mut parts: Vec<_> = parts.into_values().collect();
        parts.sort_by_cached_key(|members| {
            let is_edited = members.iter().all(|one| one.place.holds_any(edited));
            (is_edited, Reverse(members.len()))
        });
        strays.extend(
            parts[1..]
                .iter()
                .flatten()
                .map(|&stray| [stray, parts[0][0]]),
        );
    }
    strays
}

/// What happens to a type happens to all that hold it, so only the innermost is worth a line.
fn innermost(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut told = BTreeSet::new();
    findings.sort_by(|left, right| right.place.cmp(&left.place));
    findings
        .retain(|finding| !finding.place.holds_any(&told) && told.insert(finding.place.clone()));
    findings
}
