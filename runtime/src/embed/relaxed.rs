//! A type's schema without its CEL rules and defaults.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::list_keys;

const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

/// The schema of `T` without CEL rules and defaults, as in `#[schemars(with = "Vec<Relaxed<HttpRouteRules>>")]`.
///
/// Use it where the API server refuses the rules, as it may inside a list, or where your object should store only
/// what its author wrote. A constraint that counts on a default goes too: the field is no longer required, a
/// `oneOf` or the like that tests it is left out, and a list-map with it as a key becomes a plain list.
///
/// It does not follow a `$ref`. Neither generated types nor kube's derive make one.
#[derive(Debug)]
pub struct Relaxed<T: ?Sized>(PhantomData<T>);

impl<T: JsonSchema + ?Sized> JsonSchema for Relaxed<T> {
    fn inline_schema() -> bool {
        T::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Relaxed{}", T::schema_name()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("crdsmith_runtime::Relaxed<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = T::json_schema(generator);
        RecursiveTransform(relax).transform(&mut schema);
        schema
    }
}

/// A node is relaxed before its children, so it still sees their defaults.
fn relax(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("x-kubernetes-validations");
    let is_defaulted_key = |key: &String| list_keys::property(schema, key).is_some_and(has_default);
    if list_keys::of(schema).iter().any(is_defaulted_key) {
        list_keys::make_atomic(schema);
    }
    for keyword in JUNCTORS.into_iter().chain(["minProperties"]) {
        let node = schema.as_value();
        if tests_a_default(keyword, &node[keyword], node) {
            schema.remove(keyword);
        }
    }
    if let Some(Value::Array(mut required)) = schema.remove("required") {
        required.retain(|name| !names_a_default(name, schema.as_value()));
        if !required.is_empty() {
            schema.insert("required".to_owned(), required.into());
        }
    }
}

/// Whether a keyword, on the `declared` schema or in one of its branches, may judge otherwise without defaults.
fn tests_a_default(keyword: &str, value: &Value, declared: &Value) -> bool {
    let in_branch = |branch: &Value, declared: &Value| {
        entries(branch).any(|(keyword, value)| tests_a_default(keyword, value, declared))
    };
    let mut list = value.as_array().into_iter().flatten();
    match keyword {
        "allOf" | "anyOf" | "oneOf" => list.any(|branch| in_branch(branch, declared)),
        "not" => in_branch(value, declared),
        "items" => in_branch(value, &declared["items"]),
        "required" => list.any(|name| names_a_default(name, declared)),
        "properties" => entries(value).any(|(name, branch)| {
            let property = &declared["properties"][name];
            has_default(property) || in_branch(branch, property)
        }),
        "minProperties" | "maxProperties" => {
            entries(&declared["properties"]).any(|(_, property)| has_default(property))
        }
        _ => false,
    }
}

fn names_a_default(name: &Value, object: &Value) -> bool {
    name.as_str()
        .is_some_and(|name| has_default(&object["properties"][name]))
}

fn has_default(schema: &Value) -> bool {
    !schema["default"].is_null()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
