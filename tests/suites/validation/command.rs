//! `crdsmith validate`.

use std::fs::File;

use crdsmith_tests::corpus;
use crdsmith_tests::crds::{sample_crd, with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

pub const VALID: &str = "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: good}\nspec: {ports: [{port: 1}]}\n";

pub const INVALID: &str = "\
apiVersion: example.com/v1
kind: Sample
metadata:
  name: bad
spec:
  ports:
  - port: 13
  - port: 0
    protocl: TCP
";

pub const OTHER: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\n";

/// Runs in a folder that holds `files`, and `crd.json` with the versions v1 and, unserved, v0.
pub fn validate(files: &[(&str, &str)], arguments: &str, stdin: &str) -> Outcome {
    let port = json!({"type": "integer", "minimum": 1, "x-kubernetes-validations": [{"rule": "self != 13", "message": "unlucky"}]});
    let item = json!({"type": "object", "required": ["port"], "properties": {"port": port, "protocol": {"type": "string"}}});
    let mut crd = sample_crd(
        json!({"type": "object", "properties": {"ports": {"type": "array", "items": item}}}),
    );
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    versions.push(
        json!({"name": "v0", "served": false, "storage": false, "schema": versions[0]["schema"]}),
    );

    let folder = Folder::new()
        .with("crd.json", crd.to_string())
        .with("stdin", stdin);
    for (name, text) in files {
        folder.write(name, text);
    }
    let mut command = folder.crdsmith_command(&format!("validate --schema crd.json {arguments}"));
    Outcome::of(command.stdin(File::open(folder.path("stdin")).unwrap()))
}

#[test]
fn text_points_to_the_line_of_each_error() {
    let run = validate(
        &[("a.yaml", &[VALID, INVALID, OTHER].join("---\n"))],
        "a.yaml",
        "",
    );
    let expected = "\
a.yaml:12: Sample bad: spec.ports[0].port: Invalid value: 13: unlucky
a.yaml:13: Sample bad: spec.ports[1].port: Invalid value: 0: must be at least 1
a.yaml:14: Sample bad: spec.ports[1].protocl: Unknown field; did you mean `protocol`?
Skipped: 1 v1/ConfigMap
3 documents: 1 valid, 1 invalid, 1 skipped
";
    assert_eq!(
        (
            run.status.unwrap(),
            run.stdout.as_str(),
            run.stderr.as_str()
        ),
        (1, expected, "")
    );
}

#[test]
fn json_gives_a_line_for_each_document() {
    let portless = VALID.replace("port: 1", "");
    let run = validate(
        &[("a.yaml", VALID)],
        "--format json ./a.yaml -",
        &format!("---\n{OTHER}---\n{portless}"),
    );
    let lines: Vec<Value> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines.len(), 3);
    assert_eq!(
        lines[0],
        json!({"file": "./a.yaml", "index": 0, "apiVersion": "example.com/v1", "kind": "Sample", "name": "good", "valid": true, "errors": []})
    );
    assert_eq!(
        lines[1],
        json!({"file": "-", "index": 0, "apiVersion": "v1", "kind": "ConfigMap", "name": "other", "valid": true, "skipped": true, "errors": []})
    );
    assert_eq!(
        (&lines[2]["index"], &lines[2]["valid"]),
        (&json!(1), &json!(false))
    );
    assert_eq!(
        lines[2]["errors"][0],
        json!({"field": "spec.ports[0].port", "message": "Required value", "line": 9})
    );
    run.exits(1);
}

#[test]
fn json_has_a_record_for_a_file_that_cannot_be_read() {
    let files = [
        ("a.yaml", "a: 1\nb: c: d\n"),
        ("b.yaml", "\0"),
        ("c.yaml", VALID),
    ];
    let run = validate(
        &files,
        "--format json a.yaml b.yaml missing.yaml c.yaml",
        "",
    );
    let summary = |line| {
        let record: Value = serde_json::from_str(line).unwrap();
        json!([record["file"], record["valid"], record["errors"][0]["line"]])
    };
    assert_eq!(
        Value::from_iter(run.exits(2).stdout.lines().map(summary)),
        json!([
            ["a.yaml", false, 2],
            ["b.yaml", false, 1],
            ["missing.yaml", false, 1],
            ["c.yaml", true, null]
        ])
    );
}

#[test]
fn what_kubectl_and_the_server_take_is_valid() {
    let folder = Folder::new();
    folder.copy(
        &corpus::workspace_root().join("tests/suites/validation/manifests"),
        "",
    );
    let files = folder.files(|_| ());
    let count = |part: &str| {
        files
            .keys()
            .filter(|path| path.iter().any(|component| component == part))
            .count()
    };
    let cases = files.keys().filter(|path| path.ends_with("crd.yaml"));
    let cases = Vec::from_iter(cases.map(|crd| crd.parent().unwrap().display().to_string()));
    let schemas = String::from_iter(
        cases
            .iter()
            .map(|case| format!("--schema {case}/crd.yaml ")),
    );
    for (verdict, status) in [("valid", 0), ("invalid", 1)] {
        let paths = cases.iter().map(|case| format!("{case}/{verdict}"));
        let paths = Vec::from_iter(paths.filter(|path| folder.path(path).exists())).join(" ");
        let run = folder.crdsmith(&format!("validate --deny-skipped {schemas}{paths}"));
        run.exits(status)
            .says(&format!(" {} {verdict},", count(verdict)));
        assert!(!run.stdout.contains("Not evaluated"), "{}", run.stdout);
    }
}

