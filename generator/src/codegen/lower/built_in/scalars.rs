//! Gives quantities, int-or-strings, times and durations their own types.

use rayon::prelude::*;

use crate::codegen::built_in::scalar;
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::model::{Body, Model, Type};
use crate::read::schema::Schema;

pub(super) fn retype(model: &mut Model, schemas: &Schemas<'_>) {
    let modules = model.modules.par_iter_mut().enumerate();
    modules.for_each(|(position, module)| {
        for definition in &mut module.types {
            let (Body::Struct(object), Some(schema)) =
                (&mut definition.body, schemas.at(position, &definition.path))
            else {
                continue;
            };
            let schema = schemas.resolve(schema);
            for field in &mut object.fields {
                if let Some(property) = schema.property(&field.wire) {
                    improve(&mut field.ty, &property.schema, schemas);
                }
            }
            if let Some((rest, values)) = object.rest.as_mut().zip(schema.element()) {
                improve(&mut rest.values, values, schemas);
            }
        }
    });
}

fn improve<'a>(ty: &mut Type, schema: &'a Schema, schemas: &Schemas<'a>) {
    match ty {
        Type::OrNull(inner) => improve(inner, schema, schemas),
        Type::List(inner) | Type::Map(inner) => {
            if let Some(element) = schemas.resolve(schema).element() {
                improve(inner, element, schemas);
            }
        }
        Type::String | Type::IntOrString | Type::Json => {
            if let Some(better) = scalar(schema, &|schema| schemas.resolve(schema)) {
                *ty = better;
            }
        }
        _ => {}
    }
}
