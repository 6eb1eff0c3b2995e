//! Normalizes a CRD's version as the API server does on storing it, so that a CRD compares equal to its own dump.

use serde_json::Number;

use crate::read::json::{Data, Json};
use crate::read::schema::vocabulary;

/// Normalizes an entry of `spec.versions`. It drops `storage`, which changes from release to release.
pub(crate) fn version(entry: &Json) -> Json {
    let entries = entry.entries().iter().filter_map(|(key, value)| {
        let value = match &**key {
            "storage" => return None,
            "schema" => schema(value.get("openAPIV3Schema")?),
            _ => go_struct(value),
        };
        (!is_omitted(&value)).then_some((&**key, value))
    });
    Json::object(entries)
}

pub(crate) fn schema(node: &Json) -> Json {
    if !node.is_map() && !node.is_null() {
        return node.clone();
    }
    let known = node.entries().iter();
    let known = known.filter(|(key, value)| vocabulary::is_keyword(key) && !value.is_null());
    let entries = known.filter_map(|(key, value)| {
        let kept = match &**key {
            "default" | "example" => return Some((&**key, value.clone())),
            "items" | "additionalProperties" | "not" => return Some((&**key, schema(value))),
            "minimum" | "maximum" | "multipleOf" => as_float(value),
            "allOf" | "anyOf" | "oneOf" => {
                value.items().iter().map(schema).collect::<Vec<_>>().into()
            }
            "properties" => {
                let properties = value.entries().iter();
                Json::object(properties.map(|(name, property)| (&**name, schema(property))))
            }
            "x-kubernetes-validations" => go_struct(value),
            _ => value.clone(),
        };
        (!is_omitted(&kept)).then_some((&**key, kept))
    });
    Json::object(entries)
}

/// Drops the empty fields of a Go struct, or of each struct in a list.
fn go_struct(value: &Json) -> Json {
    match &value.data {
        Data::List(items) => items.iter().map(go_struct).collect::<Vec<_>>().into(),
        Data::Map(entries) => {
            let is_kept = |field: &Json| {
                let is_zero = field.data == Data::Number(0.into());
                // `status: {}` turns the subresource on.
                field.is_map() || !(is_zero || is_omitted(field))
            };
            let kept = entries.iter().filter(|(_, field)| is_kept(field));
            Json::object(kept.map(|(key, field)| (&**key, go_struct(field))))
        }
        _ => value.clone(),
    }
}

/// Go's `omitempty`.
fn is_omitted(value: &Json) -> bool {
    match &value.data {
        Data::Null | Data::Bool(false) => true,
        Data::Bool(true) | Data::Number(_) => false,
        Data::Text(text) => text.is_empty(),
        Data::List(items) => items.is_empty(),
        Data::Map(entries) => entries.is_empty(),
    }
}

fn as_float(bound: &Json) -> Json {
    let float = match &bound.data {
        Data::Number(number) => number.as_f64().and_then(Number::from_f64),
        _ => None,
    };
    float.map_or_else(|| bound.clone(), |float| Data::Number(float).into())
}
