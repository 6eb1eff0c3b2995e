//! Builders of small CRDs, schemas and OpenAPI documents.

use serde_json::{Value, json};

/// The schema of an object with these properties.
pub fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// The schema of a string.
pub fn string() -> Value {
    json!({"type": "string"})
}

/// The value, with one key set at a JSON pointer.
pub fn with(mut json: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    json.pointer_mut(parent).unwrap()[key] = value;
    json
}

/// A namespaced kind whose versions are all served and have this schema. The first is stored.
pub fn crd_in_versions(group: &str, kind: &str, versions: &[&str], root: Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let version = |(position, name)| json!({"name": name, "served": true, "storage": position == 0, "schema": {"openAPIV3Schema": root}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": versions.iter().enumerate().map(version).collect::<Vec<_>>(),
        },
    })
}

/// A namespaced kind with this schema in `v1`.
pub fn crd_of(group: &str, kind: &str, root: Value) -> Value {
    crd_in_versions(group, kind, &["v1"], root)
}

/// `Widget` in `example.com/v1`, with this schema for its spec.
pub fn widget(spec: Value) -> Value {
    crd_of("example.com", "Widget", object(json!({"spec": spec})))
}

/// A [`widget`] whose spec has these properties.
pub fn widget_with(properties: Value) -> Value {
    widget(object(properties))
}

/// `Sample` in `example.com/v1`, with this schema for its spec and a status subresource.
pub fn sample_crd(spec: Value) -> Value {
    let status = object(json!({"count": {"type": "integer"}}));
    let root = object(json!({"spec": spec, "status": status}));
    let crd = crd_of("example.com", "Sample", root);
    with(crd, "/spec/versions/0/subresources", json!({"status": {}}))
}

/// An OpenAPI document with these named schemas.
pub fn document(schemas: Value) -> Value {
    json!({"openapi": "3.0.0", "components": {"schemas": schemas}})
}

/// A reference to a schema of a [`document`].
pub fn reference(key: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{key}")})
}
