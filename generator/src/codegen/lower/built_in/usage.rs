//! What the schemas say of the fields of k8s-openapi's structs, at all the places where a crate uses those.
//!
//! What holds at every place goes into the struct's one table. The rest is stated by the generated struct above it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::codegen::built_in::{self, Build, WireType};
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::lower::{defaults, lists};
use crate::codegen::model::{Body, BuiltIn, Fact, ListFacts, Model, Type, TypeId};
use crate::read::schema::{PathSegment, Schema, SchemaPath};

/// A struct, and the wire name of one of its fields.
type FieldKey = (BuiltIn, &'static str);

#[derive(Default)]
pub(super) struct Usage(BTreeMap<FieldKey, FieldUsage>);

#[derive(Clone, Default)]
pub(super) struct FieldUsage {
    places: usize,
    required: usize,
    undeclared: usize,
    /// The list's keys and conditions, from the first place that declares any.
    pub list: Option<Arc<ListFacts>>,
    /// The default at each place that declares the field.
    defaults: BTreeSet<Option<Arc<str>>>,
}

/// At how many of a field's places something holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Nowhere,
    Somewhere,
    Everywhere,
}

impl Usage {
    /// Also gives each generated struct the facts that hold below it and not everywhere.
    pub fn find(model: &mut Model, schemas: &Schemas<'_>, builds: &[Build]) -> Self {
        let mut walk = Walk {
            schemas,
            builds,
            has_field_tables: model.metadata_tables.release.is_known(),
            usage: Self::default(),
            facts: Vec::new(),
            holder: TypeId::root_of(0),
            path: SchemaPath::default(),
            holder_depth: 0,
            open: Vec::new(),
        };
        for id in model.ids() {
            walk.holder(model, id);
        }
        let Walk { usage, facts, .. } = walk;
        for (holder, field, fact) in facts {
            let extent = match (&fact, field) {
                (Fact::Required(_), Some(field)) => usage.0[&field].required(),
                (_, Some(field)) => usage.0[&field].undeclared(),
                (_, None) => Extent::Somewhere,
            };
            if let (Extent::Somewhere, Body::Struct(object)) = (extent, &mut model[holder].body) {
                object.facts.push(fact);
            }
        }
        usage
    }

    pub fn of(&self, ty: BuiltIn, wire: &'static str) -> FieldUsage {
        self.0.get(&(ty, wire)).cloned().unwrap_or_default()
    }
}

impl FieldUsage {
    pub fn required(&self) -> Extent {
        self.extent(self.required)
    }

    pub fn undeclared(&self) -> Extent {
        self.extent(self.undeclared)
    }

    /// None unless all places agree.
    pub fn default_json(&self) -> Option<Arc<str>> {
        self.defaults
            .first()
            .filter(|_| self.defaults.len() == 1)?
            .clone()
    }

    fn extent(&self, count: usize) -> Extent {
        match count {
            0 => Extent::Nowhere,
            _ if count == self.places => Extent::Everywhere,
            _ => Extent::Somewhere,
        }
    }
}

/// The fields that a struct has in any of the builds, each as the newest has it.
pub(super) fn fields_in_any(
    builds: &[Build],
    ty: BuiltIn,
) -> impl Iterator<Item = &'static built_in::Field> + use<> {
    let fields = builds.iter().flat_map(|build| build.fields_of(ty));
    BTreeMap::from_iter(fields.map(|field| (field.wire, field))).into_values()
}

struct Walk<'a, 's> {
    schemas: &'s Schemas<'a>,
    builds: &'s [Build],
    /// Without them, only the holder can say that a field which some version lacks is declared.
    has_field_tables: bool,
    usage: Usage,
    /// Each with its holder, and with its field if k8s-openapi has that.
    facts: Vec<(TypeId, Option<FieldKey>, Fact)>,
    /// The generated struct whose field is being walked.
    holder: TypeId,
    /// From the root of the holder's module.
    path: SchemaPath,
    holder_depth: usize,
    /// The structs that the walk is inside, since a struct may contain itself.
    open: Vec<BuiltIn>,
}

