//! Makes an owner reference through JSON, as the runtime knows neither kube's trait nor k8s-openapi's type.

use serde_json::{Map, Value};

/// A reference to `owner`, which is a resource or already a reference; or else the fields that it lacks.
pub(super) fn reference(owner: &Value, others: &[Value]) -> Result<Value, Vec<&'static str>> {
    let metadata = owner.get("metadata");
    let identity = metadata.unwrap_or(owner);
    let (mut reference, mut missing) = (Map::new(), Vec::new());
    for (field, source) in [
        ("apiVersion", owner),
        ("kind", owner),
        ("name", identity),
        ("uid", identity),
    ] {
        match source[field].as_str().filter(|text| !text.is_empty()) {
            Some(text) => drop(reference.insert(field.into(), text.into())),
            None => missing.push(field),
        }
    }
    if !missing.is_empty() {
        return Err(missing);
    }
    // The API server allows an object one controller.
    let is_rival = |other: &Value| other["controller"] == true && other["uid"] != identity["uid"];
    if metadata.is_none() {
        for flag in ["blockOwnerDeletion", "controller"] {
            reference.extend(owner[flag].as_bool().map(|set| (flag.into(), set.into())));
        }
    } else if !others.iter().any(is_rival) {
        reference.insert("controller".into(), true.into());
    }
    Ok(reference.into())
}
