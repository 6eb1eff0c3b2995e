//! Fields that a manager does not own, and that a type writes all the same.
//!
//! k8s-openapi's types have no `Option` around what Kubernetes requires. Left empty, such a field would overwrite
//! another manager's value, so it gets the value that it has now.

use serde_json::Value;

use super::Parts;

/// Adds to `owned`, from `live`, what `written` has beyond it. `written` is `owned` after a trip through the type.
pub(crate) fn add(owned: &mut Value, written: &Value, live: &Value, parts: &Parts) {
    match (owned, written) {
        (Value::Object(fields), Value::Object(written)) => {
            for (name, written) in written {
                let Some(live) = live.get(name) else { continue };
                let parts = parts.field(name);
                let start = || match written {
                    Value::Object(_) if parts.are_owned_apart => Value::Object(Default::default()),
                    Value::Array(_) if parts.are_owned_apart => Value::Array(Vec::new()),
                    _ => live.clone(),
                };
                add(
                    fields.entry(name).or_insert_with(start),
                    written,
                    live,
                    parts,
                );
            }
        }
        (Value::Array(items), Value::Array(written)) => {
            for (item, written) in items.iter_mut().zip(written) {
                let mut candidates = live.as_array().into_iter().flatten();
                if let Some(live) = candidates.find(|live| is_part_of(item, live)) {
                    add(item, written, live, parts.element());
                }
            }
        }
        _ => {}
    }
}

/// An owned item has its keys, which are scalars.
fn is_part_of(item: &Value, live: &Value) -> bool {
    let mut fields = item.as_object().into_iter().flatten();
    fields.all(|(name, field)| field.is_object() || field.is_array() || live[name] == *field)
}
