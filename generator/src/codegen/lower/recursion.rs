//! Gives recursive structs a finite size and a finite default.

use std::collections::HashMap;

use crate::codegen::model::{Body, Field, Graph, Model, Presence, Type, TypeId};

pub(super) fn break_cycles(model: &mut Model) {
    // Every choice is made before any change, so that none depends on the order of types.
    let (inline, always) = (cycles(model, held_inline), cycles(model, always_held));
    let mut changes = Vec::new();
    for id in model.ids() {
        for (position, field) in fields(model, id).iter().enumerate() {
            if let Some(target) = held_inline(field).filter(|to| inline[to] == inline[&id]) {
                let is_endless = always_held(field).is_some() && always[&target] == always[&id];
                changes.push((id, position, target, is_endless));
            }
        }
    }
    for (id, position, target, is_endless) in changes {
        if let Body::Struct(object) = &mut model[id].body {
            let field = &mut object.fields[position];
            let boxed = Type::Boxed(Box::new(Type::Named(target)));
            field.ty = match field.ty {
                Type::OrNull(_) => Type::OrNull(Box::new(boxed)),
                _ => boxed,
            };
            if is_endless {
                field.presence = Presence::Optional;
            }
        }
    }
}

fn held_inline(field: &Field) -> Option<TypeId> {
    match field.ty.non_null() {
        Type::Named(id) => Some(*id),
        _ => None,
    }
}

fn always_held(field: &Field) -> Option<TypeId> {
    match (field.presence, &field.ty) {
        (Presence::Required, Type::Named(id)) => Some(*id),
        _ => None,
    }
}

fn fields(model: &Model, id: TypeId) -> &[Field] {
    let object = model[id].body.as_struct();
    object.map_or(&[], |object| &object.fields)
}

/// A label for each type, which those on one cycle of such fields share.
fn cycles(model: &Model, edge: fn(&Field) -> Option<TypeId>) -> HashMap<TypeId, TypeId> {
    Graph::new(model, |id| fields(model, id).iter().filter_map(edge)).components()
}
