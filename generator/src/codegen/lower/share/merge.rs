//! Makes the one definition of a shape whose places may differ in their docs and constraints.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::exclusions;
use super::sets::Set;
use crate::codegen::model::{Body, Docs, Fact, Field, Model, Struct, TypeDef};

pub(super) fn definition(model: &Model, set: &Set) -> TypeDef {
    let all = Vec::from_iter(set.places.iter().map(|&id| &model[id]));
    // The schema of the place with the most fields says the most about the type.
    let field_count = |place: &TypeDef| place.body.as_struct().map(|object| object.fields.len());
    let fullest = all.iter().min_by_key(|place| Reverse(field_count(place)));
    let mut merged = TypeDef {
        body: set.body.clone(),
        ..TypeDef::clone(fullest.unwrap_or(&all[0]))
    };
    merged.docs = docs(&Vec::from_iter(all.iter().map(|place| &place.docs)));
    // Descriptions that differ are about one kind or field, so they do not fit the shared type.
    let is_common = all
        .iter()
        .all(|place| place.docs.description == merged.docs.description);
    merged.docs.description.take_if(|_| !is_common);
    if let Body::Struct(object) = &mut merged.body {
        let all = all.iter().filter_map(|place| place.body.as_struct());
        merge_structs(object, &Vec::from_iter(all));
    }
    merged
}

fn merge_structs(merged: &mut Struct, all: &[&Struct]) {
    let mut by_wire: BTreeMap<&str, Vec<&Field>> = BTreeMap::new();
    for field in all.iter().flat_map(|object| &object.fields) {
        by_wire.entry(&field.wire).or_default().push(field);
    }
    for field in &mut merged.fields {
        let declared = &by_wire[&*field.wire];
        field.docs = Docs {
            is_partial: declared.len() < all.len(),
            ..docs(&Vec::from_iter(declared.iter().map(|own| &own.docs)))
        };
        let default = &declared[0].schema_default;
        if declared.iter().all(|own| own.schema_default == *default) {
            field.schema_default = default.clone();
        }
    }
    merged.unions = exclusions::common(all);
    // Reading must refuse nothing that one of the places allows.
    let is_everywhere = |fact: &Fact| all.iter().all(|object| object.facts.contains(fact));
    for fact in all.iter().flat_map(|object| &object.facts) {
        if !merged.facts.contains(fact)
            && (matches!(fact, Fact::Declared(_)) || is_everywhere(fact))
        {
            merged.facts.push(fact.clone());
        }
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
        is_partial: false,
    }
}
