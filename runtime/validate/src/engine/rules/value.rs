//! CEL values that read an object in place, typed by its schema.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use base64::Engine;
use chrono::{DateTime, TimeDelta};
use kube_cel::cel::objects::{Key, OptionalValue};
use kube_cel::cel::{self, ExecutionError};
use serde_json::{Map, Value as Json};

use crate::engine::formats::time;
use crate::engine::numbers;
use crate::engine::schema::{ListType, Node, Type, UNDECLARED};

/// Why an expression has no value.
#[derive(Clone)]
pub enum Fault {
    /// It would fail on the server too, as on a missing key.
    Failed(String),
    /// It is beyond this evaluator.
    Unsupported(String),
}

pub type Outcome<'a> = Result<Value<'a>, Fault>;

#[derive(Clone)]
pub enum Value<'a> {
    Scalar(cel::Value),
    /// An object or map in the document.
    Fields(&'a Map<String, Json>, &'a Node),
    /// A map that the expression made.
    Map(Rc<[(Value<'a>, Value<'a>)]>),
    /// An item that cannot be read is a fault only once it is used.
    List(Rc<[Outcome<'a>]>, &'a ListType),
    Optional(Option<Rc<Value<'a>>>),
    Url(Rc<str>),
    Type(&'a str),
}

impl Fault {
    pub fn no_overload() -> Self {
        Self::Failed("no such overload".to_owned())
    }
}

impl From<ExecutionError> for Fault {
    fn from(error: ExecutionError) -> Self {
        match error {
            ExecutionError::UndeclaredReference(name) => {
                Self::Unsupported(format!("`{name}` is not supported"))
            }
            ExecutionError::InvalidArgumentCount { .. } => Self::Unsupported(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl<'a> Value<'a> {
    pub fn read(json: &'a Json, node: &'a Node) -> Outcome<'a> {
        let unreadable = || Fault::Failed(format!("CEL cannot read {json} as its declared type"));
        Ok(match json {
            Json::Null => Self::Scalar(cel::Value::Null),
            Json::Bool(flag) => Self::scalar(*flag),
            Json::Number(number) => match (node.r#type, number.as_i64()) {
                // The schema lets `3.0` pass for an integer, but CEL does not.
                (Type::Integer | Type::IntOrString, None) => return Err(unreadable()),
                (Type::Number, _) | (_, None) => Self::scalar(numbers::float(number)),
                (_, Some(integer)) => Self::scalar(integer),
            },
            Json::String(text) => Self::Scalar(formatted(text, node).ok_or_else(unreadable)?),
            Json::Array(_) if node.r#type == Type::String => return Err(unreadable()),
            Json::Array(items) => {
                let item_node = node.items.as_deref().unwrap_or(&UNDECLARED);
                Self::List(
                    items
                        .iter()
                        .map(|item| Self::read(item, item_node))
                        .collect(),
                    &node.list_type,
                )
            }
            Json::Object(fields) => Self::Fields(fields, node),
        })
    }

    pub fn scalar(value: impl Into<cel::Value>) -> Self {
        Self::Scalar(value.into())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().map(Ok).collect(), &ListType::Atomic)
    }

    pub fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub fn as_bool(&self) -> Result<bool, Fault> {
        if let Self::Scalar(cel::Value::Bool(flag)) = self {
            Ok(*flag)
        } else {
            Err(Fault::no_overload())
        }
    }

    pub fn as_str(&self) -> Result<&str, Fault> {
        if let Self::Scalar(cel::Value::String(text)) = self {
            Ok(text)
        } else {
            Err(Fault::no_overload())
        }
    }

    /// A field of an object, the value of a map's key, or the item at an index.
    pub fn get(&self, key: &Self) -> Result<Option<Self>, Fault> {
        match (self, key) {
            (Self::List(items, _), Self::Scalar(cel::Value::Int(index))) => usize::try_from(*index)
                .ok()
                .and_then(|index| items.get(index))
                .cloned()
                .transpose(),
            (Self::Map(entries), _) => Ok(entries
                .iter()
                .find(|(found, _)| matches!(found.equals(key), Ok(true)))
                .map(|entry| entry.1.clone())),
            _ => self.field(key.as_str()?),
        }
    }

    pub fn field(&self, name: &str) -> Result<Option<Self>, Fault> {
        match self {
            Self::Fields(fields, node) => {
                let is_object = !node.properties.is_empty();
                let name = if is_object {
                    unescape(name)
                } else {
                    name.into()
                };
                // A null field counts as absent, but a null in a map does not.
                let found = fields
                    .get(&*name)
                    .filter(|field| !(is_object && field.is_null()));
                found
                    .map(|field| Self::read(field, node.member(&name).unwrap_or(&UNDECLARED)))
                    .transpose()
            }
            Self::Map(_) => self.get(&Self::scalar(name)),
            _ => Err(Fault::no_overload()),
        }
    }

    /// A list's indices and items, or a map's keys and values.
    pub fn entries(&self) -> Result<Vec<(Self, Outcome<'a>)>, Fault> {
        let read = |node: &'a Node, name: &str, field| {
            Self::read(field, node.member(name).unwrap_or(&UNDECLARED))
        };
        Ok(match self {
            Self::List(items, _) => (0_i64..)
                .map(Self::scalar)
                .zip(items.iter().cloned())
                .collect(),
            Self::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.clone(), Ok(value.clone())))
                .collect(),
            Self::Fields(fields, node) => fields
                .iter()
                .map(|(name, field)| (Self::scalar(name.as_str()), read(node, name, field)))
                .collect(),
            _ => return Err(Fault::no_overload()),
        })
    }

    pub fn equals(&self, other: &Self) -> Result<bool, Fault> {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => Ok(a == b),
            (Self::Type(a), Self::Type(b)) => Ok(a == b),
            (Self::Url(a), Self::Url(b)) => Ok(a == b),
            (Self::Optional(Some(a)), Self::Optional(Some(b))) => a.equals(b),
            (Self::Optional(None), Self::Optional(None)) => Ok(true),
            (Self::List(a, _), Self::List(b, _)) if a.len() != b.len() => Ok(false),
            (Self::List(a, ListType::Atomic), Self::List(b, _)) => {
                all(a.iter().zip(b.iter()), |(a, b)| {
                    a.clone()?.equals(&b.clone()?)
                })
            }
            // Order means nothing in a set or a list-map.
            (Self::List(a, _), Self::List(b, _)) => {
                Ok(all(b.iter(), |item| contains(a, &item.clone()?))?
                    && all(a.iter(), |item| contains(b, &item.clone()?))?)
            }
            (Self::Fields(a, node), Self::Fields(b, _)) => Ok(a.len() == b.len()
                && all(a.iter(), |(name, a)| {
                    let node = node.member(name).unwrap_or(&UNDECLARED);
                    b.get(name).map_or(Ok(false), |b| {
                        Self::read(a, node)?.equals(&Self::read(b, node)?)
                    })
                })?),
            (Self::Fields(..) | Self::Map(_), Self::Fields(..) | Self::Map(_)) => {
                let entries = self.entries()?;
                Ok(entries.len() == other.entries()?.len()
                    && all(entries, |(key, a)| {
                        other.get(&key)?.map_or(Ok(false), |b| a?.equals(&b))
                    })?)
            }
            _ => Ok(false),
        }
    }

    /// A copy in the form that kube-cel's functions take.
    pub fn to_library(&self) -> Result<cel::Value, Fault> {
        Ok(match self {
            Self::Scalar(scalar) => scalar.clone(),
            Self::List(items, _) => items
                .iter()
                .map(|item| item.clone()?.to_library())
                .collect::<Result<Vec<_>, _>>()?
                .into(),
            Self::Fields(..) | Self::Map(_) => {
                let entry = |(key, value): (Self, Outcome)| {
                    let key: Key = key
                        .to_library()?
                        .try_into()
                        .map_err(|_| Fault::no_overload())?;
                    Ok((key, value?.to_library()?))
                };
                self.entries()?
                    .into_iter()
                    .map(entry)
                    .collect::<Result<HashMap<_, _>, Fault>>()?
                    .into()
            }
            Self::Optional(_) | Self::Url(_) | Self::Type(_) => {
                return Err(Fault::Unsupported(
                    "this use of an optional, URL or type is not supported".to_owned(),
                ));
            }
        })
    }

    pub fn from_library(value: &cel::Value) -> Self {
        match (value, <&OptionalValue>::try_from(value)) {
            (_, Ok(optional)) => Self::optional(optional.value().map(Self::from_library)),
            (cel::Value::List(items), _) => Self::list(items.iter().map(Self::from_library)),
            (cel::Value::Map(map), _) => Self::Map(
                map.map
                    .iter()
                    .map(|(key, value)| (Self::scalar(key), Self::from_library(value)))
                    .collect(),
            ),
            _ => Self::Scalar(value.clone()),
        }
    }
}

