//! The keywords of a schema node, apart from its type and its children.

use std::sync::Arc;

use openapiv3::AnySchema;
use serde_json::Number;

use super::Schema;
use crate::diagnostic::Span;
use crate::read::json::{Data, Entry, Json};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keywords {
    /// Never null: the API server takes `default: null` for no default.
    pub default: Option<Json>,
    pub format: Option<String>,
    /// `enum` as written, whatever the types of its members.
    pub members: Vec<Json>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<Number>,
    /// `minLength` and `maxLength`, which count characters.
    pub length: Count,
    pub pattern: Option<String>,
    pub items: Count,
    pub has_unique_items: bool,
    pub list_type: Option<ListType>,
    pub list_map_keys: Vec<Arc<str>>,
    pub properties: Count,
    /// `required` as written, including keys that are not declared properties.
    pub required: Vec<String>,
    /// `additionalProperties: false`.
    pub forbids_undeclared: bool,
    pub map_type: Option<MapType>,
    pub rules: Vec<Rule>,
    pub junctors: Junctors,
    /// The remaining keywords, sorted by name: those without a field here, such as `title` and extensions,
    /// and those without an effect, such as `uniqueItems: false`.
    pub others: Vec<Entry>,
}

impl Keywords {
    /// Whether a bound, a member or the default does not fit in an `i32`. Go's `uint32` has the format `int32` too.
    pub fn goes_beyond_32_bits(&self) -> bool {
        let bounds = self
            .minimum
            .iter()
            .chain(&self.maximum)
            .map(|bound| &bound.value);
        let values = self.members.iter().chain(&self.default);
        let values = values.filter_map(|value| match &value.data {
            Data::Number(number) => Some(number),
            _ => None,
        });
        let narrow = f64::from(i32::MIN)..=f64::from(i32::MAX);
        (bounds.chain(values).filter_map(Number::as_f64)).any(|number| !narrow.contains(&number))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    /// Read from the JSON, because openapiv3's `f64` would lose digits.
    pub value: Number,
    pub is_exclusive: bool,
}

/// Both ends are inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Count {
    pub min: Option<usize>,
    pub max: Option<usize>,
}

/// `x-kubernetes-list-type`. The default is atomic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ListType {
    Atomic,
    Set,
    Map,
}

/// `x-kubernetes-map-type`. The default is granular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MapType {
    Atomic,
    Granular,
}

/// An item of `x-kubernetes-validations`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Rule {
    /// The CEL expression.
    pub source: Arc<str>,
    pub has_optional_old_self: bool,
    pub message: Option<Arc<str>>,
    pub message_expression: Option<Arc<str>>,
    pub reason: Option<Arc<str>>,
    pub field_path: Option<Arc<str>>,
}

/// `allOf`, `anyOf`, `oneOf` and `not`. A branch without a `type` takes the form that its children imply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Junctors {
    /// Empty if its only branch just wraps a `$ref`.
    pub all_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub not: Option<Box<Schema>>,
}

impl Keywords {
    /// `parsed` is openapiv3's reading of `node`.
    pub(super) fn new(node: &Json, parsed: AnySchema, junctors: Junctors) -> Self {
        let number = |name| match &node.get(name)?.data {
            Data::Number(number) => Some(number.clone()),
            _ => None,
        };
        let bound = |name, is_exclusive: Option<bool>| {
            Some(Bound {
                value: number(name)?,
                is_exclusive: is_exclusive == Some(true),
            })
        };
        let count = |min, max| Count { min, max };
        let keys = node.list("x-kubernetes-list-map-keys").iter();
        let rules = node.list("x-kubernetes-validations").iter();
        let mut keywords = Self {
            default: node.get("default").cloned(),
            format: parsed.format,
            members: node.list("enum").to_vec(),
            minimum: bound("minimum", parsed.exclusive_minimum),
            maximum: bound("maximum", parsed.exclusive_maximum),
            multiple_of: number("multipleOf"),
            length: count(parsed.min_length, parsed.max_length),
            pattern: parsed.pattern,
            items: count(parsed.min_items, parsed.max_items),
            has_unique_items: parsed.unique_items == Some(true),
            list_type: node
                .text("x-kubernetes-list-type")
                .and_then(ListType::named),
            list_map_keys: keys.filter_map(Json::as_text).cloned().collect(),
            properties: count(parsed.min_properties, parsed.max_properties),
            required: parsed.required,
            forbids_undeclared: node.flag("additionalProperties") == Some(false),
            map_type: node.text("x-kubernetes-map-type").and_then(MapType::named),
            rules: rules.filter_map(Rule::read).collect(),
            junctors,
            others: Vec::new(),
        };
        let entries = node.entries().iter();
        let others =
            entries.filter(|(name, value)| !value.is_null() && !keywords.is_modelled(name));
        keywords.others = others.cloned().collect();
        keywords
    }

