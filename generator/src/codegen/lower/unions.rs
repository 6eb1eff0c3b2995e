//! Gives each struct the unions that its schema proves.

use rayon::prelude::*;

use super::schemas::Schemas;
use crate::codegen::model::{Body, Model, Presence, Struct, Union};
use crate::codegen::unions::{self, Object};

pub(super) fn add(model: &mut Model, schemas: &Schemas<'_>) {
    let modules = model.modules.par_iter_mut().enumerate();
    modules.for_each(|(position, module)| {
        for definition in &mut module.types {
            let (Body::Struct(object), Some(schema)) =
                (&mut definition.body, schemas.at(position, &definition.path))
            else {
                continue;
            };
            let found = unions::find(&Object {
                schema: schemas.resolve(schema),
                is_resource: object.is_resource,
                is_open: object.rest.as_ref().is_some_and(|rest| rest.is_declared),
                resolve: &|schema| schemas.resolve(schema),
            });
            let fitted = found.into_iter().filter_map(|union| fitted(union, object));
            object.unions = fitted.collect();
        }
    });
}

/// The union as far as the struct's fields can follow it.
pub(super) fn fitted(mut union: Union, object: &Struct) -> Option<Union> {
    let field = |wire: &str| {
        object
            .position(wire)
            .map(|position| &object.fields[position])
    };
    // The server fills in a member's default, so a program need not set any.
    let has_default = |wire| field(wire).is_some_and(|field| field.schema_default.is_some());
    let is_given = union.wires().any(has_default);
    // `require-spec` makes a field plain, and a field that an earlier release had as an `Option` cannot hold a null.
    let count = union.members.len();
    union.members.retain(|member| {
        field(&member.wire).is_some_and(|field| match field.presence {
            Presence::Optional => !member.is_unset_by_null,
            _ => field.may_be_unset(),
        })
    });
    union.is_needed &= !is_given && union.members.len() == count;
    union.has_enough_members().then_some(union)
}
