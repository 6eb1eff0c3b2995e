//! One definition, in each form in which people have it.

use std::fs::File;

use crdsmith_tests::Outcome;
use serde_json::json;

use crate::run::{Folder, assert_mentions, print};
use crate::samples::{WIDGET, crd, crd_text, object, widget};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_form_of_a_file_gives_the_same_code() {
    let expected = print(WIDGET);
    assert_mentions(expected.code(), &["pub size: Option<i64>", "東京"]);

    let json = widget();
    let other = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "{{ b }}"}});
    let windows = WIDGET.replace('\n', "\r\n");
    let mut untyped = widget();
    untyped
        .as_object_mut()
        .unwrap()
        .retain(|key, _| key == "metadata" || key == "spec");
    let served_list = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinitionList",
        "items": [untyped],
    });
    let mut dump = widget();
    dump["status"] = json!({"storedVersions": ["v1"]});
    dump["metadata"]["uid"] = json!("1");
    dump["metadata"]["annotations"] =
        json!({"kubectl.kubernetes.io/last-applied-configuration": "{}"});
    let forms: [(&str, Vec<u8>); 18] = [
        ("JSON", json.to_string().into()),
        (
            "JSON with tabs",
            format!("{json:#}").replace("  ", "\t").into(),
        ),
        (
            "JSON with escapes",
            json.to_string()
                .replace('😀', r"\ud83d\ude00")
                .replace('/', r"\/")
                .into(),
        ),
        ("a JSON stream", format!("{other}\n{json:#}{other}").into()),
        ("a JSON array", json!([other, json]).to_string().into()),
        (
            "JSON between separators",
            format!("{other}\n---\n{json}\n").into(),
        ),
        (
            "a bundle",
            format!("---\n# Source: a\n---\n{other}\n---\n{WIDGET}---\n\n---\nnull\n").into(),
        ),
        (
            "a directive and an end marker",
            format!("%YAML 1.1\n---\n{WIDGET}...\n").into(),
        ),
        (
            "a List",
            json!({"kind": "List", "items": [other, json]})
                .to_string()
                .into(),
        ),
        ("the server's list", served_list.to_string().into()),
        ("a dump", dump.to_string().into()),
        ("a duplicate", format!("{WIDGET}---\n{json}").into()),
        ("a byte-order mark", format!("\u{feff}{WIDGET}").into()),
        (
            "joined files with marks",
            format!("\u{feff}a: 1\n\u{feff}---\n{WIDGET}").into(),
        ),
        ("CRLF", windows.clone().into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(WIDGET, u16::to_be_bytes)),
        (
            "JSON in UTF-16",
            utf16(&format!("{json:#}"), u16::to_le_bytes),
        ),
    ];
    for (name, bytes) in forms {
        let outcome = print(bytes);
        assert_eq!(outcome.stderr, "", "{name}");
        assert!(outcome.code() == expected.code(), "{name}");
    }
}

#[test]
fn standard_input_is_read_like_a_file() {
    let folder = Folder::new().with("crd", utf16(WIDGET, u16::to_le_bytes));
    let input = File::open(folder.path("crd")).unwrap();
    let outcome = Outcome::of(folder.crdsmith_command("print -").stdin(input));
    assert_eq!(outcome.code(), print(WIDGET).code());
}

#[test]
fn a_folder_is_searched_at_any_depth_and_may_hold_other_things() {
    let folder = Folder::new()
        .with("crds/a/b/widget.YML", WIDGET)
        .with("crds/kustomization.yaml", "resources: [a]")
        .with("crds/unused.yaml", "---\n# Source: unused.yaml\n")
        .with("crds/values.yaml", "# None yet.\n{}\n")
        .with("crds/README.md", "{{ not: [yaml")
        .with("crds/.git/broken.yaml", "[");
    #[cfg(unix)]
    for (target, link) in [("nowhere", "crds/dangling"), ("..", "crds/a/up")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let outcome = folder.print(&["crds"]);
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.code(), print(WIDGET).code());
}

#[test]
fn anchors_and_merge_keys_give_what_they_stand_for() {
    let anchored = crd_text(
        "{type: object, properties: {a: &text {type: string, maxLength: 3}, b: *text, \
         c: {<<: *text, maxLength: 4}}}",
    );
    let text = |length| json!({"type": "string", "maxLength": length});
    let written = crd(object(json!({"a": text(3), "b": text(3), "c": text(4)})));
    let outcome = print(anchored);
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.code(), print(written.to_string()).code());
}

#[test]
fn a_boolean_key_is_read_as_kubernetes_reads_it_with_a_warning() {
    let outcome = print(WIDGET.replace("size:", "n:"));
    assert_mentions(outcome.code(), &["pub r#false: Option<i64>"]);
    assert_mentions(&outcome.stderr, &["warning", "bare key `n`", "crd.yaml:19"]);
}