    /// Merges the keywords beside a `$ref` with those of its target, `inner`. The former take precedence.
    pub fn over(&self, inner: &Self) -> Self {
        fn either<T: Clone + Default + PartialEq>(outer: &T, inner: &T) -> T {
            if *outer == T::default() { inner } else { outer }.clone()
        }
        let count = |outer: Count, inner: Count| Count {
            min: outer.min.or(inner.min),
            max: outer.max.or(inner.max),
        };
        let others = Json::map(Span::NOWHERE, [&inner.others[..], &self.others].concat());
        Self {
            default: either(&self.default, &inner.default),
            format: either(&self.format, &inner.format),
            members: either(&self.members, &inner.members),
            minimum: either(&self.minimum, &inner.minimum),
            maximum: either(&self.maximum, &inner.maximum),
            multiple_of: either(&self.multiple_of, &inner.multiple_of),
            length: count(self.length, inner.length),
            pattern: either(&self.pattern, &inner.pattern),
            items: count(self.items, inner.items),
            has_unique_items: self.has_unique_items || inner.has_unique_items,
            list_type: self.list_type.or(inner.list_type),
            list_map_keys: either(&self.list_map_keys, &inner.list_map_keys),
            properties: count(self.properties, inner.properties),
            required: either(&self.required, &inner.required),
            forbids_undeclared: self.forbids_undeclared || inner.forbids_undeclared,
            map_type: self.map_type.or(inner.map_type),
            rules: [&self.rules[..], &inner.rules].concat(),
            junctors: either(&self.junctors, &inner.junctors),
            others: others.entries().to_vec(),
        }
    }

    /// Whether a field of `Keywords` or of `Schema` represents this keyword.
    fn is_modelled(&self, keyword: &str) -> bool {
        let is_exclusive =
            |bound: &Option<Bound>| bound.as_ref().is_some_and(|bound| bound.is_exclusive);
        match keyword {
            "type"
            | "description"
            | "properties"
            | "items"
            | "additionalProperties"
            | "$ref"
            | "nullable"
            | "default"
            | "format"
            | "pattern"
            | "required"
            | "minimum"
            | "maximum"
            | "multipleOf"
            | "minLength"
            | "maxLength"
            | "minItems"
            | "maxItems"
            | "minProperties"
            | "maxProperties"
            | "allOf"
            | "anyOf"
            | "oneOf"
            | "not" => true,
            "x-kubernetes-int-or-string" | "x-kubernetes-preserve-unknown-fields" => true,
            "enum" => !self.members.is_empty(),
            "exclusiveMinimum" => is_exclusive(&self.minimum),
            "exclusiveMaximum" => is_exclusive(&self.maximum),
            "uniqueItems" => self.has_unique_items,
            "x-kubernetes-list-type" => self.list_type.is_some(),
            "x-kubernetes-list-map-keys" => !self.list_map_keys.is_empty(),
            "x-kubernetes-map-type" => self.map_type.is_some(),
            "x-kubernetes-validations" => !self.rules.is_empty(),
            _ => false,
        }
    }
}

impl ListType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Atomic => "atomic",
            Self::Set => "set",
            Self::Map => "map",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let all = [Self::Atomic, Self::Set, Self::Map];
        all.into_iter().find(|list_type| list_type.name() == name)
    }
}

impl MapType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Atomic => "atomic",
            Self::Granular => "granular",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let all = [Self::Atomic, Self::Granular];
        all.into_iter().find(|map_type| map_type.name() == name)
    }
}

impl Rule {
    fn read(json: &Json) -> Option<Self> {
        let text = |key| json.get(key)?.as_text().cloned();
        Some(Self {
            source: text("rule")?,
            has_optional_old_self: json.flag("optionalOldSelf") == Some(true),
            message: text("message"),
            message_expression: text("messageExpression"),
            reason: text("reason"),
            field_path: text("fieldPath"),
        })
    }
}
