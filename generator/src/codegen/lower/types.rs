//! The mapping from one root schema to Rust types.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::header::{HeaderField, embedded_header, metadata};
use super::other_versions::OtherVersions;
use super::{collections, defaults, docs, enums, lists};
use crate::codegen::model::{
    Body, Choice, Docs, Field, Ident, IfAbsent, Kept, KeptAt, Members, Named, PlainType, Presence,
    Rest, RootSchema, Struct, Type, TypeDef, TypeId,
};
use crate::codegen::naming;
use crate::options::{Options, UnknownFields};
use crate::read::limits;
use crate::read::schema::{Additional, Form, Object, PathSegment, Property, Schema, SchemaPath};

/// What a `$ref` stands for.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// The type of the schema, or of its elements if it is a collection.
    Type(TypeId, &'a Schema),
    ObjectMeta,
    /// A scalar or a collection, which needs no name.
    Inline(&'a Schema),
}

/// The schema of a module's own type.
pub(super) struct Root<'a> {
    pub module: usize,
    pub name: &'a Ident,
    pub schema: &'a Schema,
    pub root_schema: Option<RootSchema>,
    pub is_resource: bool,
    pub is_from_crd: bool,
    pub prunes_nothing: bool,
    pub other_versions: &'a OtherVersions<'a>,
    pub kept: &'a Kept,
}

/// A type's name depends on the paths of all the others, so it comes after the walk.
struct Unnamed {
    path: SchemaPath,
    docs: Docs,
    body: Body,
}

struct Lowering<'a> {
    root: &'a Root<'a>,
    targets: &'a HashMap<&'a str, Target<'a>>,
    options: &'a Options,
    types: Vec<Unnamed>,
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

impl<'a> Root<'a> {
    /// The root type, and then the types below it.
    pub fn lower(
        &'a self,
        targets: &'a HashMap<&'a str, Target<'a>>,
        options: &'a Options,
    ) -> Vec<TypeDef> {
        let mut lowering = Lowering {
            root: self,
            targets,
            options,
            types: Vec::new(),
            path: SchemaPath::default(),
            inlining: Vec::new(),
        };
        let schema = self.schema;
        match &schema.form {
            Form::Object(object) if self.is_resource => {
                lowering.define(schema, schema.description(), |this| {
                    this.resource(schema, object)
                })
            }
            _ => lowering.lower(schema, Inherited::default()),
        };
        self.name_all(lowering.types)
    }

    /// Aliases are named apart from the rest, so that no new one takes a name from a struct or an enum.
    fn name_all(&self, types: Vec<Unnamed>) -> Vec<TypeDef> {
        let paths = |is_alias| {
            let peers = types[1..].iter();
            let peers = peers.filter(move |ty| (ty.body == Body::MapAlias) == is_alias);
            peers.map(|ty| &ty.path)
        };
        let name = |is_alias, reserved: &[&str]| {
            let paths = Vec::from_iter(paths(is_alias));
            naming::nested_types(self.name, self.is_resource, &paths, self.kept, reserved)
        };
        let kept_aliases = paths(true).filter_map(|path| self.kept.at(path).name(Named::Type));
        let kept_enums =
            (types.iter()).flat_map(|ty| self.kept.at(&ty.path).names(Named::UnionEnum));
        let kept_enums = Vec::from_iter(kept_enums.map(Ident::as_str));
        let kept_aliases = Vec::from_iter(kept_aliases.map(Ident::as_str));
        let mut of_types = name(false, &[&kept_aliases[..], &kept_enums].concat()).into_iter();
        let mut of_aliases = name(true, &kept_enums).into_iter();
        let named = |(index, unnamed): (usize, Unnamed)| {
            let name = match (index, &unnamed.body) {
                (0, _) => self.name.clone(),
                (_, Body::MapAlias) => of_aliases.next()?,
                _ => of_types.next()?,
            };
            Some(TypeDef {
                name,
                path: unnamed.path,
                docs: unnamed.docs,
                body: unnamed.body,
                derives: BTreeSet::new(),
                root_schema: self.root_schema,
                members: Members::default(),
                undeclared: Vec::new(),
            })
        };
        types.into_iter().enumerate().filter_map(named).collect()
    }
}