#[test]
fn a_shipped_mistake_gets_a_warning_and_a_json_value() {
    let free = print(WIDGET.replace(
        "type: integer",
        "x-kubernetes-preserve-unknown-fields: true",
    ));
    for (mistake, warning) in [
        ("type: BoolString", "`BoolString` is not a type"),
        ("description: No type.", "has no `type`"),
        ("tpye: integer", "did you mean `type`?"),
        ("$ref: '#/definitions/Size'", "cannot use `$ref`"),
    ] {
        let outcome = print(WIDGET.replace("type: integer", mistake));
        assert_eq!(outcome.types(), free.types(), "{mistake}");
        assert_mentions(
            &outcome.stderr,
            &[warning, "crd.yaml:19", "Widget v1 spec.size"],
        );
    }
}

#[test]
fn an_object_that_declares_nothing_has_an_alias_unless_its_name_is_taken() {
    let fields =
        "a: {type: object}, aB: {type: object}, A: {type: object, properties: {c: {type: string}}}";
    let outcome = print(WIDGET.replace(
        "type: integer",
        &format!("type: object, properties: {{{fields}}}"),
    ));
    assert_mentions(
        outcome.code(),
        &[
            "pub type WidgetSizeAB = BTreeMap<String, Value>;",
            "pub struct WidgetSizeA {",
        ],
    );
    assert_eq!(outcome.code().matches("pub type ").count(), 1);
}

#[test]
fn a_slip_that_changes_the_types_gets_a_warning() {
    for (slip, warning) in [
        ("type: array", "no `items`"),
        (
            "type: object, required: [sise], properties: {size: {type: string}}",
            "did you mean `size`?",
        ),
    ] {
        let outcome = print(WIDGET.replace("type: integer", slip));
        assert_eq!(outcome.status, Some(0));
        assert_mentions(&outcome.stderr, &[warning, "crd.yaml:19"]);
    }
}

#[test]
fn a_warning_that_repeats_buries_no_other_diagnostic() {
    let faulty: String = (0..300)
        .map(|n| format!("p{n}: {{type: BoolString}}, "))
        .collect();
    let schema = format!("type: object, properties: {{a: {{type: 1}}, {faulty} z: {{}}}}");
    let said = print(WIDGET.replace("type: integer", &schema)).stderr;
    assert_eq!(said.matches("`BoolString`").count(), 6, "{said}");
    assert_mentions(&said, &["in more places", "has no `type`"]);
    assert!(said.find("error:") > said.rfind("warning:"), "{said}");
}

#[test]
fn a_v1beta1_definition_gives_the_types_of_its_v1_form() {
    let mut old = widget();
    old["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
    let spec = old["spec"].as_object_mut().unwrap();
    let versions = spec.remove("versions").unwrap();
    spec.remove("scope");
    spec.insert("version".into(), json!("v1"));
    spec.insert("validation".into(), versions[0]["schema"].clone());

    let unpruned = print(old.to_string());
    assert_mentions(
        unpruned.code(),
        &["pub size: Option<i64>", "pub additional_properties"],
    );
    old["spec"]["preserveUnknownFields"] = json!(false);
    assert_eq!(print(old.to_string()).types(), print(WIDGET).types());
}

#[test]
fn labels_and_annotations_that_are_unrendered_templates_are_left_out() {
    let mut crd = crdsmith_tests::crds::widget_with(json!({}));
    crd["metadata"]["labels"] = json!({"app": "{{ .Release.Name }}", "tier": "one"});
    crd["metadata"]["annotations"] = json!({"from": "{{ .Values.from }}/ca"});
    let folder = Folder::new().with("crd.json", crd.to_string());
    let outcome = folder.print(&["crd.json"]);
    outcome.says("`crd()`: app\n").says("`crd()`: from\n");
    let expected = json!({"name": crd["metadata"]["name"], "labels": {"tier": "one"}});
    assert_eq!(outcome.definitions()[0]["metadata"], expected);
}

#[test]
fn a_dump_is_embedded_without_what_belongs_to_its_cluster() {
    let mut authored = crdsmith_tests::crds::widget_with(json!({}));
    authored["metadata"]["labels"] = json!({"app.kubernetes.io/name": "shop"});
    authored["metadata"]["annotations"] = json!({"helm.sh/resource-policy": "keep"});
    let client = json!({"service": {"name": "hook", "namespace": "shop"}});
    authored["spec"]["conversion"] =
        json!({"strategy": "Webhook", "webhook": {"clientConfig": client}});

    let mut dump = authored.clone();
    dump["spec"]["conversion"]["webhook"]["clientConfig"]["caBundle"] = json!("YQ==");
    dump["status"] = json!({"storedVersions": ["v1"]});
    let metadata = &mut dump["metadata"];
    metadata["ownerReferences"] = json!([{"kind": "Provider", "name": "a", "uid": "1"}]);
    metadata["finalizers"] = json!(["customresourcecleanup.apiextensions.k8s.io"]);
    metadata["managedFields"] = json!([{"manager": "helm"}]);
    metadata["deletionTimestamp"] = json!("2024-01-31T00:00:00Z");
    metadata["labels"]["app.kubernetes.io/managed-by"] = json!("Helm");
    metadata["labels"]["kustomize.toolkit.fluxcd.io/namespace"] = json!("flux-system");
    metadata["annotations"]["meta.helm.sh/release-name"] = json!("shop");
    metadata["annotations"]["argocd.argoproj.io/tracking-id"] = json!("shop:a");
    assert_eq!(print(dump.to_string()).definitions(), [authored]);
}
