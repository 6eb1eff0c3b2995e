//! A compiled schema: the nodes that every check walks.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::numbers::NumberLimits;
use super::path::Path;
use super::pattern::Pattern;
use super::rule::Rule;
use crate::syntax::format::{CelType, Format};

/// Stands for the schema of a value that has none.
pub(super) static UNDECLARED: LazyLock<Node> = LazyLock::new(Node::default);

#[derive(Default)]
pub(super) struct Node {
    pub r#type: Type,
    pub nullable: bool,
    pub default: Option<DefaultValue>,
    pub members: Vec<Value>,
    pub format: Option<Format>,
    pub cel_type: Option<CelType>,
    pub pattern: Option<Arc<Pattern>>,
    pub number: NumberLimits,
    pub length: Count,
    pub item_count: Count,
    pub property_count: Count,
    pub items: Option<Box<Node>>,
    pub list_type: ListType,
    pub properties: BTreeMap<String, Node>,
    /// The properties that have a default, so that defaulting need not visit every property.
    pub defaulted: Vec<String>,
    pub additional: Additional,
    pub required: Vec<String>,
    pub preserves_unknown: bool,
    pub is_resource: bool,
    /// The generator could not write out all that an OpenAPI document says here.
    pub is_incomplete: bool,
    pub junctors: Option<Box<Junctors>>,
    pub rules: Vec<Arc<Rule>>,
    /// Whether this node or one below it has CEL rules.
    pub has_rules: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Type {
    #[default]
    Any,
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    IntOrString,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub min: Option<usize>,
    pub max: Option<usize>,
}

#[derive(Default, PartialEq)]
pub(super) enum ListType {
    #[default]
    Atomic,
    Set,
    Map(Vec<String>),
}

/// `additionalProperties`.
#[derive(Default)]
pub(super) enum Additional {
    #[default]
    Unset,
    Allowed,
    Forbidden,
    Schema(Box<Node>),
}

pub(super) struct DefaultValue {
    value: Value,
    /// The length of its JSON.
    bytes: usize,
}

impl DefaultValue {
    pub fn new(value: &Value) -> Self {
        Self {
            value: value.clone(),
            bytes: value.to_string().len(),
        }
    }

    /// Subtracts its size from `bytes_left`, or returns `None` if it does not fit.
    pub fn copy(&self, bytes_left: &mut usize) -> Option<Value> {
        *bytes_left = bytes_left.checked_sub(self.bytes)?;
        Some(self.value.clone())
    }
}

pub(super) struct Junctors {
    pub all_of: Vec<Node>,
    pub any_of: Vec<Node>,
    pub one_of: Vec<Node>,
    pub not: Option<Node>,
}

impl Node {
    /// The schema of a field or map value.
    pub fn member(&self, name: &str) -> Option<&Node> {
        self.properties.get(name).or(match &self.additional {
            Additional::Schema(values) => Some(values),
            _ => None,
        })
    }

    pub fn member_path<'a>(&self, parent: &'a Path<'a>, name: &'a str) -> Path<'a> {
        if self.properties.contains_key(name) {
            parent.field(name)
        } else {
            parent.key(name)
        }
    }

    /// Turns pruning off throughout, as `spec.preserveUnknownFields` does.
    pub fn preserve_all(&mut self) {
        self.preserves_unknown = true;
        self.properties
            .values_mut()
            .chain(self.items.as_deref_mut())
            .for_each(Node::preserve_all);
        match &mut self.additional {
            Additional::Schema(values) => values.preserve_all(),
            Additional::Allowed => self.additional = Additional::Unset,
            Additional::Unset | Additional::Forbidden => {}
        }
    }

    /// Calls `visit` with this node and each one below it that describes a part of `value`.
    pub fn walk(&self, value: &Value, path: &Path, visit: &mut dyn FnMut(&Node, &Value, &Path)) {
        visit(self, value, path);
        match (value, &self.items) {
            (Value::Array(items), Some(node)) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| node.walk(item, &path.index(index), visit));
            }
            (Value::Object(fields), _) => {
                for (name, field) in fields {
                    if let Some(node) = self.member(name) {
                        node.walk(field, &self.member_path(path, name), visit);
                    }
                }
            }
            _ => {}
        }
    }
}
