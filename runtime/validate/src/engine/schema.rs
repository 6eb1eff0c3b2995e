//! Compiles an OpenAPI schema into the nodes that every check walks.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::errors::{Reason, Report};
use super::formats::Format;
use super::numbers::{Bound, NumberLimits};
use super::path::Path;
use super::pattern::Pattern;
#[cfg(feature = "cel")]
use super::rules::Rule;

/// Stands for the schema of a value that has none.
pub(super) static UNDECLARED: LazyLock<Node> = LazyLock::new(Node::default);

#[derive(Default)]
pub(super) struct Node {
    pub r#type: Type,
    pub nullable: bool,
    pub default: Option<Value>,
    pub members: Vec<Value>,
    pub format: Option<Format>,
    pub pattern: Option<Arc<Pattern>>,
    pub number: NumberLimits,
    pub length: Count,
    pub item_count: Count,
    pub property_count: Count,
    pub items: Option<Box<Node>>,
    pub list_type: ListType,
    pub properties: BTreeMap<String, Node>,
    pub additional: Additional,
    pub required: Vec<String>,
    pub preserves_unknown: bool,
    pub is_resource: bool,
    pub junctions: Option<Box<Junctions>>,
    #[cfg(feature = "cel")]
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

pub(super) struct Junctions {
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

/// Real schemas repeat their patterns and rules many times over, so equal ones are shared.
#[derive(Default)]
pub(super) struct Compiler<'a> {
    pub report: Report,
    patterns: HashMap<&'a str, Arc<Pattern>>,
    #[cfg(feature = "cel")]
    rules: HashMap<&'a Value, Arc<Rule>>,
}

impl<'a> Compiler<'a> {
    pub fn node(&mut self, schema: &'a Value, path: &Path) -> Node {
        if !schema.is_object() {
            self.report
                .add(path, Reason::BadSchema, "a schema must be an object");
        }
        let mut node = self.own_keywords(schema, path);
        let properties_path = path.field("properties");
        for (name, property) in self
            .read(schema, "properties", path, Value::as_object)
            .into_iter()
            .flatten()
        {
            node.properties.insert(
                name.clone(),
                self.node(property, &properties_path.key(name)),
            );
        }
        node.items = self.child(schema, "items", path).map(Box::new);
        node.additional = match &schema["additionalProperties"] {
            Value::Null => Additional::Unset,
            Value::Bool(true) => Additional::Allowed,
            Value::Bool(false) => Additional::Forbidden,
            values => Additional::Schema(Box::new(
                self.node(values, &path.field("additionalProperties")),
            )),
        };
        node.junctions = self.junctions(schema, path);
        node.has_rules |= node
            .properties
            .values()
            .chain(node.items.as_deref())
            .any(|child| child.has_rules)
            || matches!(&node.additional, Additional::Schema(values) if values.has_rules);
        node
    }

    fn own_keywords(&mut self, schema: &'a Value, path: &Path) -> Node {
        let mut flag = |keyword| {
            self.read(schema, keyword, path, Value::as_bool)
                .unwrap_or(false)
        };
        let (nullable, is_resource) = (flag("nullable"), flag("x-kubernetes-embedded-resource"));
        let mut preserves_unknown = flag("x-kubernetes-preserve-unknown-fields");
        let r#type = match (
            flag("x-kubernetes-int-or-string"),
            self.read(schema, "type", path, Value::as_str),
        ) {
            (true, _) => Type::IntOrString,
            (_, Some("object")) => Type::Object,
            (_, Some("array")) => Type::Array,
            (_, Some("string")) => Type::String,
            (_, Some("integer")) => Type::Integer,
            (_, Some("number")) => Type::Number,
            (_, Some("boolean")) => Type::Boolean,
            (_, None | Some("")) => Type::Any,
            // Projects ship mistakes such as `BoolString`, for which the generated types hold any JSON.
            (_, Some(_)) => {
                preserves_unknown = true;
                Type::Any
            }
        };
        let rules = self.list(schema, "x-kubernetes-validations", path);
        let pattern = self.read(schema, "pattern", path, Value::as_str);
        Node {
            r#type,
            nullable,
            preserves_unknown,
            is_resource,
            default: schema
                .get("default")
                .filter(|default| !default.is_null())
                .cloned(),
            members: self.list(schema, "enum", path).to_vec(),
            format: self
                .read(schema, "format", path, Value::as_str)
                .and_then(Format::named),
            pattern: pattern.map(|text| {
                self.patterns
                    .entry(text)
                    .or_insert_with(|| Pattern::new(text).into())
                    .clone()
            }),
            number: NumberLimits {
                minimum: self.bound(schema, ["minimum", "exclusiveMinimum"], path),
                maximum: self.bound(schema, ["maximum", "exclusiveMaximum"], path),
                multiple_of: self.read(schema, "multipleOf", path, Value::as_f64),
            },
            length: self.count(schema, ["minLength", "maxLength"], path),
            item_count: self.count(schema, ["minItems", "maxItems"], path),
            property_count: self.count(schema, ["minProperties", "maxProperties"], path),
            list_type: match self.read(schema, "x-kubernetes-list-type", path, Value::as_str) {
                Some("set") => ListType::Set,
                Some("map") => {
                    ListType::Map(self.names(schema, "x-kubernetes-list-map-keys", path))
                }
                _ => ListType::Atomic,
            },
            required: self.names(schema, "required", path),
            #[cfg(feature = "cel")]
            rules: rules
                .iter()
                .filter_map(|rule| self.rule(rule, path))
                .collect(),
            has_rules: !rules.is_empty(),
            ..Node::default()
        }
    }

