//! Pairs the parts of an updated object with their old values.
//!
//! An update may keep an invalid value that it does not change, which Kubernetes calls ratcheting.

use std::collections::HashMap;

use serde_json::Value;

use super::schema::{ListType, Node};
use super::{lists, numbers};

/// Finds the old value of each item. Only an item of a list-map has one, and only if it has all its keys.
pub(super) struct OldItems<'a> {
    keys: &'a [String],
    by_key: HashMap<String, &'a Value>,
}

impl<'a> OldItems<'a> {
    pub fn new(list: &'a Node, old: Option<&'a Value>) -> Self {
        let (keys, items): (&[String], &[Value]) = match (&list.list_type, old) {
            (ListType::Map(keys), Some(Value::Array(items))) => (keys, items),
            _ => (&[], &[]),
        };
        // In reverse, so that the first of several items with one key wins.
        Self {
            keys,
            by_key: items
                .iter()
                .rev()
                .map(|item| (lists::key_of(item, keys), item))
                .collect(),
        }
    }

    pub fn get(&self, item: &Value) -> Option<&'a Value> {
        if self.by_key.is_empty() || self.keys.iter().any(|key| item.get(key).is_none()) {
            None
        } else {
            self.by_key.get(&lists::key_of(item, self.keys)).copied()
        }
    }
}

/// The server cannot pair a field that has no schema, and so treats it as changed.
pub(super) fn is_unchanged(node: &Node, value: &Value, old: Option<&Value>) -> bool {
    match (value, old, &node.items) {
        (_, None, _) => false,
        (Value::Object(fields), Some(Value::Object(old)), _) => {
            let same = |(name, field): (&String, _)| {
                node.member(name)
                    .is_some_and(|member| is_unchanged(member, field, old.get(name)))
            };
            fields.len() == old.len() && fields.iter().all(same)
        }
        (Value::Array(items), Some(Value::Array(earlier)), Some(item_node))
            if matches!(node.list_type, ListType::Map(_)) =>
        {
            let old_items = OldItems::new(node, old);
            items.len() == earlier.len()
                && items
                    .iter()
                    .all(|item| is_unchanged(item_node, item, old_items.get(item)))
        }
        (_, Some(old), _) => is_identical(value, old),
    }
}

fn is_identical(value: &Value, old: &Value) -> bool {
    match (value, old) {
        (Value::Number(number), Value::Number(old)) => numbers::is_as_stored(number, old),
        (Value::Array(items), Value::Array(old)) => {
            items.len() == old.len()
                && items
                    .iter()
                    .zip(old)
                    .all(|(item, old)| is_identical(item, old))
        }
        (Value::Object(fields), Value::Object(old)) => {
            fields.len() == old.len()
                && fields
                    .iter()
                    .all(|(name, field)| old.get(name).is_some_and(|old| is_identical(field, old)))
        }
        _ => value == old,
    }
}
