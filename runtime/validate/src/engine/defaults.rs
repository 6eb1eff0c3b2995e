//! Fills in defaults, and drops the nulls that a schema does not allow.

use serde_json::Value;

use super::errors::{Errors, Reason};
use super::path::Path;
use super::schema::Node;

/// A default list's items take defaults in turn, so a small schema can ask for any size.
/// No request to the server may be larger than this.
const MOST_BYTES: usize = 3 << 20;

/// On an error, only some defaults are filled in.
pub(super) fn apply(root: &Node, object: &mut Value) -> Result<(), Errors> {
    fill(root, object, &mut { MOST_BYTES }).ok_or_else(|| {
        Errors::single(
            &Path::Root,
            Reason::NotEvaluated,
            format_args!(
                "the schema's defaults add more than the limit of {} MiB",
                MOST_BYTES >> 20
            ),
        )
    })
}

fn fill(node: &Node, value: &mut Value, room: &mut usize) -> Option<()> {
    if let Some(default) = &node.default
        && value.is_null()
        && !node.nullable
    {
        *value = default.copy(room)?;
    }
    match (value, &node.items) {
        // A null item stays, and then fails its type.
        (Value::Array(items), Some(item_node)) => {
            (items.iter_mut()).try_for_each(|item| fill(item_node, item, room))?;
        }
        (Value::Object(fields), _) => {
            for name in &node.defaulted {
                if let Some(default) = &node.properties[name].default
                    && !fields.contains_key(name)
                {
                    *room = room.checked_sub(name.len() + r#""":"#.len())?;
                    fields.insert(name.clone(), default.copy(room)?);
                }
            }
            for (name, field) in fields.iter_mut() {
                if let Some(member) = node.member(name) {
                    fill(member, field, room)?;
                }
            }
            fields.retain(|name, field| {
                !field.is_null() || node.member(name).is_none_or(|member| member.nullable)
            });
        }
        _ => {}
    }
    Some(())
}
