//! A schema in context: with its `$ref` resolved, and with the pruning that applies to it.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ptr;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use super::canonical::stored;
use crate::read::catalog::{Catalog, Version};
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema::{Additional, Form, Keywords, PathSegment, Property, Schema};

/// Stands in for the schema of a value that has none.
static UNDECLARED: LazyLock<Schema> = LazyLock::new(Schema::anything);

/// The API server knows these fields of a resource, whether or not they are declared.
pub(super) const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

#[derive(Clone)]
pub(super) struct Node<'a> {
    /// The schema that gives the form and the children, which may be behind a `$ref`.
    pub target: &'a Schema,
    pub keywords: Arc<Keywords>,
    pub description: Option<&'a Arc<str>>,
    pub is_nullable: bool,
    /// The resource itself, and not one that is embedded in it.
    pub is_root: bool,
    pruning: Pruning,
    /// The keys of `required`, collected on first use.
    required: Rc<OnceCell<HashSet<String>>>,
}

/// What becomes of undeclared fields.
#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    On,
    OffHere,
    OffThroughout,
}

impl<'a> Node<'a> {
    pub fn root(version: &'a Version) -> Self {
        let mut root = Self::new(&version.schema);
        root.is_root = true;
        if version.prunes_nothing {
            root.pruning = Pruning::OffThroughout;
        }
        root
    }

    pub fn new(schema: &'a Schema) -> Self {
        let is_shapeless = matches!(schema.form, Form::Any | Form::Reference(_));
        Self {
            target: schema,
            keywords: without_int_or_string_branches(schema),
            description: schema.description(),
            is_nullable: schema.nullable,
            is_root: false,
            required: Rc::default(),
            pruning: if schema.preserves_unknown || is_shapeless {
                Pruning::OffHere
            } else {
                Pruning::On
            },
        }
    }

    /// A node that accepts any value and prunes nothing.
    pub fn anything() -> Self {
        Self {
            is_nullable: true,
            ..Self::new(&UNDECLARED)
        }
    }

    /// Follows `$ref`. Keywords beside a reference override those of its target.
    pub fn resolved(mut self, catalog: &'a Catalog) -> Self {
        for _ in 0..limits::MAX_SCHEMA_DEPTH {
            let Form::Reference(key) = self.form() else {
                break;
            };
            let inner = Self::new(catalog.named_schema(key).unwrap_or(&UNDECLARED));
            self = Self {
                keywords: Arc::new(self.keywords.over(&inner.keywords)),
                description: self.description.or(inner.description),
                is_nullable: self.is_nullable || inner.is_nullable,
                ..inner
            };
        }
        self
    }

