//! Keeps kube's derive from rewriting the branches of `oneOf` and `anyOf`.

use schemars::Schema;
use serde_json::{Value, json};

/// kube takes each branch for a variant of a Rust enum. It moves the `properties` and `enum` to the parent, which
/// loses the constraint, and panics if the parent has that property already. It leaves an `allOf` alone.
pub(super) fn wrap_in_all_of(schema: &mut Schema) {
    for junctor in ["anyOf", "oneOf"] {
        let branches = schema.get_mut(junctor).and_then(Value::as_array_mut);
        for branch in branches.into_iter().flatten() {
            if branch.get("properties").or(branch.get("enum")).is_some() {
                *branch = json!({ "allOf": [branch.take()] });
            }
        }
    }
}
