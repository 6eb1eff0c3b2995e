//! The reasons to keep a generated struct, although one of k8s-openapi's fits its schema.

use std::collections::HashSet;

use crate::codegen::built_in::Build;
use crate::codegen::model::{Body, BuiltIn, Field, Model, Presence, Type, TypeId};
use crate::read::schema::SchemaPath;

pub(super) struct Obstacles<'a> {
    model: &'a Model,
    builds: &'a [Build],
    /// The types that some struct holds with no `Option` or collection around them.
    always_held: HashSet<TypeId>,
    statuses: HashSet<TypeId>,
}

impl<'a> Obstacles<'a> {
    pub fn new(model: &'a Model, builds: &'a [Build]) -> Self {
        let (mut always_held, mut statuses) = (HashSet::new(), HashSet::new());
        for object in model.ids().filter_map(|id| model[id].body.as_struct()) {
            for field in &object.fields {
                if field.presence == Presence::Required && !matches!(field.ty, Type::OrNull(_)) {
                    always_held.extend(field.ty.held());
                }
                if object.is_resource && &*field.wire == "status" {
                    statuses.extend(field.ty.held());
                }
            }
        }
        Self {
            model,
            builds,
            always_held,
            statuses,
        }
    }

    /// The reason, as a clause for a message. `lacked` are the fields that the resource is to remember.
    pub fn of(&self, id: TypeId, ty: BuiltIn, lacked: &[SchemaPath]) -> Option<String> {
        let (model, name) = (self.model, ty.name());
        if self.always_held.contains(&id) && !self.builds.iter().all(|build| build.has_default(ty))
        {
            return Some(format!("it is required, and `{name}` has no `Default`"));
        }
        let is_of_conditions = |field: &Field| field.condition_shape().is_some();
        if self.statuses.contains(&id)
            && (model[id].body.as_struct()?.fields.iter()).any(is_of_conditions)
        {
            return Some(format!("as `{name}`, it could not have `Conditions`"));
        }
        model.reachable([id]).into_iter().find_map(|below| {
            let body = &model[below].body;
            let is_user_supplied = |ty: &Type| matches!(ty.innermost(), Type::Replaced(_));
            if matches!(body, Body::Replaced(_)) || body.field_types().any(is_user_supplied) {
                return Some(format!(
                    "`replace` names a part of it, which `{name}` would undo"
                ));
            }
            if (body.as_struct()?.unions.iter()).any(|union| union.is_declared) {
                return Some(format!(
                    "`unions` names it or a part of it, and `{name}` has no `choice()`"
                ));
            }
            let is_remembered = |field: &SchemaPath| model[below].path.0.starts_with(&field.0);
            (body.as_struct()?.rest.as_ref())
                .filter(|_| !lacked.iter().any(is_remembered))
                .map(|_| format!("`{name}` has no place for unknown fields"))
        })
    }
}
