//! Finds what a schema allows and a type of k8s-openapi does not keep.

use std::collections::{BTreeSet, HashSet};
use std::{fmt, ptr};

use serde_json::Number;

use super::table::{Build, Field, Shape};
use crate::codegen::model::Presence;
use crate::read::schema::keywords::Bound;
use crate::read::schema::{Additional, Form, Object, Schema, SchemaPath, Step};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Misfit {
    fault: Fault,
    /// From the schema that was checked.
    path: SchemaPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    NoSuchType,
    LosesField,
    LosesUndeclared,
    RefusesAbsence,
    RefusesNull,
    /// With what the type takes.
    RefusesAllBut(&'static str),
}

/// What a type does, as `loses "x"`.
impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match &self.path.0[..] {
            [] => "the value".to_owned(),
            _ => format!("`{}`", self.path),
        };
        match self.fault {
            Fault::NoSuchType => f.write_str("does not exist"),
            Fault::LosesField => write!(f, "loses {place}"),
            Fault::LosesUndeclared => write!(f, "loses the undeclared fields of {place}"),
            Fault::RefusesAbsence => write!(f, "refuses an object without {place}"),
            Fault::RefusesNull => write!(f, "refuses null for {place}"),
            Fault::RefusesAllBut(what) => write!(f, "refuses {place} unless it is {what}"),
        }
    }
}

/// `resolve` gives the schema that a reference stands for, and any other as it is.
pub(crate) fn misfits<'a>(
    schema: &'a Schema,
    shape: &Shape,
    build: Build,
    resolve: &dyn Fn(&'a Schema) -> &'a Schema,
) -> BTreeSet<Misfit> {
    let mut check = Check {
        build,
        resolve,
        path: SchemaPath::default(),
        visited: HashSet::new(),
        found: BTreeSet::new(),
    };
    check.value(schema, shape);
    check.found
}

struct Check<'a, 'r> {
    build: Build,
    resolve: &'r dyn Fn(&'a Schema) -> &'a Schema,
    path: SchemaPath,
    /// Both schemas and types can contain themselves.
    visited: HashSet<(*const Schema, &'static str)>,
    found: BTreeSet<Misfit>,
}

