//! Boxes every optional struct below a resource's own fields, so that an unset one takes eight bytes.

use crate::codegen::model::{Body, Model, Presence, Type};

/// A box doubles the steps that rustc takes to prove `Send` for a level, and rustc's default `recursion_limit` is 128.
const MAX_BOXED_DEPTH: usize = 16;

/// The rule looks at no size, so that a new field upstream changes no other field's type.
pub(super) fn box_optional_structs(model: &mut Model) {
    for id in model.ids() {
        let is_too_deep = model[id].path.properties().count() > MAX_BOXED_DEPTH;
        let Some(object) = model[id]
            .body
            .as_struct()
            .filter(|object| !object.is_resource && !is_too_deep)
        else {
            continue;
        };
        let are_boxed = Vec::from_iter(object.fields.iter().map(|field| {
            matches!(field.presence, Presence::Optional | Presence::Nullable)
                && is_struct(model, &field.ty)
        }));
        if let Body::Struct(object) = &mut model[id].body {
            for (field, _) in (object.fields.iter_mut().zip(are_boxed)).filter(|(_, is)| *is) {
                field.ty = Type::Boxed(Box::new(field.ty.clone()));
            }
        }
    }
}

fn is_struct(model: &Model, ty: &Type) -> bool {
    match ty {
        Type::Named(_) => model.struct_in(ty).is_some(),
        Type::BuiltIn(ty) => model.tables.structs(*ty).next().is_some(),
        _ => *ty == Type::ObjectMeta,
    }
}
