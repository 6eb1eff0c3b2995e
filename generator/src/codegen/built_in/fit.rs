//! Finds what a schema allows and a type of k8s-openapi does not keep.

use std::collections::{BTreeSet, HashSet};
use std::{fmt, ptr};

use super::scalars::{distinguishes_numbers_from_strings, is_narrow, is_quantity, is_wide};
use super::{Build, Field, WireType};
use crate::codegen::model::{BuiltIn, Presence};
use crate::read::json::{Data, Json};
use crate::read::schema::keywords::Bound;
use crate::read::schema::{Additional, Form, Object, PathSegment, Property, Schema, SchemaPath};

/// Gives the schema that a reference stands for, and any other as it is.
pub(crate) type Resolve<'a, 'r> = &'r (dyn Fn(&'a Schema) -> &'a Schema + Sync);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Misfit {
    fault: Fault,
    /// The path from the schema that was checked.
    path: SchemaPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    NoSuchType,
    LosesField {
        is_required: bool,
    },
    LosesUndeclared,
    RefusesAbsence,
    RefusesNull,
    /// Holds a description of the values that the type does read.
    RefusesAllBut(&'static str),
    Adds,
    DropsNull,
    FixesKind,
    WritesAsString,
}

impl Misfit {
    /// Whether the type reads such a value, and the resource then remembers what the type cannot say.
    pub fn is_remembered(&self) -> bool {
        matches!(
            self.fault,
            Fault::LosesField { .. } | Fault::Adds | Fault::DropsNull
        )
    }

    /// The path of the field that the type lacks, if that is the fault.
    pub fn lost_field(&self) -> Option<&SchemaPath> {
        matches!(self.fault, Fault::LosesField { .. }).then_some(&self.path)
    }

    pub fn loses_required_field(&self) -> bool {
        self.fault == Fault::LosesField { is_required: true }
    }

    /// Whether reading fails. With the other faults, the type reads a value but may write a different one.
    pub fn is_in_reading(&self) -> bool {
        use Fault::{Adds, DropsNull, FixesKind, WritesAsString};
        !matches!(self.fault, Adds | DropsNull | FixesKind | WritesAsString)
    }
}

/// A phrase about the type, such as `loses "x"`.
impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match &self.path.0[..] {
            [] => "the value".to_owned(),
            _ => format!("`{}`", self.path),
        };
        match self.fault {
            Fault::NoSuchType => f.write_str("does not exist"),
            Fault::LosesField { .. } => write!(f, "loses {place}"),
            Fault::LosesUndeclared => write!(f, "loses the undeclared fields of {place}"),
            Fault::RefusesAbsence => write!(f, "refuses an object without {place}"),
            Fault::RefusesNull => write!(f, "refuses null for {place}"),
            Fault::RefusesAllBut(what) => write!(f, "refuses {place} unless it is {what}"),
            Fault::Adds => write!(f, "always writes {place}, which the schema lets be absent"),
            Fault::DropsNull => write!(f, "does not keep null for {place}"),
            Fault::FixesKind => write!(f, "fixes the `apiVersion` and `kind` of {place}"),
            Fault::WritesAsString => write!(f, "may write a number in {place} as a string"),
        }
    }
}

pub(crate) fn misfits<'a>(
    schema: &'a Schema,
    wire_type: &WireType,
    build: Build,
    resolve: Resolve<'a, '_>,
) -> BTreeSet<Misfit> {
    let mut check = Check {
        build,
        resolve,
        path: SchemaPath::default(),
        visited: HashSet::new(),
        found: BTreeSet::new(),
    };
    check.value(schema, wire_type);
    check.found
}

struct Check<'a, 'r> {
    build: Build,
    resolve: Resolve<'a, 'r>,
    path: SchemaPath,
    /// Ends the walk, since both schemas and types can be recursive.
    visited: HashSet<(*const Schema, BuiltIn)>,
    found: BTreeSet<Misfit>,
}

