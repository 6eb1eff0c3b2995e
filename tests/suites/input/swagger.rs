//! Swagger 2 documents.

use serde_json::{Value, json};

use crate::run::{Folder, print, validate};
use crate::samples::{WIDGET, object, reference, served};

const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";

fn with_spec(spec: Value, port: Value, quantity: Value) -> Value {
    served(
        reference("api.v1.Spec"),
        json!({"api.v1.Spec": spec, "Port": port, QUANTITY: quantity}),
    )
}

fn v3() -> Value {
    let spec = object(json!({
        "port": {"description": "Where.", "allOf": [reference("Port")]},
        "memory": reference(QUANTITY),
        "note": {"type": "string", "nullable": true},
    }));
    let either = |other| json!([{"type": other}, {"type": "string"}]);
    let port = json!({"format": "int-or-string", "oneOf": either("integer")});
    with_spec(spec, port, json!({"oneOf": either("number")}))
}

/// The same API, as Kubernetes' generator spells it in Swagger.
fn swagger() -> Value {
    let spec = json!({"properties": {
        "port": {"description": "Where.", "$ref": reference("Port")["$ref"]},
        "memory": reference(QUANTITY),
        "note": {"type": "string", "x-nullable": true},
    }});
    let port = json!({"type": "string", "format": "int-or-string"});
    let v3 = with_spec(spec, port, json!({"type": "string"}));
    let text =
        json!({"swagger": "2.0", "paths": v3["paths"], "definitions": v3["components"]["schemas"]});
    serde_json::from_str(
        &text
            .to_string()
            .replace("components/schemas", "definitions"),
    )
    .unwrap()
}

#[test]
fn a_document_gives_the_code_of_its_v3_form() {
    let expected = print(v3().to_string());
    let outcome = print(swagger().to_string());
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.code(), expected.code());

    let mut based = swagger();
    based["basePath"] = json!("/apis/");
    let based = based.to_string().replace("/apis/example", "/example");
    assert_eq!(print(based).code(), expected.code());
}

#[test]
fn manifests_are_judged_by_it() {
    validate(&swagger(), json!({"port": 80, "memory": 1, "note": null})).exits(0);
    validate(&swagger(), json!({"port": true}))
        .exits(1)
        .says("spec.port");
}

#[test]
fn it_gives_way_to_a_crd_or_a_v3_document_beside_it() {
    let with = |other: &str| {
        let folder = Folder::new()
            .with("a.json", swagger().to_string())
            .with("b.yaml", other);
        let outcome = folder.print(&["."]);
        outcome.says("gives way").says("Widget is read from");
        outcome.code().to_owned()
    };
    let v3 = v3().to_string();
    assert_eq!(with(&v3), print(&v3).code());
    assert!(with(WIDGET).contains("pub size: Option<i64>"));
}

#[test]
fn a_list_of_types_is_a_nullable_type_or_a_choice() {
    let folder = Folder::new().with("api.json", include_str!("documents/type-list.json"));
    let outcome = folder.print(&["api.json"]);
    outcome
        .exits(0)
        .says("pub started_at: Nullable<String>")
        .says("pub port: Option<Value>");
    for (spec, status) in [
        (json!({"startedAt": null, "port": 8080}), 0),
        (json!({"port": "http"}), 0),
        (json!({"port": true}), 1),
        (json!({"startedAt": 1}), 1),
    ] {
        let guest = json!({"apiVersion": "virt.example.com/v1", "kind": "Guest", "metadata": {"name": "a"}, "spec": spec});
        folder.write("a.json", guest.to_string());
        folder
            .crdsmith("validate --schema api.json a.json")
            .exits(status);
    }
}
