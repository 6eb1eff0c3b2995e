//! Checks that list-sets have distinct items, and list-maps distinct keys.

use std::collections::HashSet;

use serde_json::Value;

use super::errors::Reason;
use super::numbers;
use super::path::Path;
use super::report::Report;
use super::schema::{ListType, Node};

pub(super) fn check(root: &Node, object: &Value) -> Report {
    let mut report = Report::default();
    root.walk(object, &Path::Root, &mut |node, value, path| {
        let Some(items) = value.as_array().filter(|items| items.len() > 1) else {
            return;
        };
        let mut seen = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            let identity = match &node.list_type {
                ListType::Atomic => return,
                ListType::Set => canonical(item.clone()),
                ListType::Map(keys) => key_of(item, keys),
            };
            if let Some(repeated) = seen.replace(identity) {
                report.add(&path.index(index), Reason::Duplicate, repeated);
            }
        }
    });
    report
}

/// The key fields of a list-map's item, as JSON text.
pub(super) fn key_of(item: &Value, keys: &[String]) -> String {
    canonical(
        keys.iter()
            .filter_map(|key| Some((key, item.get(key)?.clone())))
            .collect(),
    )
}

fn canonical(mut value: Value) -> String {
    // Another crate in the build may have made serde_json keep the order of fields.
    value.sort_all_objects();
    children(&mut value).for_each(write_as_go);
    value.to_string()
}

/// The server compares objects and lists by their JSON, in which `1.0` is `1`.
fn write_as_go(value: &mut Value) {
    match value.as_number().and_then(numbers::stored_integer) {
        Some(integer) => *value = integer.into(),
        None => children(value).for_each(write_as_go),
    }
}

fn children(value: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match value {
        Value::Array(items) => Box::new(items.iter_mut()),
        Value::Object(fields) => Box::new(fields.values_mut()),
        _ => Box::new(std::iter::empty()),
    }
}
