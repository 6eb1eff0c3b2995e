//! Which schemas of an OpenAPI document are resources, when they do not all say so.

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, print};
use crate::samples::{IDENTITY, document, object, reference};

const COLLECTION: &str = "/apis/virt.example.com/v1/namespaces/{namespace}/guests";

fn guests(key: &str, paths: Value) -> Value {
    let text = json!({"type": "string"});
    let resource = json!({"apiVersion": text, "kind": text, "metadata": reference("v1.ObjectMeta"), "size": text});
    let list = json!({"metadata": reference("v1.ListMeta"), "items": {"type": "array", "items": reference(key)}});
    let meta = object(json!({"name": text}));
    let mut api = document(
        json!({key: object(resource), "v1.GuestList": object(list), "v1.ObjectMeta": meta, "v1.ListMeta": meta}),
    );
    api["paths"] = paths;
    api
}

fn message(key: &str) -> Value {
    json!({"content": {"application/json": {"schema": reference(key)}}})
}

#[test]
fn a_path_and_the_schema_that_it_carries_name_a_kind() {
    let object_path = format!("{COLLECTION}/{{name}}");
    for (key, paths) in [
        (
            "v1.Guest",
            json!({COLLECTION: {"post": {"requestBody": message("v1.Guest")}}}),
        ),
        (
            "V1Guest",
            json!({COLLECTION: {"get": {"responses": {"200": message("v1.GuestList")}}}}),
        ),
        (
            "Guest",
            json!({object_path: {"get": {"responses": {"200": message("Guest")}}}}),
        ),
    ] {
        let outcome = print(guests(key, paths).to_string());
        assert_eq!(outcome.stderr, "", "{key}");
        let facts = [
            "pub struct Guest {",
            "\"virt.example.com\"",
            "\"guests\"",
            "NamespaceResourceScope",
        ];
        assert_mentions(outcome.code(), &facts);
    }
    let outcome = print(include_str!("documents/kind-without-identity.json"));
    assert_mentions(outcome.code(), &["\"guests\"", "NamespaceResourceScope"]);
}

#[test]
fn a_kind_that_no_path_serves_gets_no_plural_and_is_named() {
    let elsewhere = json!({"/api/v1/guests": {"post": {"requestBody": message("v1.Guest")}}});
    let mut stated = guests("v1.Guest", json!({}));
    stated["components"]["schemas"]["v1.Guest"][IDENTITY] =
        json!([{"group": "virt.example.com", "version": "v1", "kind": "Guest"}]);
    for api in [
        &guests("v1.Guest", json!({})),
        &guests("v1.Guest", elsewhere),
        &stated,
    ] {
        let outcome = print(api.to_string());
        outcome.says("warning: Guest is a plain type, and no resource");
        assert!(!outcome.code().contains("\"guests\""));
        assert_eq!(outcome.stderr.matches("warning").count(), 1);
    }
    let manifest = "{apiVersion: virt.example.com/v1, kind: Guest, metadata: {name: a}, size: 1}";
    let folder = Folder::new()
        .with("api.json", stated.to_string())
        .with("a.yaml", manifest);
    folder
        .crdsmith("validate --schema api.json a.yaml")
        .exits(1)
        .says("size: Invalid value");
}
