//! Finds names that stop or start being the same type.
//!
//! When two names split, code that assigns one to the other breaks. When they merge, code that implements a
//! trait for both breaks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Apis, TypePair};
use crate::codegen::model::TypeId;
use crate::lifecycle::diff::change::{Change, Location, quoted};

/// Finds the types of the shared layout that split or merge.
pub(super) fn shared_types(
    apis: &Apis,
    pairs: &[TypePair],
    edited: &BTreeSet<Location>,
) -> Vec<Change> {
    let resolved = |pair: &TypePair| {
        (
            apis.old.model.resolve(pair.old),
            apis.new.model.resolve(pair.new),
        )
    };
    let describe = |outliers: Vec<[&TypePair; 2]>, words: &str, topic| {
        let changes = outliers.into_iter().map(|[outlier, other]| {
            let text = format!(
                "{words} the same type as {}",
                quoted(&apis.new.model[other.new].name)
            );
            outlier.location.change(text).with_topic(topic).major()
        });
        innermost(changes.collect())
    };
    let splits = outliers(pairs, edited, resolved);
    let merges = outliers(pairs, edited, |pair| {
        let (old, new) = resolved(pair);
        (new, old)
    });
    [
        describe(splits, "no longer", "shared type split"),
        describe(merges, "now", "shared types merged"),
    ]
    .concat()
}

/// Finds the names of a group's module `shared` that no longer stand for any of their places.
pub(super) fn shared_names(apis: &Apis, pairs: &[TypePair]) -> Vec<Change> {
    let mut by_type: BTreeMap<TypeId, Vec<&TypePair>> = BTreeMap::new();
    for pair in pairs {
        let old = apis.old.model.resolve(pair.old);
        if old != pair.old {
            by_type.entry(old).or_default().push(pair);
        }
    }
    let change = |(old, places): (TypeId, Vec<&TypePair>)| {
        let name = &apis.old.model[old].name;
        let keeps_name = |pair: &&TypePair| {
            let new = apis.new.model.resolve(pair.new);
            new != pair.new && apis.new.model[new].name == *name
        };
        let text = format!("shared type {} removed", quoted(name));
        (!places.iter().any(keeps_name)).then(|| places[0].location.change(text).major())
    };
    by_type.into_iter().filter_map(change).collect()
}

/// Finds names that are one type on one side and several types on the other. Each name that left the main
/// type is returned with a name that stayed.
fn outliers<'a>(
    pairs: &'a [TypePair],
    edited: &BTreeSet<Location>,
    group_and_subgroup: impl Fn(&TypePair) -> (TypeId, TypeId),
) -> Vec<[&'a TypePair; 2]> {
    let mut groups: BTreeMap<TypeId, BTreeMap<TypeId, Vec<&TypePair>>> = BTreeMap::new();
    for pair in pairs {
        let (group, subgroup) = group_and_subgroup(pair);
        groups
            .entry(group)
            .or_default()
            .entry(subgroup)
            .or_default()
            .push(pair);
    }
    let mut outliers = Vec::new();
    for subgroups in groups.into_values().filter(|subgroups| subgroups.len() > 1) {
        let mut subgroups: Vec<_> = subgroups.into_values().collect();
        subgroups.sort_by_cached_key(|members| {
            let is_edited = members
                .iter()
                .all(|pair| pair.location.contains_any(edited));
            (is_edited, Reverse(members.len()))
        });
        outliers.extend(
            subgroups[1..]
                .iter()
                .flatten()
                .map(|&outlier| [outlier, subgroups[0][0]]),
        );
    }
    outliers
}

/// A type splits or merges together with every type that contains it, so only the innermost is reported.
fn innermost(mut changes: Vec<Change>) -> Vec<Change> {
    let mut reported = BTreeSet::new();
    changes.sort_by(|left, right| right.location.cmp(&left.location));
    changes.retain(|change| {
        !change.location.contains_any(&reported) && reported.insert(change.location.clone())
    });
    changes
}
