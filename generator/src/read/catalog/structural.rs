//! Rewrites the loose schemas of a CRD that prunes nothing into ones that `v1` accepts.
//!
//! The result keeps every field and takes every object that the original took. A constraint that a
//! structural schema cannot state is left out.

use super::legacy::{PRESERVE, open_schema};
use crate::read::json::Json;
use crate::read::schema::has_integer_and_string_branches;

const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

/// `v1` refuses `preserveUnknownFields: true`, so each object has to say it for itself.
pub(super) fn without_global_preservation(spec: &Json) -> Json {
    if spec.flag("preserveUnknownFields") != Some(true) {
        return spec.clone();
    }
    let version = |entry: &Json| {
        let written = entry
            .get("schema")
            .and_then(|schema| schema.get("openAPIV3Schema"));
        let schema = written.map_or_else(open_schema, root);
        entry.with("schema", Json::object([("openAPIV3Schema", schema)]))
    };
    let versions: Vec<Json> = spec.list("versions").iter().map(version).collect();
    spec.without(&["preserveUnknownFields"])
        .with("versions", versions)
}

fn root(written: &Json) -> Json {
    let mut root = written
        .without(&["additionalProperties"])
        .with("type", "object");
    let Some(mut properties) = root.get("properties").cloned() else {
        return node(&root);
    };
    for name in ["apiVersion", "kind"] {
        if let Some(schema) = properties.entry(name) {
            properties = properties.with(name, schema.with("type", "string"));
        }
    }
    root = node(&root.with("properties", properties.without(&["metadata"])));
    match (properties.entry("metadata"), root.get("properties")) {
        (Some(schema), Some(others)) => {
            root.with("properties", others.with("metadata", metadata(schema)))
        }
        _ => root,
    }
}

/// Only the name can be restricted.
fn metadata(written: &Json) -> Json {
    let names = ["generateName", "name"].into_iter().filter_map(|name| {
        let schema = written.get("properties")?.get(name)?;
        Some((name, node(&schema.with("type", "string"))))
    });
    let (bare, names) = (
        Json::object([("type", "object".into())]),
        Json::object(names),
    );
    match names.entries() {
        [] => bare,
        _ => bare.with("properties", names),
    }
}

fn node(written: &Json) -> Json {
    let mut node = written.clone();
    let type_name = written.text("type").filter(|name| !name.is_empty());
    if let Some(properties) = written.get("properties") {
        let properties = properties.entries().iter();
        let properties = properties.map(|(name, schema)| (&**name, self::node(schema)));
        node = node.with("properties", Json::object(properties));
    }
    for key in ["items", "additionalProperties"] {
        if let Some(child) = written.get(key).filter(|child| child.is_map()) {
            node = node.with(key, self::node(child));
        }
    }
    if type_name == Some("array") && !written.get("items").is_some_and(Json::is_map) {
        node = node.with("items", Json::object([(PRESERVE, true.into())]));
    }
    for junctor in JUNCTORS {
        if !branches(written, junctor).all(|branch| only_restricts(branch, &node)) {
            node = node.without(&[junctor]);
        }
    }
    if written.flag(INT_OR_STRING) == Some(true)
        || (type_name.is_none() && has_integer_and_string_branches(written))
    {
        return node.with(INT_OR_STRING, true);
    }
    match type_name {
        Some("object") | None => node.with(PRESERVE, true),
        Some(_) => node,
    }
}

fn branches<'a>(node: &'a Json, junctor: &str) -> impl Iterator<Item = &'a Json> {
    let only = node.get(junctor).filter(|value| value.is_map());
    node.list(junctor).iter().chain(only)
}

/// Whether a branch declares nothing, and speaks only of what `outer` declares.
fn only_restricts(branch: &Json, outer: &Json) -> bool {
    let fits =
        |inner: &Json, outer: Option<&Json>| outer.is_some_and(|one| only_restricts(inner, one));
    branch.entries().iter().all(|(key, value)| match &**key {
        "type" | "description" | "title" | "default" | "nullable" | "additionalProperties" => false,
        "items" => fits(value, outer.get("items")),
        "properties" => value.entries().iter().all(|(name, inner)| {
            let declared = outer.get("properties").and_then(|all| all.get(name));
            fits(inner, declared)
        }),
        key if JUNCTORS.contains(&key) => {
            branches(branch, key).all(|inner| only_restricts(inner, outer))
        }
        key => !key.starts_with("x-kubernetes-"),
    })
}
