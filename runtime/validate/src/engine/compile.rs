//! Compiles an OpenAPI schema into nodes.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::errors::Reason;
use super::numbers::{Bound, NumberFormat, NumberLimits};
use super::path::Path;
use super::pattern::Pattern;
use super::release::KubernetesVersion;
use super::report::Report;
use super::rule::Rule;
use super::schema::{Additional, Count, DefaultValue, Junctors, ListType, Node, Type};
use crate::syntax::format::{CelType, Format};

/// Real schemas repeat their patterns and rules many times over, so equal ones are shared.
#[derive(Default)]
pub(super) struct Compiler<'a> {
    pub report: Report,
    release: KubernetesVersion,
    patterns: HashMap<&'a str, Arc<Pattern>>,
    rules: HashMap<&'a Value, Arc<Rule>>,
}

impl<'a> Compiler<'a> {
    pub fn new(release: KubernetesVersion) -> Self {
        Self {
            release,
            ..Self::default()
        }
    }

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
        let defaulted = node
            .properties
            .iter()
            .filter(|(_, property)| property.default.is_some());
        node.defaulted = defaulted.map(|(name, _)| name.clone()).collect();
        node.items = self.child(schema, "items", path).map(Box::new);
        node.additional = match &schema["additionalProperties"] {
            Value::Null => Additional::Unset,
            Value::Bool(true) => Additional::Allowed,
            Value::Bool(false) => Additional::Forbidden,
            values => Additional::Schema(Box::new(
                self.node(values, &path.field("additionalProperties")),
            )),
        };
        node.junctors = self.junctors(schema, path);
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
        let is_incomplete = flag("x-crdsmith-incomplete");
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
        let format = self.read(schema, "format", path, Value::as_str);
        let is_typed = self.release.has_typed_formats();
        let may_be_text = matches!(r#type, Type::String | Type::IntOrString | Type::Any);
        Node {
            r#type,
            nullable,
            preserves_unknown,
            is_resource,
            is_incomplete,
            default: schema
                .get("default")
                .filter(|default| !default.is_null())
                .map(DefaultValue::new),
            members: self.list(schema, "enum", path).to_vec(),
            format: format
                .filter(|_| may_be_text || !is_typed)
                .and_then(Format::named)
                .filter(|format| self.release.knows(*format)),
            cel_type: format.and_then(CelType::of_format),
            pattern: pattern.map(|text| {
                self.patterns
                    .entry(text)
                    .or_insert_with(|| Pattern::new(text).into())
                    .clone()
            }),
            number: NumberLimits {
                format: number_format(r#type, format).filter(|_| is_typed),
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
            rules: rules
                .iter()
                .filter_map(|rule| self.rule(rule, path))
                .collect(),
            has_rules: !rules.is_empty(),
            ..Node::default()
        }
    }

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

    fn junctors(&mut self, schema: &'a Value, path: &Path) -> Option<Box<Junctors>> {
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
        Some(Box::new(Junctors {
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

fn number_format(declared: Type, format: Option<&str>) -> Option<NumberFormat> {
    match (declared, format) {
        (Type::Integer, Some("int32")) => Some(NumberFormat::Int32),
        (Type::Integer, _) => Some(NumberFormat::Int64),
        (Type::Number, Some("float")) => Some(NumberFormat::Float),
        _ => None,
    }
}
