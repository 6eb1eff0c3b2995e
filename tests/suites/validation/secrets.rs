//! No output of `validate` has a Secret's values.

use crdsmith_tests::crds::{crd_of, document, object, reference, string};
use serde_json::json;

use crate::command::{VALID, validate};

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";

fn core() -> String {
    let identity = json!({"group": "", "version": "v1", "kind": "Secret"});
    let map = |values| json!({"type": "object", "additionalProperties": values});
    let mut secret = object(json!({
        "metadata": reference("ObjectMeta"),
        "data": map(json!({"type": "string", "format": "byte"})),
        "stringData": map(string()),
    }));
    secret["x-kubernetes-group-version-kind"] = json!([identity]);
    let mut core =
        document(json!({"io.k8s.api.core.v1.Secret": secret, "ObjectMeta": object(json!({}))}));
    core["paths"] =
        json!({"/api/v1/secrets": {"get": {"x-kubernetes-group-version-kind": identity}}});
    core.to_string()
}

#[test]
fn a_finding_names_the_field_and_not_its_value() {
    for (body, finding) in [
        (
            "data: {a: x-2468}",
            "data.a: Invalid value: must be in the format byte",
        ),
        (
            "stringData: {a: 2468}",
            "stringData.a: Invalid value: must be of type string",
        ),
        (
            "stringData: x-2468",
            "stringData: Invalid value: must be of type object",
        ),
    ] {
        let files = [
            ("core.json", &*core()),
            ("a.yaml", &format!("{HEAD}{body}\n")),
        ];
        validate(&files, "--schema core.json a.yaml", "")
            .exits(1)
            .says(finding);
    }
}

#[test]
fn no_route_prints_a_value_or_quotes_a_line() {
    let in_one_line = |rest: &str| {
        format!(
            r#"{{"kind": "List", "items": [{{"kind": "Secret", "apiVersion": "v1", "data": {{"a": "x-2468"{rest}}}}}, {{"kind": "CustomResourceDefinition"}}]}}"#
        )
    };
    let bodies = [
        "stringData:\n  a: {x-2468}",
        "data: {a: x-2468}",
        "stringData: {a: 2468}",
        "data:\n  a: x-2468\n  a: x-2468",
        "data:\n  y: x-2468",
        "data:\n  a: x-2468: b",
        "data:\n  a: \"x-2468",
        "data:\n  a: *x-2468",
        "data:\n  <<: x-2468",
        "data:\n\ta: x-2468",
        "data: {a: x-2468, b: .inf}",
        "data: {a: x-2468\0}",
        "data: {a: x-2468}\nkind: Secret # x-2468",
    ];
    let texts = bodies.map(|body| format!("{VALID}---\n{HEAD}{body}\n"));
    for text in texts
        .into_iter()
        .chain([in_one_line(""), in_one_line(",,")])
    {
        let files = [
            ("core.json", &*core()),
            ("a.yaml", &text),
            ("good.yaml", VALID),
        ];
        for arguments in [
            "a.yaml",
            "--schema core.json a.yaml",
            "--schema core.json --format json -",
            "--schema core.json --skip-kind Secret a.yaml",
            "--schema core.json --old a.yaml a.yaml",
            "--schema a.yaml good.yaml",
        ] {
            let run = validate(&files, arguments, &text);
            let said = run.stdout + &run.stderr;
            assert!(!said.contains("2468"), "{arguments}\n{text}\n{said}");
        }
    }
}

#[test]
fn a_broken_manifest_that_names_no_kind_is_placed_but_not_quoted() {
    let run = validate(&[("a.yaml", "data:\n  a: x-2468: b\n")], "a.yaml", "");
    assert!(!run.exits(2).says("a.yaml:2:").stderr.contains("2468"));
}

#[test]
fn a_custom_kind_called_secret_keeps_its_nested_errors() {
    let data = object(json!({"a": object(json!({"b": string()}))}));
    let crd = crd_of("example.com", "Secret", object(json!({"data": data})));
    let manifest = format!(
        "{}data: {{a: {{b: 2468}}}}\n",
        HEAD.replace("v1", "example.com/v1")
    );
    let files = [("crd.json", &*crd.to_string()), ("a.yaml", &manifest)];
    validate(&files, "--schema crd.json a.yaml", "")
        .exits(1)
        .says("data.a.b: Invalid value: must be of type string");
}
