//! Reads an OpenAPI schema, one node at a time.

mod file_limits;
pub(crate) mod keywords;
mod path;
mod read;
pub(crate) mod reference;
pub(crate) mod rewrite;
mod vocabulary;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use crate::read::json::Json;

pub(crate) use file_limits::FileLimits;
pub(crate) use keywords::{Junctors, Keywords};
pub(crate) use path::{PathSegment, SchemaPath};
pub(crate) use read::{Dialect, read};

/// Most nodes have only a type and a description, and share this.
static NO_KEYWORDS: LazyLock<Arc<Keywords>> = LazyLock::new(Arc::default);

/// A schema node. Two are equal if their JSON is.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub form: Form,
    pub nullable: bool,
    pub preserves_unknown: bool,
    pub keywords: Arc<Keywords>,
    description: Option<Arc<str>>,
    /// The node as written, for embedding and for display. Its meaning is in the other fields.
    pub json: Json,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// No declared shape.
    Any,
    Boolean,
    Integer {
        is_32_bits: bool,
    },
    Number,
    String,
    /// The distinct members, in order.
    StringEnum(Vec<Arc<str>>),
    IntOrString,
    Array(Option<Box<Schema>>),
    Object(Object),
    /// The key of a schema under `components.schemas` or `definitions`.
    Reference(Arc<str>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// Sorted by name.
    pub properties: Vec<Property>,
    pub additional: Additional,
    pub is_embedded_resource: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: Arc<str>,
    pub schema: Schema,
    pub is_required: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Additional {
    #[default]
    None,
    Any,
    Typed(Box<Schema>),
}

impl Schema {
    /// Stands in for the schema of items or values that have none.
    pub fn anything() -> Self {
        Self {
            form: Form::Any,
            nullable: false,
            preserves_unknown: true,
            keywords: NO_KEYWORDS.clone(),
            description: None,
            json: Json::object([]),
        }
    }

    /// Never blank.
    pub fn description(&self) -> Option<&Arc<str>> {
        self.description.as_ref()
    }

    pub fn default(&self) -> Option<&Json> {
        self.keywords.default.as_ref()
    }

    /// The schema of a list's items, or of an object's undeclared values.
    pub fn element(&self) -> Option<&Self> {
        match &self.form {
            Form::Array(items) => items.as_deref(),
            Form::Object(Object {
                additional: Additional::Typed(values),
                ..
            }) => Some(values),
            _ => None,
        }
    }

    /// Empty unless this is an object.
    pub fn properties(&self) -> &[Property] {
        match &self.form {
            Form::Object(object) => &object.properties,
            _ => &[],
        }
    }

    /// The schemas of its properties, items and map values.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let properties = self.properties().iter();
        properties
            .map(|property| &property.schema)
            .chain(self.element())
    }

    /// This node and all below it, without following references.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut open = vec![self];
        std::iter::from_fn(move || open.pop().inspect(|node| open.extend(node.children())))
    }

    /// Whether Go holds it in a slice or a map, which it writes as null until that is allocated.
    pub fn is_nil_in_go(&self) -> bool {
        match &self.form {
            Form::Array(_) => true,
            Form::Object(object) => object.properties.is_empty() && !object.is_embedded_resource,
            Form::String => self.keywords.format.as_deref() == Some("byte"),
            _ => false,
        }
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        let properties = self.properties();
        let position = properties.binary_search_by(|property| (*property.name).cmp(name));
        Some(&properties[position.ok()?])
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

impl Eq for Schema {}

impl Hash for Schema {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.json.hash(state);
    }
}
