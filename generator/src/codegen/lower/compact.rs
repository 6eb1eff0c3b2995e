//! Boxes every optional struct below a resource's own fields, so that an unset one takes eight bytes.

use crate::codegen::model::{Body, Model, Presence, Type};

/// The rule looks at no size, so that a new field upstream changes no other field's type.
pub(super) fn box_optional_structs(model: &mut Model) {
    for id in model.ids() {
        let Some(object) = model[id].body.as_struct().filter(|it| !it.is_resource) else {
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