impl<'a> Check<'a, '_> {
    fn value(&mut self, schema: &'a Schema, shape: &Shape) {
        let schema = (self.resolve)(schema);
        match (&schema.form, shape) {
            (_, Shape::Named(path)) => match self.build.shape_of(path) {
                Some(_) if !self.visited.insert((ptr::from_ref(schema), path)) => {}
                Some(shape) => self.value(schema, shape),
                None => self.note(Fault::NoSuchType),
            },
            (_, Shape::Option(shape)) => self.value(schema, shape),
            (Form::Array(Some(items)), Shape::List(shape)) => {
                self.below(Step::Items, |this| this.element(items, shape));
            }
            (Form::Object(object), Shape::Struct(fields)) => self.fields(schema, object, fields),
            (Form::Object(object), Shape::Map(shape)) => self.entries(schema, object, shape),
            _ if reads(shape, schema) => {}
            _ => self.note(Fault::RefusesAllBut(noun(shape))),
        }
    }

    fn fields(&mut self, schema: &Schema, object: &'a Object, fields: &[Field]) {
        let build = self.build;
        let fields = fields.iter().filter(|field| build.has(field));
        if is_open(schema, object) {
            self.note(Fault::LosesUndeclared);
        }
        for property in &object.properties {
            let field = fields.clone().find(|field| field.wire == &*property.name);
            self.below(Step::Property(property.name.clone()), |this| match field {
                // k8s-openapi takes null for absence.
                Some(field) if field.presence == Presence::Required => {
                    this.element(&property.schema, &field.shape);
                }
                Some(field) => this.value(&property.schema, &field.shape),
                None => this.note(Fault::LosesField),
            });
        }
        for field in fields.filter(|field| field.presence == Presence::Required) {
            let property = schema.property(field.wire);
            if !property.is_some_and(|one| one.is_required || one.schema.default().is_some()) {
                let step = Step::Property(field.wire.into());
                self.below(step, |this| this.note(Fault::RefusesAbsence));
            }
        }
    }

    fn entries(&mut self, schema: &Schema, object: &'a Object, shape: &Shape) {
        for property in &object.properties {
            let step = Step::Property(property.name.clone());
            self.below(step, |this| this.element(&property.schema, shape));
        }
        self.below(Step::Values, |this| match &object.additional {
            Additional::Typed(values) => this.element(values, shape),
            _ if is_open(schema, object) && !this.is_any(shape) => {
                this.note(Fault::RefusesAllBut(noun(this.shape_behind(shape))));
            }
            _ => {}
        });
    }

    /// A value that has no `Option` around it.
    fn element(&mut self, schema: &'a Schema, shape: &Shape) {
        let is_nullable = schema.nullable || (self.resolve)(schema).nullable;
        if is_nullable && !self.is_any(shape) && !matches!(shape, Shape::Option(_)) {
            self.note(Fault::RefusesNull);
        }
        self.value(schema, shape);
    }

    fn is_any(&self, shape: &Shape) -> bool {
        *self.shape_behind(shape) == Shape::Any
    }

    fn shape_behind<'s>(&self, shape: &'s Shape) -> &'s Shape {
        match shape {
            Shape::Named(path) => self.build.shape_of(path).unwrap_or(shape),
            _ => shape,
        }
    }

    fn below(&mut self, step: Step, visit: impl FnOnce(&mut Self)) {
        self.path.0.push(step);
        visit(self);
        self.path.0.pop();
    }

    fn note(&mut self, fault: Fault) {
        let path = self.path.clone();
        self.found.insert(Misfit { fault, path });
    }
}

fn is_open(schema: &Schema, object: &Object) -> bool {
    schema.preserves_unknown || !matches!(object.additional, Additional::None)
}

/// Whether a shape without parts reads every value of a schema.
fn reads(shape: &Shape, schema: &Schema) -> bool {
    let keywords = &schema.keywords;
    let has_format = |name| keywords.format.as_deref() == Some(name);
    let is_narrow = |bound: &Option<Bound>| {
        let value = bound.as_ref().map(|bound| &bound.value);
        (value.and_then(Number::as_i64)).is_some_and(|value| i32::try_from(value).is_ok())
    };
    match (shape, &schema.form) {
        (Shape::I32, Form::Integer { is_32_bits }) => {
            *is_32_bits || (is_narrow(&keywords.minimum) && is_narrow(&keywords.maximum))
        }
        (Shape::Bytes, Form::String) => has_format("byte"),
        (Shape::Time, Form::String) => has_format("date-time"),
        (Shape::Any, _)
        | (Shape::Bool, Form::Boolean)
        | (Shape::I64 | Shape::F64, Form::Integer { .. })
        | (Shape::F64 | Shape::NumberOrString, Form::Number)
        | (Shape::String, Form::String | Form::StringEnum(_))
        | (
            Shape::IntOrString | Shape::NumberOrString,
            Form::IntOrString | Form::Integer { .. } | Form::String | Form::StringEnum(_),
        ) => true,
        _ => false,
    }
}

fn noun(shape: &Shape) -> &'static str {
    match shape {
        Shape::Bool => "a boolean",
        Shape::I32 => "a 32-bit integer",
        Shape::I64 => "an integer",
        Shape::F64 => "a number",
        Shape::String => "a string",
        Shape::Bytes => "base64",
        Shape::Time => "a date and time",
        Shape::IntOrString => "an integer or a string",
        Shape::NumberOrString => "a number or a string",
        Shape::List(_) => "a list of the type's items",
        Shape::Map(_) | Shape::Struct(_) => "an object",
        Shape::Option(inner) => noun(inner),
        Shape::Any | Shape::Named(_) => "of that type",
    }
}