    #[cfg(feature = "cel")]
    fn rule(&mut self, entry: &'a Value, path: &Path) -> Option<Arc<Rule>> {
        let Some(rule) = Rule::new(entry) else {
            self.report.add(
                &path.field("x-kubernetes-validations"),
                Reason::BadSchema,
                "each entry needs a `rule`",
            );
            return None;
        };
        Some(
            self.rules
                .entry(entry)
                .or_insert_with(|| rule.into())
                .clone(),
        )
    }

    fn junctions(&mut self, schema: &'a Value, path: &Path) -> Option<Box<Junctions>> {
        let mut branches = |keyword| -> Vec<Node> {
            let list_path = path.field(keyword);
            let schemas = self.list(schema, keyword, path).iter().enumerate();
            schemas
                .map(|(index, branch)| self.node(branch, &list_path.index(index)))
                .collect()
        };
        let (all_of, any_of, one_of) = (branches("allOf"), branches("anyOf"), branches("oneOf"));
        let not = self.child(schema, "not", path);
        let mut every_branch = all_of
            .iter()
            .chain(&any_of)
            .chain(&one_of)
            .chain(&not)
            .peekable();
        every_branch.peek()?;
        if every_branch.any(|branch| branch.has_rules) {
            self.report.add(
                path,
                Reason::BadSchema,
                "CEL rules may not stand inside allOf, anyOf, oneOf or not",
            );
        }
        Some(Box::new(Junctions {
            all_of,
            any_of,
            one_of,
            not,
        }))
    }

    fn child(&mut self, schema: &'a Value, keyword: &str, path: &Path) -> Option<Node> {
        self.read(schema, keyword, path, Some)
            .map(|child| self.node(child, &path.field(keyword)))
    }

    fn bound(
        &mut self,
        schema: &'a Value,
        [limit, exclusive]: [&str; 2],
        path: &Path,
    ) -> Option<Bound> {
        let is_exclusive = self
            .read(schema, exclusive, path, Value::as_bool)
            .unwrap_or(false);
        Some(Bound {
            limit: self.read(schema, limit, path, Value::as_f64)?,
            is_exclusive,
        })
    }

    fn count(&mut self, schema: &'a Value, keywords: [&str; 2], path: &Path) -> Count {
        let [min, max] = keywords.map(|keyword| {
            self.read(schema, keyword, path, Value::as_f64)
                .map(|n| n as usize)
        });
        Count { min, max }
    }

    fn names(&mut self, schema: &'a Value, keyword: &str, path: &Path) -> Vec<String> {
        let strings = |list: &Value| {
            list.as_array()?
                .iter()
                .map(|name| name.as_str().map(String::from))
                .collect()
        };
        self.read(schema, keyword, path, strings)
            .unwrap_or_default()
    }

    fn list(&mut self, schema: &'a Value, keyword: &str, path: &Path) -> &'a [Value] {
        self.read(schema, keyword, path, Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    fn read<T>(
        &mut self,
        schema: &'a Value,
        keyword: &str,
        path: &Path,
        convert: impl Fn(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = schema.get(keyword).filter(|value| !value.is_null())?;
        let converted = convert(value);
        if converted.is_none() {
            self.report.reject(
                &path.field(keyword),
                Reason::BadSchema,
                value,
                "this keyword has the wrong type",
            );
        }
        converted
    }
}