pub fn contains<'a>(items: &[Outcome<'a>], wanted: &Value<'a>) -> Result<bool, Fault> {
    all(items, |item| Ok(!item.clone()?.equals(wanted)?)).map(|none| !none)
}

fn all<T>(
    items: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> Result<bool, Fault>,
) -> Result<bool, Fault> {
    items
        .into_iter()
        .map(test)
        .find(|outcome| !matches!(outcome, Ok(true)))
        .unwrap_or(Ok(true))
}

fn formatted(text: &str, node: &Node) -> Option<cel::Value> {
    let timestamp = |text: &str| {
        DateTime::parse_from_rfc3339(text)
            .ok()
            .map(|time| time.to_utc().fixed_offset())
    };
    Some(
        match node
            .format
            .filter(|_| node.r#type == Type::String)
            .map(|format| format.name)
        {
            Some("duration") => {
                cel::Value::Duration(TimeDelta::nanoseconds(time::lenient_duration(text)?))
            }
            Some("date") => cel::Value::Timestamp(timestamp(&format!("{text}T00:00:00Z"))?),
            // The format forgives lower case, but CEL's reading does not.
            Some("date-time") => {
                cel::Value::Timestamp(timestamp(text).filter(|_| !text.contains(['t', 'z']))?)
            }
            // The format demands the standard alphabet and CEL reads the URL one, so `+` and `/` fail on the server too.
            Some("byte") => base64::prelude::BASE64_URL_SAFE.decode(text).ok()?.into(),
            _ => text.into(),
        },
    )
}

/// The property that a CEL identifier stands for, such as `x-y` for `x__dash__y`.
fn unescape(identifier: &str) -> Cow<'_, str> {
    const ESCAPES: [(&str, &str); 4] = [
        ("__underscores__", "__"),
        ("__dot__", "."),
        ("__dash__", "-"),
        ("__slash__", "/"),
    ];
    if !identifier.contains("__") {
        return identifier.into();
    }
    let (mut name, mut rest) = (String::new(), identifier);
    while let Some(c) = rest.chars().next() {
        let plain = &rest[..c.len_utf8()];
        let (written, meant) = ESCAPES
            .into_iter()
            .find(|(escape, _)| rest.starts_with(escape))
            .unwrap_or((plain, plain));
        name.push_str(meant);
        rest = &rest[written.len()..];
    }
    // A reserved word is wrapped, as in `__namespace__`.
    let reserved = identifier
        .strip_prefix("__")
        .and_then(|rest| rest.strip_suffix("__"))
        .filter(|_| name == identifier);
    reserved.map_or(name.into(), Cow::from)
}
