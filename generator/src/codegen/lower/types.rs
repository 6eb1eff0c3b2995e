//! The mapping from one root schema to Rust types.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Target, Unit, docs};
use crate::codegen::model::{
    Body, Docs, Enum, Field, Module, Presence, Rest, Role, RootSchema, Shapeless, Struct, Type,
    TypeDef, TypeId, Variant,
};
use crate::options::{Options, UnknownFields};
use crate::read::limits;
use crate::read::schema::{Additional, Form, Object, Property, Schema, SchemaPath, Step};

pub(super) struct Lowering<'a> {
    module: usize,
    targets: &'a HashMap<&'a str, Target<'a>>,
    options: &'a Options,
    root_schema: Option<RootSchema>,
    prunes_nothing: bool,
    types: Vec<TypeDef>,
    shapeless: Vec<Shapeless>,
    path: SchemaPath,
    /// The unnamed schemas that are being written out, which may refer to themselves.
    inlining: Vec<&'a str>,
}

/// What a list passes down to its items.
#[derive(Clone, Copy, Default)]
struct Inherited<'a> {
    /// Items seldom have a description of their own.
    description: Option<&'a Arc<str>>,
    /// The API server does not prune the items of a list that preserves unknown fields.
    preserves_unknown: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(
        unit: &Unit<'_>,
        module: usize,
        targets: &'a HashMap<&'a str, Target<'a>>,
        options: &'a Options,
    ) -> Self {
        Self {
            module,
            targets,
            options,
            root_schema: unit.root_schema,
            prunes_nothing: unit.prunes_nothing,
            types: Vec::new(),
            shapeless: Vec::new(),
            path: SchemaPath::default(),
            inlining: Vec::new(),
        }
    }

    pub fn run(mut self, mut unit: Unit<'a>) -> Module {
        let schema = unit.schema;
        if let (Role::Resource(_), Form::Object(object)) = (&unit.module.role, &schema.form) {
            self.define(schema, schema.description(), |this| {
                this.resource(schema, object)
            });
        } else {
            self.lower(schema, Inherited::default());
        }
        if let Role::Resource(resource) = &mut unit.module.role {
            resource.shapeless = self.shapeless;
        }
        Module {
            types: self.types,
            ..unit.module
        }
    }

    fn lower(&mut self, schema: &'a Schema, inherited: Inherited<'a>) -> Type {
        let description = schema.description().or(inherited.description);
        let preserves_unknown = schema.preserves_unknown || inherited.preserves_unknown;
        match &schema.form {
            Form::Any => Type::Json,
            Form::Boolean => Type::Bool,
            Form::Integer { is_32_bits: true } => Type::I32,
            Form::Integer { is_32_bits: false } => Type::I64,
            Form::Number => Type::F64,
            Form::String => Type::String,
            Form::IntOrString => Type::IntOrString,
            Form::StringEnum(members) => {
                self.define(schema, description, |_| enumeration(schema, members))
            }
            Form::Array(None) => Type::List(Box::new(Type::Json)),
            Form::Array(Some(items)) => {
                let inherited = Inherited {
                    description,
                    preserves_unknown,
                };
                Type::List(Box::new(self.element(Step::Items, items, inherited)))
            }
            Form::Object(object)
                if object.properties.is_empty() && !object.is_embedded_resource =>
            {
                if matches!(object.additional, Additional::None) && !schema.preserves_unknown {
                    let (path, name) = (self.path.clone(), String::new());
                    self.shapeless.push(Shapeless { path, name });
                }
                Type::Map(Box::new(self.other_values(object, description)))
            }
            Form::Object(object) => self.define(schema, description, |this| {
                let mut fields = this.fields(object, object.is_embedded_resource);
                if object.is_embedded_resource {
                    fields.splice(0..0, embedded_header(object));
                }
                Body::Struct(Struct {
                    is_resource: false,
                    fields,
                    rest: this.rest(object, preserves_unknown),
                })
            }),
            Form::Reference(key) => self.reference(key, inherited),
        }
    }

    /// A parent takes its place before its children, so that it is printed first.
    fn define(
        &mut self,
        schema: &Schema,
        description: Option<&Arc<str>>,
        body: impl FnOnce(&mut Self) -> Body,
    ) -> Type {
        let index = self.types.len();
        self.types.push(TypeDef {
            name: String::new(),
            path: self.path.clone(),
            docs: docs::of(schema, description),
            body: Body::Omitted,
            derives: BTreeSet::new(),
            root_schema: self.root_schema,
        });
        self.types[index].body = body(self);
        let module = self.module;
        Type::Named(TypeId { module, index })
    }

    fn resource(&mut self, schema: &Schema, object: &'a Object) -> Body {
        let mut fields = self.fields(object, true);
        if let Some(spec) = fields.iter_mut().find(|field| &*field.wire == "spec")
            && self.options.require_spec
        {
            spec.presence = Presence::Required;
            spec.ty = spec.ty.non_null().clone();
        }
        fields.insert(0, metadata(Presence::Implied));
        Body::Struct(Struct {
            is_resource: true,
            fields,
            rest: self.rest(object, schema.preserves_unknown),
        })
    }

    fn fields(&mut self, object: &'a Object, skips_header: bool) -> Vec<Field> {
        let is_header = |name: &str| matches!(name, "apiVersion" | "kind" | "metadata");
        let properties = object.properties.iter();
        properties
            .filter(|property| !(skips_header && is_header(&property.name)))
            .map(|property| self.field(property))
            .collect()
    }

    fn field(&mut self, property: &'a Property) -> Field {
        let schema = &property.schema;
        self.path.0.push(Step::Property(property.name.clone()));
        let ty = self.lower(schema, Inherited::default());
        self.path.0.pop();
        // The API server fills in defaults before it looks for required fields.
        let must_be_present = property.is_required && schema.default().is_none();
        let (presence, ty) = match (must_be_present, self.is_nullable(schema)) {
            (true, false) => (Presence::Required, ty),
            (true, true) => (Presence::Required, Type::OrNull(Box::new(ty))),
            (false, false) => (Presence::Optional, ty),
            (false, true) => (Presence::Nullable, ty),
        };
        let description = schema
            .description()
            .or_else(|| self.referent(schema)?.description());
        Field {
            wire: property.name.clone(),
            name: String::new(),
            docs: docs::of(schema, description),
            presence,
            ty,
        }
    }

    fn rest(&mut self, object: &'a Object, preserves_unknown: bool) -> Option<Rest> {
        let is_declared = preserves_unknown
            || self.prunes_nothing
            || !matches!(object.additional, Additional::None);
        (is_declared || self.options.unknown_fields == UnknownFields::Keep).then(|| Rest {
            name: String::new(),
            values: self.other_values(object, None),
            is_declared,
        })
    }

    fn other_values(&mut self, object: &'a Object, description: Option<&'a Arc<str>>) -> Type {
        let inherited = Inherited {
            description,
            preserves_unknown: false,
        };
        match &object.additional {
            Additional::Typed(values) => self.element(Step::Values, values, inherited),
            Additional::None | Additional::Any => Type::Json,
        }
    }

    fn element(&mut self, step: Step, schema: &'a Schema, inherited: Inherited<'a>) -> Type {
        self.path.0.push(step);
        let ty = self.lower(schema, inherited);
        self.path.0.pop();
        if self.is_nullable(schema) {
            return Type::OrNull(Box::new(ty));
        }
        ty
    }

    fn reference(&mut self, key: &'a str, inherited: Inherited<'a>) -> Type {
        let can_inline = !self.inlining.contains(&key)
            && self.path.0.len() + self.inlining.len() < limits::SCHEMA_DEPTH
            && self.types.len() < limits::SCHEMA_NODES;
        match self.targets.get(key) {
            Some(Target::Type(id, _)) => Type::Named(*id),
            Some(Target::ObjectMeta) => Type::ObjectMeta,
            Some(Target::Inline(schema)) if can_inline => {
                self.inlining.push(key);
                let ty = self.lower(schema, inherited);
                self.inlining.pop();
                ty
            }
            Some(Target::Inline(_)) | None => Type::Json,
        }
    }

    fn referent(&self, schema: &Schema) -> Option<&'a Schema> {
        let Form::Reference(key) = &schema.form else {
            return None;
        };
        match self.targets.get(&**key)? {
            Target::Type(_, schema) | Target::Inline(schema) => Some(schema),
            Target::ObjectMeta => None,
        }
    }

    fn is_nullable(&self, schema: &Schema) -> bool {
        schema.nullable || self.referent(schema).is_some_and(|target| target.nullable)
    }
}

