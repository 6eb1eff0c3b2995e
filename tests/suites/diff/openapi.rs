//! OpenAPI documents, whose schemas have names and refer to each other.

use serde_json::{Value, json};

use crate::{diff, object, string};

fn reference(name: &str) -> Value {
    json!({"allOf": [{"$ref": format!("#/components/schemas/io.example.tree.v1.{name}")}]})
}

/// A resource whose `spec` refers to a recursive schema of this name.
fn document(name: &str, label: Value) -> Value {
    let identity = json!({"group": "tree.example.io", "version": "v1", "kind": "Tree"});
    let mut tree = object(json!({"spec": reference(name)}));
    tree["x-kubernetes-group-version-kind"] = json!([identity]);
    let node = object(json!({"label": label, "left": reference(name), "right": reference(name)}));
    json!({
        "openapi": "3.0.0",
        "paths": {"/apis/tree.example.io/v1/trees": {"get": {"x-kubernetes-group-version-kind": identity}}},
        "components": {"schemas": {"io.example.tree.v1.Tree": tree, format!("io.example.tree.v1.{name}"): node}},
    })
}

#[test]
fn a_change_to_a_named_schema_is_reported_once_under_its_name() {
    let old = document("Node", string());
    diff(&old, &old, &[]).assert("none", &[]);
    let report = diff(&old, &document("Node", json!({"type": "integer"})), &[]);
    report.assert("major", &[("label", true, true)]);
    assert_eq!(report.changes()[0]["resource"], "tree.example.io/v1 Node");
}

#[test]
fn a_renamed_schema_breaks_the_wire_only_where_its_shape_differs() {
    let old = document("Node", string());
    let (added, removed, retyped) = (("", false, false), ("", true, false), ("spec", true, false));
    diff(&old, &document("Branch", string()), &[]).assert("major", &[added, removed, retyped]);
    let bounded = document("Branch", json!({"type": "string", "maxLength": 9}));
    diff(&old, &bounded, &[]).assert(
        "major",
        &[added, removed, retyped, ("spec.label", false, true)],
    );
}
