//! Reads an OpenAPI schema, one node at a time.

mod keywords;
mod path;
mod read;

use std::sync::Arc;

use crate::read::json::Json;

pub(crate) use keywords::is_keyword;
pub(crate) use path::{SchemaPath, Step};
pub(crate) use read::{Dialect, has_integer_and_string_branches, read};

/// One node, with what decides its Rust type. Its constraints stay in `json`.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub form: Form,
    pub nullable: bool,
    pub preserves_unknown: bool,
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
    /// The key of a schema under `components.schemas`.
    Reference(Arc<str>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// In order of name.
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
    pub fn description(&self) -> Option<&Arc<str>> {
        let description = self.json.get("description")?.as_text()?;
        (!description.trim().is_empty()).then_some(description)
    }

    pub fn default(&self) -> Option<&Json> {
        self.json.get("default")
    }
}

/// The key that a node refers to, directly or through the `allOf` that lets it add a description.
pub(crate) fn reference(node: &Json) -> Option<&str> {
    let target = match node.list("allOf") {
        [only] if node.get("properties").is_none() => node.text("$ref").or(only.text("$ref")),
        _ => node.text("$ref"),
    }?;
    Some(
        target
            .strip_prefix("#/components/schemas/")
            .unwrap_or(target),
    )
}
