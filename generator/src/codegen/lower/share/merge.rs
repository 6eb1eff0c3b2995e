//! Makes the one definition of a shape whose places may differ in their docs and constraints.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codegen::model::{Body, Docs, Enum, Fact, Model, Struct, TypeDef, TypeId};

pub(super) fn definition(model: &Model, places: &[TypeId]) -> TypeDef {
    let all = Vec::from_iter(places.iter().map(|&id| &model[id]));
    let mut merged = all[0].clone();
    merged.docs = docs(&Vec::from_iter(all.iter().map(|place| &place.docs)));
    // Descriptions that differ are about one kind or field, so they do not fit the shared type.
    let is_common = all
        .iter()
        .all(|place| place.docs.description == merged.docs.description);
    merged.docs.description.take_if(|_| !is_common);
    match &mut merged.body {
        Body::Struct(object) => {
            let all = all.iter().filter_map(|place| place.body.as_struct());
            merge_structs(object, &Vec::from_iter(all));
        }
        Body::Enum(choice) => {
            for place in &all {
                if let Body::Enum(other) = &place.body {
                    merge_enums(choice, other);
                }
            }
        }
        _ => {}
    }
    merged
}

fn merge_structs(merged: &mut Struct, all: &[&Struct]) {
    for (position, field) in merged.fields.iter_mut().enumerate() {
        let others = all.iter().map(|object| &object.fields[position].docs);
        field.docs = docs(&Vec::from_iter(others));
    }
    // Reading must refuse nothing that one of the places allows.
    let is_everywhere = |fact: &Fact| all.iter().all(|object| object.facts.contains(fact));
    merged.facts.retain(is_everywhere);
    for fact in all.iter().flat_map(|object| &object.facts) {
        if matches!(fact, Fact::Declared(_)) && !merged.facts.contains(fact) {
            merged.facts.push(fact.clone());
        }
    }
}

fn merge_enums(merged: &mut Enum, other: &Enum) {
    for variant in merged
        .variants
        .iter_mut()
        .filter(|variant| variant.is_deprecated)
    {
        let mut namesakes = other.variants.iter().filter(|own| own.wire == variant.wire);
        variant.is_deprecated = namesakes.all(|own| own.is_deprecated);
    }
}

/// The commonest description, and what holds at every place.
fn docs(all: &[&Docs]) -> Docs {
    let mut counts: BTreeMap<&Arc<str>, usize> = BTreeMap::new();
    for description in all.iter().flat_map(|docs| &docs.description) {
        *counts.entry(description).or_default() += 1;
    }
    let commonest = counts.into_iter().min_by_key(|&(_, count)| Reverse(count));
    let mut constraints = all[0].constraints.clone();
    constraints.retain(|own| all.iter().all(|docs| docs.constraints.contains(own)));
    Docs {
        description: commonest.map(|(description, _)| description.clone()),
        constraints,
        is_required: all.iter().all(|docs| docs.is_required),
    }
}
