//! Adds the twins for server-side apply, in which every field is optional.

use std::collections::HashSet;

use crate::codegen::model::{
    Body, Docs, Field, Members, Model, Module, Presence, Role, Struct, Type, TypeDef, TypeId,
};
use crate::options::Helper;

pub(super) fn add_twins(model: &mut Model) {
    let differing = differing(model);
    let offset = model.modules.len();
    let twin_of = |id: TypeId| TypeId {
        module: id.module + offset,
        ..id
    };
    let twin = |id: TypeId| {
        let original = &model[id];
        let mut body = match &original.body {
            Body::Omitted | Body::MapAlias => Body::Omitted,
            Body::BuiltIn(ty) => Body::BuiltIn(*ty),
            Body::Alias(target) if differing.contains(&id) => Body::Alias(twin_of(*target)),
            Body::Struct(object) if differing.contains(&id) => Body::Struct(all_optional(object)),
            _ => Body::Alias(id),
        };
        // A type of another module needs no detour through its alias, which may be left out.
        body.redirect(|child| {
            let is_reused = child.module != id.module && !differing.contains(&child);
            if is_reused { child } else { twin_of(child) }
        });
        TypeDef {
            name: original.name.clone(),
            path: original.path.clone(),
            docs: Docs::default(),
            body,
            derives: original.derives.clone(),
            root_schema: None,
            members: Members::default(),
        }
    };
    let twins = model.modules.iter().enumerate().map(|(of, module)| Module {
        group: module.group.clone(),
        version: module.version.clone(),
        subject: module.subject.clone(),
        role: Role::Apply { of },
        path: module.path_of(Helper::Apply),
        gate: model.gate_of(Helper::Apply),
        floor: None,
        types: (0..module.types.len())
            .map(|index| twin(TypeId { module: of, index }))
            .collect(),
    });
    let twins: Vec<Module> = twins.collect();
    model.modules.extend(twins);
}

/// The resources, and the types with something required in or below them.
fn differing(model: &Model) -> HashSet<TypeId> {
    let is_required = |field: &Field| field.presence == Presence::Required;
    model.with_holders(|body| {
        (body.as_struct()).is_some_and(|it| it.is_resource || it.fields.iter().any(is_required))
    })
}

fn all_optional(object: &Struct) -> Struct {
    let mut twin = object.clone();
    for field in &mut twin.fields {
        field.docs = Docs::default();
        field.takes_null_for_empty = false;
        if field.presence == Presence::Required {
            field.presence = match field.ty {
                Type::OrNull(_) => Presence::Nullable,
                _ => Presence::Optional,
            };
            field.ty = field.ty.non_null().clone();
        }
    }
    twin
}
