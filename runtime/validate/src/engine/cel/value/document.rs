//! Reads JSON as CEL sees it, which depends on its schema.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use serde_json::{Map, Value as Json};

use super::{EvalResult, List, Text, Value};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::types::Timestamp;
use crate::engine::formats::time;
use crate::engine::numbers;
use crate::engine::schema::{Node, Type, UNDECLARED};
use crate::syntax::cel;
use crate::syntax::format::CelType;

/// The format demands the standard alphabet and CEL reads the URL one, so `+` and `/` fail on the server too.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

/// All that a rule sees of a resource's metadata.
static METADATA: LazyLock<Node> = LazyLock::new(|| Node {
    r#type: Type::Object,
    properties: ["name", "generateName"]
        .map(|name| (name.to_owned(), Node::default()))
        .into(),
    ..Node::default()
});

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub json: &'a Map<String, Json>,
    pub node: &'a Node,
}

impl<'a> Value<'a> {
    pub(in crate::engine) fn read(json: &'a Json, node: &'a Node) -> EvalResult<'a> {
        let unreadable = || EvalError::failed("CEL cannot read a value as its declared type");
        Ok(match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => match (node.r#type, number.as_i64()) {
                // The schema lets `3.0` pass for an integer, but CEL does not.
                (Type::Integer | Type::IntOrString, None) => return Err(unreadable()),
                (Type::Number, _) | (_, None) => Self::Double(numbers::float(number)),
                (_, Some(integer)) => Self::Int(integer),
            },
            Json::String(text) => Self::formatted(text, node).ok_or_else(unreadable)?,
            Json::Array(_) if node.r#type == Type::String => return Err(unreadable()),
            Json::Array(items) => Self::List(List::Stored(items, node)),
            Json::Object(json) => Self::Fields(Fields { json, node }),
        })
    }

    fn formatted(text: &'a str, node: &Node) -> Option<Self> {
        Some(
            match node.cel_type.filter(|_| node.r#type == Type::String) {
                Some(CelType::Duration) => Self::Duration(time::lenient_duration(text)?),
                Some(CelType::Date) => {
                    Self::Timestamp(Timestamp::parse(&format!("{text}T00:00:00Z"))?)
                }
                Some(CelType::DateTime) => Self::Timestamp(Timestamp::parse(text)?),
                Some(CelType::Bytes) => Self::Bytes(BASE64.decode(text).ok()?.into()),
                None => Self::String(Text::Borrowed(text)),
            },
        )
    }

    /// The same part of the document, read as plain JSON.
    pub fn without_schema(&self) -> Self {
        match self {
            Self::Fields(fields) => Self::Fields(Fields {
                node: &UNDECLARED,
                ..*fields
            }),
            Self::List(List::Stored(items, _)) => Self::List(List::Stored(items, &UNDECLARED)),
            other => other.clone(),
        }
    }
}

impl<'a> Fields<'a> {
    /// Whether this is an object and not a map. Only an object's keys are escaped.
    fn is_object(self) -> bool {
        self.node.is_resource || !self.node.properties.is_empty()
    }

    /// `None` for a field that the schema preserves but hides from rules.
    pub(super) fn node_of(self, name: &str) -> Option<&'a Node> {
        match name {
            "metadata" if self.node.is_resource => Some(&METADATA),
            "apiVersion" | "kind" if self.node.is_resource => Some(&UNDECLARED),
            _ if self.node.r#type == Type::Any => self.node.member(name).or(Some(&UNDECLARED)),
            _ => self.node.member(name),
        }
    }

    pub(super) fn get(self, identifier: &str) -> Option<EvalResult<'a>> {
        if self.is_object() {
            self.field(&cel::unescape(identifier)?)
        } else {
            self.field(identifier)
        }
    }

    /// A null field counts as absent, but a null in a map does not.
    fn field(self, name: &str) -> Option<EvalResult<'a>> {
        let json = self.json.get(name)?;
        let node = self.node_of(name)?;
        (!(json.is_null() && self.is_object())).then(|| Value::read(json, node))
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (Value<'a>, EvalResult<'a>)> {
        self.json.iter().map(move |(name, json)| {
            let key = if self.is_object() {
                Text::Owned(cel::escape(name).into())
            } else {
                Text::Borrowed(name)
            };
            let value = match self.node_of(name) {
                Some(node) => Value::read(json, node),
                None => Err(EvalError::unsupported("a loop over undeclared fields")),
            };
            (Value::String(key), value)
        })
    }
}
