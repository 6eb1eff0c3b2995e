//! Removes the fields that a schema does not declare.

use serde_json::Value;

use super::errors::Reason;
use super::metadata;
use super::path::Path;
use super::report::Report;
use super::schema::{Additional, Node, UNDECLARED};

/// Notes each removed field in `unknown`, and in `report` each resource whose metadata cannot be read.
pub(super) struct Pruner<'a> {
    pub unknown: &'a mut Report,
    pub report: &'a mut Report,
}

impl Pruner<'_> {
    pub fn prune(&mut self, node: &Node, value: &mut Value, path: &Path) {
        self.prune_below(node, node.preserves_unknown, value, path);
    }

    fn prune_below(&mut self, node: &Node, preserve: bool, value: &mut Value, path: &Path) {
        match value {
            Value::Array(items) => {
                let item_node = node.items.as_deref().unwrap_or(&UNDECLARED);
                // A list that preserves unknown fields does so for its items.
                let preserve = preserve || item_node.preserves_unknown;
                for (index, item) in items.iter_mut().enumerate() {
                    self.prune_below(item_node, preserve, item, &path.index(index));
                }
            }
            Value::Object(fields) => fields.retain(|name, field| {
                let path = path.field(name);
                match (name.as_str(), node.member(name), &node.additional) {
                    ("apiVersion" | "kind", ..) if node.is_resource => {}
                    // Defaulting will drop this null.
                    ("metadata", Some(declared), _) if field.is_null() && !declared.nullable => {}
                    ("metadata", ..) if node.is_resource => {
                        metadata::decode(field, &path, self.report, self.unknown)
                    }
                    (_, Some(member), _) => self.prune(member, field, &path),
                    (_, None, Additional::Unset) if preserve => {}
                    (_, None, Additional::Unset) => {
                        self.unknown.add(&path, Reason::UnknownField, "");
                        return false;
                    }
                    // `additionalProperties: true` keeps its keys, but no fields below them.
                    (_, None, _) => self.prune(&UNDECLARED, field, &path),
                }
                true
            }),
            _ => {}
        }
    }
}