impl<'a> Check<'a, '_> {
    fn value(&mut self, schema: &'a Schema, wire_type: &WireType) {
        if *wire_type == WireType::Named(BuiltIn::QUANTITY) && is_quantity(schema, self.resolve) {
            return;
        }
        let schema = (self.resolve)(schema);
        match (&schema.form, wire_type) {
            (_, &WireType::Named(ty)) => match self.build.wire_type_of(ty) {
                Some(_) if !self.visited.insert((ptr::from_ref(schema), ty)) => {}
                Some(wire_type) if alters_numbers(ty, schema) && reads(wire_type, schema) => {
                    self.note(Fault::WritesAsString);
                }
                Some(wire_type) => self.value(schema, wire_type),
                None => self.note(Fault::NoSuchType),
            },
            (_, WireType::Option(wire_type)) => self.value(schema, wire_type),
            (Form::Array(Some(items)), WireType::List(wire_type)) => {
                self.below(PathSegment::Items, |this| this.element(items, wire_type));
            }
            (Form::Object(object), WireType::Struct(fields)) => self.fields(schema, object, fields),
            (Form::Object(object), WireType::Resource(fields)) => {
                self.note(Fault::FixesKind);
                self.fields(schema, object, fields);
            }
            (Form::Object(object), WireType::Map(wire_type)) => {
                self.entries(schema, object, wire_type)
            }
            _ if reads(wire_type, schema) => {}
            _ => self.note(Fault::RefusesAllBut(noun(wire_type))),
        }
    }

    fn fields(&mut self, schema: &Schema, object: &'a Object, fields: &[Field]) {
        let fields = self.build.among(fields);
        let find = |wire: &str| fields.clone().find(|field| field.wire == wire);
        let has_header = || ["kind", "metadata"].iter().all(|wire| find(wire).is_some());
        if is_open(schema, object) || (object.is_embedded_resource && !has_header()) {
            self.note(Fault::LosesUndeclared);
        }
        for property in &object.properties {
            let step = PathSegment::Property(property.name.clone());
            self.below(step, |this| match find(&property.name) {
                Some(field) => this.property(property, field),
                None => this.note(Fault::LosesField {
                    is_required: property.is_required && property.schema.default().is_none(),
                }),
            });
        }
        for field in fields.clone() {
            if let Some(fault) = if_absent(field, schema.property(field.wire)) {
                self.below(PathSegment::Property(field.wire.into()), |this| {
                    this.note(fault)
                });
            }
        }
    }

    /// k8s-openapi takes null for absence.
    fn property(&mut self, property: &'a Property, field: &Field) {
        let schema = &property.schema;
        if field.presence == Presence::Required {
            return self.element(schema, &field.wire_type);
        }
        let is_like_absence = field.presence == Presence::Optional
            && !property.is_required
            && schema.default().is_none();
        if self.is_nullable(schema) && !is_like_absence {
            self.note(Fault::DropsNull);
        }
        self.value(schema, &field.wire_type);
    }

    fn entries(&mut self, schema: &Schema, object: &'a Object, wire_type: &WireType) {
        for property in &object.properties {
            let step = PathSegment::Property(property.name.clone());
            self.below(step, |this| this.element(&property.schema, wire_type));
        }
        self.below(PathSegment::Values, |this| match &object.additional {
            Additional::Typed(values) => this.element(values, wire_type),
            _ if is_open(schema, object) && !this.is_any(wire_type) => {
                this.note(Fault::RefusesAllBut(noun(this.shape_behind(wire_type))));
            }
            _ => {}
        });
    }

    /// A value that has no `Option` around it.
    fn element(&mut self, schema: &'a Schema, wire_type: &WireType) {
        if self.is_nullable(schema)
            && !self.is_any(wire_type)
            && !matches!(wire_type, WireType::Option(_))
        {
            self.note(Fault::RefusesNull);
        }
        self.value(schema, wire_type);
    }

    fn is_nullable(&self, schema: &'a Schema) -> bool {
        schema.nullable || (self.resolve)(schema).nullable
    }

    fn is_any(&self, wire_type: &WireType) -> bool {
        *self.shape_behind(wire_type) == WireType::Any
    }

    fn shape_behind<'s>(&self, wire_type: &'s WireType) -> &'s WireType {
        match wire_type {
            WireType::Named(ty) => self.build.wire_type_of(*ty).unwrap_or(wire_type),
            _ => wire_type,
        }
    }

    fn below(&mut self, step: PathSegment, visit: impl FnOnce(&mut Self)) {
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

/// What goes wrong with a field where an object leaves it out, if it may.
fn if_absent(field: &Field, property: Option<&Property>) -> Option<Fault> {
    let default = property.and_then(|property| property.schema.default());
    let is_required = property.is_some_and(|property| property.is_required);
    match field.presence {
        Presence::Required if !is_required && default.is_none() => Some(Fault::RefusesAbsence),
        // The type writes its own default, and so keeps the server from filling in another.
        Presence::Implied if !default.map_or(is_required, is_zero) => Some(Fault::Adds),
        _ => None,
    }
}

/// Whether the value is what `Default` gives in Rust.
pub(crate) fn is_zero(value: &Json) -> bool {
    match &value.data {
        Data::Bool(flag) => !flag,
        Data::Number(number) => number.as_f64() == Some(0.0),
        Data::Text(text) => text.is_empty(),
        _ => value.items().is_empty() && value.entries().is_empty(),
    }
}

/// A quantity holds any number as its digits, and an int-or-string one beyond 32 bits.
fn alters_numbers(ty: BuiltIn, schema: &Schema) -> bool {
    match (ty, &schema.form) {
        (BuiltIn::QUANTITY, Form::Integer { .. } | Form::Number) => true,
        (BuiltIn::QUANTITY, Form::IntOrString) => {
            schema.keywords.pattern.is_some() || distinguishes_numbers_from_strings(schema)
        }
        (BuiltIn::INT_OR_STRING, Form::Integer { .. }) => !reads(&WireType::I32, schema),
        (BuiltIn::INT_OR_STRING, Form::IntOrString) => is_wide(schema),
        _ => false,
    }
}

/// Whether a scalar type reads every value of a schema.
fn reads(wire_type: &WireType, schema: &Schema) -> bool {
    let keywords = &schema.keywords;
    let has_format = |name| keywords.format.as_deref() == Some(name);
    let is_narrow = |bound: &Option<Bound>| bound.as_ref().is_some_and(is_narrow);
    match (wire_type, &schema.form) {
        (WireType::I32, Form::Integer { is_32_bits }) => {
            *is_32_bits || (is_narrow(&keywords.minimum) && is_narrow(&keywords.maximum))
        }
        (WireType::Bytes, Form::String) => has_format("byte"),
        (WireType::Time, Form::String) => has_format("date-time"),
        (WireType::Any, _)
        | (WireType::Bool, Form::Boolean)
        | (WireType::I64 | WireType::F64, Form::Integer { .. })
        | (WireType::F64 | WireType::NumberOrString, Form::Number)
        | (WireType::String, Form::String | Form::StringEnum(_))
        | (
            WireType::IntOrString | WireType::NumberOrString,
            Form::IntOrString | Form::Integer { .. } | Form::String | Form::StringEnum(_),
        ) => true,
        _ => false,
    }
}

fn noun(wire_type: &WireType) -> &'static str {
    match wire_type {
        WireType::Bool => "a boolean",
        WireType::I32 => "a 32-bit integer",
        WireType::I64 => "an integer",
        WireType::F64 => "a number",
        WireType::String => "a string",
        WireType::Bytes => "base64",
        WireType::Time => "a date and time",
        WireType::IntOrString => "an integer or a string",
        WireType::NumberOrString => "a number or a string",
        WireType::List(_) => "a list of the type's items",
        WireType::Map(_) | WireType::Struct(_) | WireType::Resource(_) => "an object",
        WireType::Option(inner) => noun(inner),
        WireType::Any | WireType::Named(_) => "of that type",
    }
}