#[test]
fn only_the_items_of_a_typed_list_take_its_type() {
    let list = |kind| {
        format!(
            "apiVersion: example.com/v1\nkind: {kind}\nitems:\n- metadata: {{name: a}}\n  spec: 1\n"
        )
    };
    validate(&[], "-", &list("SampleList"))
        .exits(1)
        .says("-:5: Sample a: spec: Invalid value");
    validate(&[], "-", &list("List"))
        .exits(1)
        .says("-:4: a: kind: Required value");
    let unserved = list("SampleList").replace("v1", "v0");
    validate(&[], "-", &unserved)
        .exits(1)
        .says("-:4: Sample a: apiVersion: Unsupported value");
}

#[test]
fn a_deprecated_version_gets_a_warning_with_the_crds_own_words() {
    let crd = with(
        sample_crd(json!({"x-kubernetes-preserve-unknown-fields": true})),
        "/spec/versions/0/deprecated",
        json!(true),
    );
    let crd = with(
        crd,
        "/spec/versions/0/deprecationWarning",
        json!("move to v2"),
    );
    let run = validate(&[("crd.json", &crd.to_string())], "-", VALID);
    run.exits(0)
        .says("warning: `example.com/v1` of `Sample` is deprecated")
        .says("move to v2");
}

#[test]
fn a_folder_may_hold_lists_and_other_yaml() {
    let list = "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: example.com/v1, kind: Sample, metadata: {name: a}}\n";
    let run = validate(
        &[
            ("all/a.yml", VALID),
            ("all/deep/list.yaml", list),
            ("all/values.yaml", "replicas: 1"),
        ],
        "all",
        "",
    );
    assert_eq!(
        (run.status.unwrap(), run.stdout.as_str()),
        (
            0,
            "Skipped: 1 with no kind\n3 documents: 2 valid, 0 invalid, 1 skipped\n"
        )
    );
}

#[test]
fn a_known_kind_needs_a_served_version() {
    for api_version in ["example.com/v0", "example.com/v2", "example.com"] {
        let run = validate(&[], "-", &VALID.replace("example.com/v1", api_version));
        assert_eq!(run.status.unwrap(), 1, "{api_version}");
        assert!(
            run.stdout.contains("Sample is served at example.com/v1\n"),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn a_document_without_its_type_is_invalid() {
    for (manifest, field) in [
        ("kind: Sample", "apiVersion"),
        ("apiVersion: example.com/v1", "kind"),
        ("text", "kind"),
    ] {
        let run = validate(&[], "-", manifest);
        assert_eq!(run.status.unwrap(), 1, "{manifest}");
        assert!(
            run.stdout.contains(&format!("{field}: Required value")),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn bad_input_exits_with_2_and_holds_back_no_other_verdict() {
    let files = [
        ("bad.yaml", INVALID),
        ("broken.yaml", "a: [\n"),
        ("empty.yaml", "# nothing\n"),
    ];
    for (arguments, complaint) in [
        ("missing.yaml", "cannot read missing.yaml"),
        ("empty.yaml", "no document"),
        ("--schema - -", "only once"),
        ("--schema broken.yaml bad.yaml", "broken.yaml:"),
    ] {
        let run = validate(&files, arguments, "");
        assert_eq!(
            (run.status.unwrap(), run.stdout.as_str()),
            (2, ""),
            "{arguments}"
        );
        assert!(run.stderr.contains(complaint), "{}", run.stderr);
    }
    let run = validate(&files, "broken.yaml bad.yaml", "");
    run.exits(2);
    assert!(run.stdout.contains("bad.yaml:7:") && run.stderr.contains("broken.yaml:"));
}

#[test]
fn an_openapi_document_serves_as_a_schema() {
    let identity = json!([{"group": "", "version": "v1", "kind": "ConfigMap"}]);
    let data = json!({"type": "object", "additionalProperties": {"type": "string"}});
    let properties =
        json!({"data": data, "metadata": {"$ref": "#/components/schemas/meta.v1.ObjectMeta"}});
    let openapi = json!({"openapi": "3.0.0", "components": {"schemas": {
        "core.v1.ConfigMap": {"type": "object", "properties": properties, "x-kubernetes-group-version-kind": identity},
        "meta.v1.ObjectMeta": {"type": "object"},
    }}});
    let manifests = format!("{OTHER}---\n{OTHER}data: {{a: 1}}\n");
    let run = validate(
        &[("core.json", &openapi.to_string())],
        "--schema core.json -",
        &manifests,
    );
    assert!(
        run.stdout
            .starts_with("-:8: ConfigMap other: data.a: Invalid value: 1"),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout.ends_with("1 valid, 1 invalid, 0 skipped\n"),
        "{}",
        run.stdout
    );
}