fn enumeration(schema: &Schema, members: &[Arc<str>]) -> Body {
    let variant = |wire: &Arc<str>| Variant {
        wire: wire.clone(),
        name: String::new(),
    };
    let default = schema.default().and_then(|default| default.as_text());
    Body::Enum(Enum {
        variants: members.iter().map(variant).collect(),
        default: default.cloned().unwrap_or_default(),
    })
}

/// The API server keeps these in an embedded resource, whatever its schema says of them.
fn embedded_header(object: &Object) -> [Field; 3] {
    let declared = |wire: &str| {
        object
            .properties
            .iter()
            .find(|property| &*property.name == wire)
    };
    let text = |wire: &str, description| {
        let has_default = declared(wire).is_some_and(|one| one.schema.default().is_some());
        let presence = if has_default {
            Presence::Optional
        } else {
            Presence::Required
        };
        fixed_field(wire, description, presence, Type::String)
    };
    let needs_metadata =
        declared("metadata").is_some_and(|one| one.is_required && one.schema.default().is_none());
    [
        text(
            "apiVersion",
            "The group and version of the embedded resource.",
        ),
        text("kind", "The kind of the embedded resource."),
        metadata(if needs_metadata {
            Presence::Required
        } else {
            Presence::Optional
        }),
    ]
}

fn metadata(presence: Presence) -> Field {
    let description = "The object's name, namespace, labels and other metadata.";
    fixed_field("metadata", description, presence, Type::ObjectMeta)
}

fn fixed_field(wire: &str, description: &str, presence: Presence, ty: Type) -> Field {
    Field {
        wire: wire.into(),
        name: String::new(),
        docs: Docs {
            description: Some(description.into()),
            constraints: Vec::new(),
        },
        presence,
        ty,
    }
}
