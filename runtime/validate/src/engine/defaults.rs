//! Fills in defaults, and drops the nulls that a schema does not allow.

use serde_json::Value;

use super::schema::Node;

pub(super) fn apply(node: &Node, value: &mut Value) {
    if let Some(default) = node
        .default
        .as_ref()
        .filter(|_| value.is_null() && !node.nullable)
    {
        value.clone_from(default);
    }
    match (value, &node.items) {
        // A null item stays, and then fails its type.
        (Value::Array(items), Some(item_node)) => {
            items.iter_mut().for_each(|item| apply(item_node, item))
        }
        (Value::Object(fields), _) => {
            for (name, property) in &node.properties {
                if let Some(default) = &property.default {
                    fields.entry(name).or_insert_with(|| default.clone());
                }
            }
            fields.retain(|name, field| {
                node.member(name).is_none_or(|member| {
                    apply(member, field);
                    member.nullable || !field.is_null()
                })
            });
        }
        _ => {}
    }
}
