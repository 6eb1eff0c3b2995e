//! Fills in defaults, and drops the nulls that a schema does not allow.

use serde_json::Value;

use super::errors::{Errors, Reason};
use super::path::Path;
use super::schema::Node;

/// The items of a default list get defaults too, so a small schema can produce a value of any size. This is
/// the server's limit on a request.
const MAX_BYTES: usize = 3 << 20;

/// On an error, only some defaults are filled in.
pub(super) fn apply(root: &Node, object: &mut Value) -> Result<(), Errors> {
    fill(root, object, &mut { MAX_BYTES }).ok_or_else(|| {
        Errors::single(
            &Path::Root,
            Reason::NotEvaluated,
            format_args!(
                "the schema's defaults add more than the limit of {} MiB",
                MAX_BYTES >> 20
            ),
        )
    })
}

fn fill(node: &Node, value: &mut Value, bytes_left: &mut usize) -> Option<()> {
    if let Some(default) = &node.default
        && value.is_null()
        && !node.nullable
    {
        *value = default.copy(bytes_left)?;
    }
    match (value, &node.items) {
        // A null item stays, and then fails its type.
        (Value::Array(items), Some(item_node)) => {
            (items.iter_mut()).try_for_each(|item| fill(item_node, item, bytes_left))?;
        }
        (Value::Object(fields), _) => {
            for name in &node.defaulted {
                if let Some(default) = &node.properties[name].default
                    && !fields.contains_key(name)
                {
                    *bytes_left = bytes_left.checked_sub(name.len() + r#""":"#.len())?;
                    fields.insert(name.clone(), default.copy(bytes_left)?);
                }
            }
            for (name, field) in fields.iter_mut() {
                if let Some(member) = node.member(name) {
                    fill(member, field, bytes_left)?;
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