impl<'a> Lowering<'a> {
    fn lower(&mut self, schema: &'a Schema, inherited: Inherited<'a>) -> Type {
        let description = schema.description().or(inherited.description);
        let preserves_unknown = schema.preserves_unknown || inherited.preserves_unknown;
        if let Some(ty) = self.kept_type(schema, description) {
            return ty;
        }
        match &schema.form {
            Form::Any => Type::Json,
            Form::Boolean => Type::Bool,
            Form::Integer { is_32_bits: true } => Type::I32,
            Form::Integer { is_32_bits: false } => Type::I64,
            Form::Number => Type::F64,
            Form::String => Type::String,
            Form::IntOrString => Type::IntOrString,
            Form::StringEnum(_) => self.enumeration(schema, description),
            Form::Array(None) => Type::List(Box::new(Type::Json)),
            Form::Array(Some(items)) => {
                let inherited = Inherited {
                    description,
                    preserves_unknown,
                };
                Type::List(Box::new(self.element(PathSegment::Items, items, inherited)))
            }
            Form::Object(object)
                if object.properties.is_empty() && !object.is_embedded_resource =>
            {
                let declares_nothing =
                    matches!(object.additional, Additional::None) && !schema.preserves_unknown;
                if declares_nothing && self.root.is_resource {
                    return self.define(schema, description, |_| Body::MapAlias);
                }
                Type::Map(Box::new(self.other_values(object, description)))
            }
            Form::Object(object) => self.define(schema, description, |this| {
                let header = object.is_embedded_resource.then(|| embedded_header(object));
                let fields = this.fields(object, header.into_iter().flatten().collect());
                let rest = this.rest(object, preserves_unknown, &fields);
                Body::Struct(Struct {
                    fields,
                    rest,
                    ..Struct::default()
                })
            }),
            Form::Reference(key) => self.reference(key, inherited),
        }
    }

