//! Gives quantities, int-or-strings, times and durations their own types.

use rayon::prelude::*;

use crate::codegen::built_in::scalar;
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::model::{Body, Kept, Model, PlainType, Type};
use crate::read::schema::{Form, PathSegment, Schema, SchemaPath};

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
            let mut walk = Walk {
                schemas,
                kept: &module.kept,
                path: definition.path.clone(),
            };
            for field in &mut object.fields {
                if let Some(property) = schema.property(&field.wire) {
                    let step = PathSegment::Property(field.wire.clone());
                    walk.below(step, &mut field.ty, &property.schema);
                }
            }
            if let Some((rest, values)) = object.rest.as_mut().zip(schema.element()) {
                walk.below(PathSegment::Values, &mut rest.values, values);
            }
        }
    });
}

struct Walk<'a, 's> {
    schemas: &'s Schemas<'a>,
    kept: &'s Kept,
    path: SchemaPath,
}

impl<'a> Walk<'a, '_> {
    fn below(&mut self, step: PathSegment, ty: &mut Type, schema: &'a Schema) {
        self.path.0.push(step);
        self.improve(ty, schema);
        self.path.0.pop();
    }

    fn improve(&mut self, ty: &mut Type, schema: &'a Schema) {
        let element = self.schemas.resolve(schema).element();
        match (&mut *ty, element) {
            (Type::OrNull(inner), _) => self.improve(inner, schema),
            (Type::List(inner), Some(items)) => self.below(PathSegment::Items, inner, items),
            (Type::Map(inner), Some(values)) => self.below(PathSegment::Values, inner, values),
            (Type::String | Type::IntOrString | Type::Json, _) => {
                let better = || scalar(schema, &|schema| self.schemas.resolve(schema));
                if let Some(chosen) = self.kept_type(schema).or_else(better) {
                    *ty = chosen;
                }
            }
            _ => {}
        }
    }

    /// The runtime's times and durations hold any text, so they stay when a format or a pattern goes.
    fn kept_type(&self, schema: &'a Schema) -> Option<Type> {
        let kept = self.kept.at(&self.path).plain_type()?;
        match (kept, &self.schemas.resolve(schema).form) {
            (_, Form::String | Form::StringEnum(_)) => kept.of_text(),
            (PlainType::IntOrString, Form::IntOrString) => Some(Type::IntOrString),
            _ => None,
        }
    }
}
