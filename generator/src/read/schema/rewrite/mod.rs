//! Rewrites schemas in their JSON form, for reading, embedding or comparing.
//!
//! This works on JSON, because it must keep what the model leaves out: the author's spelling, and the
//! children of a node whose type is missing or wrong.

pub(crate) mod inlined;
pub(crate) mod published;
pub(crate) mod stored;
pub(crate) mod structural;

use super::PathSegment;
use crate::read::json::{Data, Entry, Json};

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

/// The schema of an object about which nothing is known.
pub(crate) fn open_object() -> Json {
    open_value().with("type", "object")
}

fn open_value() -> Json {
    Json::object([(PRESERVE, true.into())])
}

/// The schemas of a node's properties, items and map values.
pub(crate) fn children(node: &Json) -> impl Iterator<Item = &Json> {
    let properties = node.get("properties").map_or(&[][..], Json::entries);
    let elements = ["items", "additionalProperties"].map(|keyword| node.get(keyword));
    let elements = elements
        .into_iter()
        .flatten()
        .filter(|element| element.is_map());
    properties.iter().map(|(_, schema)| schema).chain(elements)
}

/// The node, with each of its [`children`] replaced.
pub(crate) fn map_children(
    node: &Json,
    mut change: impl FnMut(PathSegment, &Json) -> Json,
) -> Json {
    map_values(node, |(keyword, value)| match &**keyword {
        "items" if value.is_map() => change(PathSegment::Items, value),
        "additionalProperties" if value.is_map() => change(PathSegment::Values, value),
        "properties" => map_values(value, |(name, schema)| {
            change(PathSegment::Property(name.clone()), schema)
        }),
        _ => value.clone(),
    })
}

/// The branches of a node's `allOf`, `anyOf`, `oneOf` and `not`.
pub(crate) fn all_branches(node: &Json) -> impl Iterator<Item = &Json> {
    JUNCTORS.iter().flat_map(|junctor| branches(node, junctor))
}

/// The node, with each of its [branches](all_branches) replaced.
pub(crate) fn map_branches(node: &Json, mut change: impl FnMut(&Json) -> Json) -> Json {
    map_values(node, |(keyword, value)| match &value.data {
        _ if !JUNCTORS.contains(&&**keyword) => value.clone(),
        Data::List(branches) => Json {
            span: value.span,
            data: Data::List(branches.iter().map(&mut change).collect()),
        },
        _ => change(value),
    })
}

/// A value that is not a map is returned unchanged, so that the reader reports it.
fn map_values(map: &Json, mut change: impl FnMut(&Entry) -> Json) -> Json {
    if !map.is_map() {
        return map.clone();
    }
    let entries = map.entries().iter();
    let changed = entries.map(|entry| (entry.0.clone(), change(entry)));
    Json::map(map.span, changed.collect())
}

fn branches<'a>(node: &'a Json, junctor: &str) -> impl Iterator<Item = &'a Json> {
    let only = node.get(junctor).filter(|value| value.is_map());
    node.list(junctor).iter().chain(only)
}
