//! The one Rust type that can stand for two types, which may differ in what they have gained.

use crate::codegen::model::{Body, Docs, Enum, Field, Presence, Struct};

/// Clears what does not decide whether two types can be one.
pub(super) fn without_docs(body: &Body) -> Body {
    let mut body = body.clone();
    if let Body::Struct(object) = &mut body {
        object.facts.clear();
        object.unions.clear();
        for field in &mut object.fields {
            field.docs = Docs::default();
            field.schema_default = None;
        }
    }
    body
}

/// None if the two disagree on anything that both have.
pub(super) fn of(left: &Body, right: &Body) -> Option<Body> {
    match (left, right) {
        _ if left == right => Some(left.clone()),
        (Body::Struct(left), Body::Struct(right)) => of_structs(left, right).map(Body::Struct),
        (Body::Enum(left), Body::Enum(right)) => of_enums(left, right).map(Body::Enum),
        _ => None,
    }
}

/// The fields of `whole` that `part` lacks.
pub(super) fn added_fields<'a>(part: &'a Body, whole: &'a Body) -> impl Iterator<Item = &'a Field> {
    let both = part.as_struct().zip(whole.as_struct());
    let differing = both.filter(|(part, whole)| part.fields.len() < whole.fields.len());
    differing.into_iter().flat_map(|(part, whole)| {
        (whole.fields.iter()).filter(|field| part.position(&field.wire).is_none())
    })
}

/// An object that keeps undeclared fields may already hold any value under a new field's name.
fn of_structs(left: &Struct, right: &Struct) -> Option<Struct> {
    if left.rest.is_some() || right.rest.is_some() {
        return None;
    }
    let mut joined = left.clone();
    for field in &right.fields {
        let is_namesake = |own: &&Field| own.wire == field.wire || own.name == field.name;
        match left.fields.iter().find(is_namesake) {
            Some(own) if own == field => {}
            Some(_) => return None,
            None => {
                let position = joined.fields.partition_point(|own| own.wire < field.wire);
                joined.fields.insert(position, field.clone());
            }
        }
    }
    let is_in_both = |field: &Field| {
        [left, right]
            .iter()
            .all(|side| side.position(&field.wire).is_some())
    };
    let may_be_absent =
        |field: &Field| matches!(field.presence, Presence::Optional | Presence::Nullable);
    let is_readable = (joined.fields.iter()).all(|field| may_be_absent(field) || is_in_both(field));
    is_readable.then_some(joined)
}

fn of_enums(left: &Enum, right: &Enum) -> Option<Enum> {
    let mut joined = left.clone();
    for variant in &right.variants {
        let mut all = joined.variants.iter_mut();
        match all.find(|own| own.wire == variant.wire || own.name == variant.name) {
            Some(own) if (&own.wire, &own.name) != (&variant.wire, &variant.name) => return None,
            Some(own) => own.is_deprecated &= variant.is_deprecated,
            None => joined.variants.push(variant.clone()),
        }
    }
    (left.default == right.default).then_some(joined)
}
