//! Gives recursive structs a finite size and a finite default.

use std::collections::BTreeSet;

use crate::codegen::model::{Body, Field, Model, Presence, Type, TypeId};

pub(super) fn break_cycles(model: &mut Model, ids: impl Iterator<Item = TypeId>) {
    // Every choice is made before any change, so that none depends on the order of types.
    let mut changes = Vec::new();
    for id in ids {
        let fields = model[id]
            .body
            .as_struct()
            .map_or(&[][..], |object| &object.fields);
        for (position, field) in fields.iter().enumerate() {
            if let Some(target) =
                held_inline(field).filter(|&to| leads_to(model, to, id, held_inline))
            {
                let is_endless =
                    always_held(field).is_some() && leads_to(model, target, id, always_held);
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

fn leads_to(model: &Model, from: TypeId, to: TypeId, edge: fn(&Field) -> Option<TypeId>) -> bool {
    let mut seen = BTreeSet::new();
    let mut pending = vec![from];
    while let Some(id) = pending.pop() {
        if id == to {
            return true;
        }
        if let Some(object) = model[id].body.as_struct().filter(|_| seen.insert(id)) {
            pending.extend(object.fields.iter().filter_map(edge));
        }
    }
    false
}
