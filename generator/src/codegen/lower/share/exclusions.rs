//! The unions of a shared struct, which must be right at each of its places.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::codegen::model::{Body, Struct, Union};

/// Each place's unions, as far as they hold at the others.
pub(super) fn common(all: &[&Struct]) -> Vec<Union> {
    let mut candidates: Vec<&Union> = Vec::new();
    for union in all.iter().flat_map(|object| &object.unions) {
        if !candidates.contains(&union) {
            candidates.push(union);
        }
    }
    let narrow = |union: &Union| {
        all.iter()
            .fold(union.clone(), |union, object| narrowed(union, object))
    };
    let mut unions = Vec::from_iter(candidates.into_iter().map(narrow));
    unions.sort_by_key(|union| Reverse((union.is_declared, union.members.len())));
    let mut kept: Vec<Union> = Vec::new();
    for union in unions.into_iter().filter(Union::has_enough_members) {
        let contains_it = |other: &Union| union.wires().all(|wire| other.member(wire).is_some());
        if !kept.iter().any(contains_it) {
            kept.push(union);
        }
    }
    kept
}

/// A member that the place lacks stays, since the server never stores it there.
fn narrowed(mut union: Union, object: &Struct) -> Union {
    if object.unions.contains(&union) {
        return union;
    }
    let overlap = |other: &&Union| {
        other
            .wires()
            .filter(|wire| union.member(wire).is_some())
            .count()
    };
    let other = object.unions.iter().max_by_key(overlap);
    let has_its_tag = other.is_some_and(|other| other.tag == union.tag);
    let count = union.members.len();
    union.members.retain_mut(|member| {
        let Some(theirs) = other.and_then(|other| other.member(&member.wire)) else {
            return object.position(&member.wire).is_none();
        };
        (member.tag_value).take_if(|own| !has_its_tag || theirs.tag_value.as_ref() != Some(own));
        theirs.is_unset_by_null == member.is_unset_by_null
    });
    let covers = |other: &Union| other.wires().all(|wire| union.member(wire).is_some());
    union.is_needed &=
        union.members.len() == count && other.is_some_and(|other| other.is_needed && covers(other));
    union.fills_object &= other.is_some_and(|other| other.fills_object);
    if union
        .members
        .iter()
        .all(|member| member.tag_value.is_none())
    {
        union.tag = None;
    }
    union
}

/// Whether the config gives two types the same unions, among the fields that both have.
pub(super) fn are_declared_alike(left: &Body, right: &Body) -> bool {
    let Some((left, right)) = left.as_struct().zip(right.as_struct()) else {
        return true;
    };
    let [left, right] = [(left, right), (right, left)].map(|(own, other)| {
        let declared = own.unions.iter().filter(|union| union.is_declared);
        BTreeSet::from_iter(declared.map(|union| {
            let members = union.wires().filter(|wire| other.position(wire).is_some());
            (Vec::from_iter(members), &union.tag, union.is_needed)
        }))
    });
    left == right
}
