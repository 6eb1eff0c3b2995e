//! Rewrites the loose schemas of a CRD that prunes nothing into ones that `v1` accepts.
//!
//! The result keeps every field and takes every object that the original took. A constraint that a
//! structural schema cannot state is left out.

use super::{INT_OR_STRING, JUNCTORS, PRESERVE, branches, map_children, open_value};
use crate::read::json::Json;
use crate::read::schema::read::has_integer_and_string_branches;

pub(crate) fn root(written: &Json) -> Json {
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

/// A structural schema may restrict only `name` and `generateName` in the metadata.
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
    let mut node = map_children(written, |_, child| node(child));
    let type_name = written.text("type").filter(|name| !name.is_empty());
    if type_name == Some("array") && !written.get("items").is_some_and(Json::is_map) {
        node = node.with("items", open_value());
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

/// Whether a branch only constrains what `outer` declares, as a structural schema requires.
fn only_restricts(branch: &Json, outer: &Json) -> bool {
    let fits = |inner: &Json, outer: Option<&Json>| {
        outer.is_some_and(|outer| only_restricts(inner, outer))
    };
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