    pub fn form(&self) -> &'a Form {
        &self.target.form
    }

    pub fn default(&self) -> Option<Json> {
        self.keywords.default.as_ref().map(stored)
    }

    pub fn default_of(&self, field: &str) -> Option<Json> {
        self.target.property(field)?.schema.default().map(stored)
    }

    pub fn with_defaults(&self, value: &Json) -> Json {
        if value.is_list() {
            let (node, items) = (self.items(), value.items().iter());
            return Vec::from_iter(items.map(|item| node.with_defaults(item))).into();
        }
        if !value.is_map() {
            return value.clone();
        }
        let defaults = self.properties();
        let defaults =
            defaults.filter_map(|(name, _)| Some((name.clone(), self.default_of(name)?)));
        let fields = defaults.chain(value.entries().iter().cloned());
        let fields = fields.map(|(name, field)| match self.field(&name) {
            Some(node) => (name, node.with_defaults(&field)),
            None => (name, field),
        });
        Json::map(value.span, fields.collect())
    }

    /// Whether a value of the old schema may gain a field, at any depth.
    pub fn adds_defaults_to(&self, old: &Self) -> bool {
        fn adds(new: &Schema, old: &Schema) -> bool {
            let mut elements = new.element().zip(old.element()).into_iter();
            elements.any(|(new, old)| adds(new, old))
                || new.properties().iter().any(|new| {
                    let old = old.property(&new.name).map(|old| &old.schema);
                    (new.schema.default().is_some() && old.and_then(Schema::default).is_none())
                        || old.is_some_and(|old| adds(&new.schema, old))
                })
        }
        adds(self.target, old.target)
    }

    pub fn requires(&self, key: &str) -> bool {
        let keys = || self.keywords.required.iter().cloned().collect();
        self.required.get_or_init(keys).contains(key)
    }

    /// An enum refuses null, even where it is listed.
    pub fn takes_null(&self) -> bool {
        self.is_nullable && self.keywords.members.is_empty()
    }

    pub fn is_undeclared(&self) -> bool {
        ptr::eq(self.target, &*UNDECLARED)
    }

    pub fn is_resource(&self) -> bool {
        self.is_root || matches!(self.form(), Form::Object(object) if object.is_embedded_resource)
    }

    pub fn is_resource_field(&self, name: &str) -> bool {
        self.is_resource() && RESOURCE_FIELDS.contains(&name)
    }

    pub fn properties(&self) -> impl Iterator<Item = (&'a Arc<str>, &'a Property)> + use<'a> {
        self.target
            .properties()
            .iter()
            .map(|property| (&property.name, property))
    }

    pub fn child(&self, schema: &'a Schema) -> Self {
        let mut child = Self::new(schema);
        if self.pruning == Pruning::OffThroughout {
            child.pruning = self.pruning;
        }
        child
    }

    /// None if the field is pruned.
    pub fn field(&self, name: &str) -> Option<Self> {
        match self.target.property(name) {
            _ if self.is_resource_field(name) => Some(Self {
                is_nullable: false,
                ..Self::anything()
            }),
            Some(property) => Some(self.child(&property.schema)),
            None => self.undeclared_values(),
        }
    }

    /// Whether a value at this path below it is kept.
    pub fn keeps(&self, path: &[PathSegment]) -> bool {
        let below = |node: Self, step: &PathSegment| match step {
            PathSegment::Property(name) => node.field(name),
            PathSegment::Items => Some(node.items()),
            PathSegment::Values => node.undeclared_values(),
        };
        path.iter().try_fold(self.clone(), below).is_some()
    }

    /// The node for the values of undeclared fields, or `None` if they are pruned.
    pub fn undeclared_values(&self) -> Option<Self> {
        let additional = match self.form() {
            Form::Object(object) => &object.additional,
            _ => &Additional::None,
        };
        match (additional, self.pruning) {
            (Additional::Typed(values), _) => Some(self.child(values)),
            (Additional::None, Pruning::On) => None,
            // `additionalProperties: true` keeps its keys, but no fields below them.
            (Additional::Any, Pruning::On | Pruning::OffHere) => Some(Self {
                pruning: Pruning::On,
                ..Self::anything()
            }),
            _ => Some(Self::anything()),
        }
    }

    pub fn items(&self) -> Self {
        let mut items = match self.form() {
            Form::Array(Some(items)) => self.child(items),
            Form::Array(None) => Self::anything(),
            _ => Self {
                pruning: Pruning::On,
                ..Self::anything()
            },
        };
        // A list that preserves unknown fields does so for its items.
        if items.pruning == Pruning::On {
            items.pruning = self.pruning;
        }
        items
    }
}

/// Drops the two bare branches that only restate that a schema is an int-or-string.
fn without_int_or_string_branches(schema: &Schema) -> Arc<Keywords> {
    let mut keywords = schema.keywords.clone();
    if matches!(schema.form, Form::IntOrString) {
        let junctors = &mut Arc::make_mut(&mut keywords).junctors;
        for branches in [&mut junctors.any_of, &mut junctors.one_of] {
            let is_bare = |branch: &Schema| *branch.keywords == Keywords::default();
            if branches.len() == 2 && branches.iter().all(is_bare) {
                branches.clear();
            }
        }
    }
    keywords
}