    fn kept(&self) -> KeptAt<'a> {
        self.root.kept.at(&self.path)
    }

    /// The type of an earlier release, if it holds every value that the schema now allows.
    fn kept_type(&mut self, schema: &'a Schema, description: Option<&Arc<str>>) -> Option<Type> {
        let kept = self.kept();
        if matches!(schema.form, Form::String) && enums::is_kept(kept) {
            return Some(self.enumeration(schema, description));
        }
        let form = &self.resolved(schema).form;
        let fits_a_map = matches!(form, Form::Object(object) if !matches!(object.additional, Additional::Typed(_)));
        if fits_a_map && kept.has(&Choice::MapAlias) {
            return Some(self.define(schema, description, |_| Body::MapAlias));
        }
        match (kept.plain_type()?, form) {
            (PlainType::I64, Form::Integer { .. }) => Some(Type::I64),
            (PlainType::Map, _) if fits_a_map => Some(Type::Map(Box::new(Type::Json))),
            // `built_in` makes it a time or a duration again.
            (ty, Form::StringEnum(_)) => ty.of_text().map(|_| Type::String),
            _ => None,
        }
    }

    fn enumeration(&mut self, schema: &Schema, description: Option<&Arc<str>>) -> Type {
        let body = Body::Enum(enums::of(schema, self.kept()));
        self.define(schema, description, |_| body)
    }

    /// A parent takes its place before its children, so that it is printed first.
    fn define(
        &mut self,
        schema: &Schema,
        description: Option<&Arc<str>>,
        body: impl FnOnce(&mut Self) -> Body,
    ) -> Type {
        let index = self.types.len();
        self.types.push(Unnamed {
            path: self.path.clone(),
            docs: docs::of(schema, description, true),
            body: Body::Omitted,
        });
        self.types[index].body = body(self);
        let module = self.root.module;
        Type::Named(TypeId { module, index })
    }

    fn resource(&mut self, schema: &Schema, object: &'a Object) -> Body {
        let mut fields = self.fields(object, vec![metadata(Presence::Implied)]);
        if let Some(spec) = fields.iter_mut().find(|field| &*field.wire == "spec")
            && self.options.require_spec
        {
            spec.presence = Presence::Required;
            spec.ty = spec.ty.non_null().clone();
            spec.if_absent = if_required_is_absent(&spec.ty);
        }
        let rest = self.rest(object, schema.preserves_unknown, &fields);
        Body::Struct(Struct {
            is_resource: true,
            remembered: Some(naming::remembered(
                self.kept().name(Named::Remembered),
                fields.iter().map(|field| &field.name),
            )),
            fields,
            rest,
            ..Struct::default()
        })
    }

    /// A resource's `header` replaces whatever its schema says of `apiVersion`, `kind` and `metadata`.
    fn fields(&mut self, object: &'a Object, header: Vec<HeaderField>) -> Vec<Field> {
        let is_header =
            |name: &str| !header.is_empty() && matches!(name, "apiVersion" | "kind" | "metadata");
        let properties = object
            .properties
            .iter()
            .filter(|property| !is_header(&property.name));
        let wires = header
            .iter()
            .map(|fixed| fixed.wire)
            .chain(properties.clone().map(|property| &*property.name));
        let kept = |wire: &str| self.root.kept.at_field(&self.path, wire).name(Named::Field);
        let beside = [Named::Rest, Named::Remembered].map(|named| self.kept().name(named));
        let reserved = Vec::from_iter(beside.into_iter().flatten().map(Ident::as_str));
        let mut names = naming::fields(&Vec::from_iter(wires), kept, &reserved).into_iter();
        let mut fields: Vec<Field> = header
            .iter()
            .zip(&mut names)
            .map(|(fixed, name)| fixed.named(name))
            .collect();
        fields.extend(
            properties
                .zip(names)
                .map(|(property, name)| self.field(property, name)),
        );
        fields
    }

    fn field(&mut self, property: &'a Property, name: Ident) -> Field {
        let schema = &property.schema;
        self.path
            .0
            .push(PathSegment::Property(property.name.clone()));
        let ty = self.lower(schema, Inherited::default());
        self.path.0.pop();
        // The API server fills in defaults before it looks for required fields.
        let must_be_present = property.is_required
            && schema.default().is_none()
            && !self
                .root
                .other_versions
                .may_lack(&self.path, &property.name);
        let is_new = self.is_new_in_released_struct(&property.name);
        let kept = self.root.kept.at_field(&self.path, &property.name);
        let (presence, ty) = match (must_be_present && !is_new, self.is_nullable(schema)) {
            _ if kept.has(&Choice::Optional) => (Presence::Optional, ty),
            _ if kept.has(&Choice::Nullable) => (Presence::Nullable, ty),
            (true, false) => (Presence::Required, ty),
            (true, true) => (Presence::Required, Type::OrNull(Box::new(ty))),
            (false, false) => (Presence::Optional, ty),
            (false, true) => (Presence::Nullable, ty),
        };
        let is_typed = ty.named().is_some();
        let description = schema
            .description()
            .or_else(|| self.referent(schema)?.description());
        Field {
            wire: property.name.clone(),
            name,
            docs: Docs {
                is_required: must_be_present && presence != Presence::Required,
                ..docs::of(schema, description, is_typed)
            },
            presence,
            if_absent: if_required_is_absent(&ty).filter(|_| presence == Presence::Required),
            // Only the server of a CRD is known to drop such a null.
            takes_null_for_empty: !self.root.is_from_crd
                && presence == Presence::Required
                && !matches!(ty, Type::OrNull(_))
                && (ty == Type::ObjectMeta || self.resolved(schema).is_nil_in_go()),
            ty,
            default: defaults::of(schema, self.resolved(schema), is_typed),
            schema_default: schema
                .default()
                .or(self.resolved(schema).default())
                .cloned(),
            list: lists::facts(property, &|schema| self.resolved(schema)),
        }
    }

    /// Programs that end a literal in `..Default::default()` would write such a field as empty, and could not
    /// read the objects that were stored without it. So it is an `Option`, even if the schema requires it.
    fn is_new_in_released_struct(&self, wire: &str) -> bool {
        let kept = self.root.kept;
        self.options.non_exhaustive
            && kept.is_whole_release
            && self.kept().has(&Choice::Generated)
            && kept.at_field(&self.path, wire).name(Named::Field).is_none()
    }

    fn rest(
        &mut self,
        object: &'a Object,
        preserves_unknown: bool,
        fields: &[Field],
    ) -> Option<Rest> {
        let is_declared = preserves_unknown
            || self.root.prunes_nothing
            || !matches!(object.additional, Additional::None);
        (is_declared || self.options.unknown_fields == UnknownFields::Keep).then(|| Rest {
            name: naming::rest(
                self.kept().name(Named::Rest),
                fields.iter().map(|field| &field.name),
            ),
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
            Additional::Typed(values) => self.element(PathSegment::Values, values, inherited),
            Additional::None | Additional::Any => Type::Json,
        }
    }

    fn element(&mut self, step: PathSegment, schema: &'a Schema, inherited: Inherited<'a>) -> Type {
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
            && self.path.0.len() + self.inlining.len() < limits::MAX_SCHEMA_DEPTH;
        match self.targets.get(key) {
            Some(Target::Type(id, schema)) => collections::of(schema, *id),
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

    fn resolved(&self, schema: &'a Schema) -> &'a Schema {
        let chain = std::iter::successors(Some(schema), |link| self.referent(link));
        chain
            .take(limits::MAX_SCHEMA_DEPTH)
            .last()
            .unwrap_or(schema)
    }

    fn is_nullable(&self, schema: &Schema) -> bool {
        schema.nullable || self.referent(schema).is_some_and(|target| target.nullable)
    }
}

/// Server-side apply stores a null in a required field of no type, and the server then serves the object without it.
fn if_required_is_absent(ty: &Type) -> Option<IfAbsent> {
    (*ty == Type::Json).then_some(IfAbsent::FailIfStrict)
}