impl<'a> Walk<'a, '_> {
    fn holder(&mut self, model: &Model, id: TypeId) {
        let definition = &model[id];
        let (Some(object), Some(schema)) = (
            definition.body.as_struct(),
            self.schemas.at(id.module, &definition.path),
        ) else {
            return;
        };
        let schema = self.schemas.resolve(schema);
        (self.holder, self.holder_depth) = (id, definition.path.0.len());
        for field in &object.fields {
            if let Some((wire_type, property)) =
                wire_type_of(&field.ty).zip(schema.property(&field.wire))
            {
                self.path = definition.path.clone();
                self.below(
                    PathSegment::Property(field.wire.clone()),
                    &property.schema,
                    &wire_type,
                );
            }
        }
    }

    fn below(&mut self, step: PathSegment, schema: &'a Schema, wire_type: &WireType) {
        let schema = self.schemas.resolve(schema);
        self.path.0.push(step);
        match (wire_type, schema.element()) {
            (WireType::List(wire_type), Some(items)) => {
                self.below(PathSegment::Items, items, wire_type)
            }
            (WireType::Map(wire_type), Some(values)) => {
                self.below(PathSegment::Values, values, wire_type)
            }
            (&WireType::Named(ty), _) if !self.open.contains(&ty) => {
                self.open.push(ty);
                let fields = Vec::from_iter(fields_in_any(self.builds, ty));
                for field in &fields {
                    self.field(schema, ty, field);
                }
                for property in schema.properties() {
                    let has_it = |build: &Build| build.field_of(ty, &property.name).is_some();
                    let is_known = match self.has_field_tables {
                        true => self.builds.iter().any(has_it),
                        false => self.builds.iter().all(has_it),
                    };
                    if !is_known && !fields.is_empty() {
                        let fact = Fact::Declared(self.path_of(&property.name));
                        self.facts.push((self.holder, None, fact));
                    }
                }
                self.open.pop();
            }
            _ => {}
        }
        self.path.0.pop();
    }

    /// The wire names from the holder down to a field of the struct here.
    fn path_of(&self, wire: &str) -> Vec<Arc<str>> {
        let below = SchemaPath(self.path.0[self.holder_depth..].to_vec());
        below.properties().cloned().chain([wire.into()]).collect()
    }

    fn field(&mut self, object: &'a Schema, ty: BuiltIn, field: &'static built_in::Field) {
        let (key, schemas) = ((ty, field.wire), self.schemas);
        let path = self.path_of(field.wire);
        let usage = self.usage.0.entry(key).or_default();
        usage.places += 1;
        let Some(property) = object.property(field.wire) else {
            usage.undeclared += 1;
            return self
                .facts
                .push((self.holder, Some(key), Fact::Undeclared(path)));
        };
        let other_versions = &schemas.other_versions[self.holder.module];
        if property.is_required
            && property.schema.default().is_none()
            && !other_versions.may_lack(&self.path, field.wire)
        {
            usage.required += 1;
            self.facts
                .push((self.holder, Some(key), Fact::Required(path)));
        }
        if usage.list.is_none() {
            usage.list = lists::facts(property, &|schema| schemas.resolve(schema));
        }
        usage.defaults.insert(defaults::of(
            &property.schema,
            schemas.resolve(&property.schema),
            false,
        ));
        self.below(
            PathSegment::Property(property.name.clone()),
            &property.schema,
            &field.wire_type,
        );
    }
}

/// None unless the field holds one of k8s-openapi's types.
fn wire_type_of(ty: &Type) -> Option<WireType> {
    match ty {
        Type::BuiltIn(ty) => Some(WireType::Named(*ty)),
        Type::List(item) => Some(WireType::List(Box::new(wire_type_of(item)?))),
        Type::Map(value) => Some(WireType::Map(Box::new(wire_type_of(value)?))),
        Type::OrNull(inner) | Type::Boxed(inner) => wire_type_of(inner),
        _ => None,
    }
}
