//! Bad input exits 2, says what, where and what to do, and writes nothing.

use serde_json::json;

use crate::run::{Folder, assert_mentions, refusal};
use crate::samples::{WIDGET, crd, object};

#[test]
fn a_file_that_holds_no_crd_is_refused() {
    for (content, phrases) in [
        ("", ["the file is empty", "crd.yaml", "help:"]),
        (
            "# nothing\n---\n",
            ["the file is empty", "crd.yaml", "help:"],
        ),
        ("kind: ConfigMap\n", ["has no CRD", "crd.yaml", "help:"]),
        ("404: Not Found", ["has no CRD", "crd.yaml", "help:"]),
        ("swagger: '2.0'", ["has no CRD", "crd.yaml", "OpenAPI v3"]),
    ] {
        assert_mentions(&refusal(content), &phrases);
    }
}

#[test]
fn a_crossplane_xrd_is_named_as_one() {
    let xrd = WIDGET
        .replace("k8s.io", "crossplane.io")
        .replace("CustomResource", "CompositeResource");
    let list = json!({"kind": "List", "items": [{"kind": "CompositeResourceDefinition"}]});
    for (content, place) in [
        (xrd.clone(), "import example.com"),
        (list.to_string(), "import GROUP"),
    ] {
        let errors = refusal(content);
        assert_mentions(&errors, &["error: this is a Crossplane XRD", place]);
        assert_eq!(errors.matches("error:").count(), 1, "{errors}");
    }
    let folder = Folder::new().with("a.yaml", xrd).with("b.yaml", WIDGET);
    folder
        .print(&["."])
        .exits(0)
        .says("warning: this is a Crossplane XRD")
        .says("a.yaml:2");
}

#[test]
fn a_path_that_gives_no_file_is_refused() {
    let folder = Folder::new().with("crds/notes.txt", WIDGET);
    assert_mentions(&folder.refusal(&["crds"]), &["has no CRD", ".yaml"]);
    assert_mentions(
        &folder.refusal(&["absent.yaml"]),
        &["cannot read absent.yaml"],
    );
}

#[test]
fn a_helm_template_is_named_as_one() {
    for (template, line) in [
        (
            format!("{{{{- if .Values.crds }}}}\n{WIDGET}{{{{- end }}}}\n"),
            1,
        ),
        (WIDGET.replace("Namespaced", "{{ .Values.scope }}"), 6),
        (WIDGET.replace("Namespaced", "'{{ .Values.scope }}'"), 6),
        (
            WIDGET.replace(": example.com", ": x.{{ .Values.group }}"),
            5,
        ),
        (
            WIDGET.replace("  scope", "  {{- include \"a\" . | nindent 2 }}\n  scope"),
            6,
        ),
    ] {
        let errors = refusal(template);
        assert_mentions(&errors, &["helm template", &format!("crd.yaml:{line}:")]);
        assert_eq!(errors.matches("error:").count(), 1, "{errors}");
    }
}

#[test]
fn broken_syntax_is_explained() {
    for (content, hint) in [
        (WIDGET.replace("  scope", "\tscope"), "indent with spaces"),
        (WIDGET.replace("  scope", " scope"), "check the indentation"),
        (WIDGET.replace("scope: ", "scope:\u{a0}"), "no-break spaces"),
        (
            WIDGET.replace("  scope", "<<<<<<< HEAD\n  scope"),
            "merge conflict",
        ),
        (format!("```yaml\n{WIDGET}```"), "Markdown fence"),
        ("<!DOCTYPE html>\n<p>a: b: c</p>".to_owned(), "raw file"),
        ("// mine\n{\n\"a\": 1\n}".to_owned(), "JSON has no comments"),
        ("a: &a [*a]".to_owned(), "recursive"),
        ("a: .inf".to_owned(), "quote it"),
    ] {
        assert_mentions(&refusal(content), &["crd.yaml:", hint]);
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    assert_mentions(
        &refusal(b"a: 1\nb: Gr\xf6\xdfe\n"),
        &["crd.yaml:2", "UTF-8"],
    );
}

#[test]
fn a_keyword_of_the_wrong_type_is_refused_with_its_line_and_path() {
    for (keywords, problem) in [
        ("type: [integer, 'null']", "`type` must be a string"),
        (
            "type: string, maxLength: ten",
            "`maxLength` must be a whole number",
        ),
        ("type: integer, minimum: '1'", "`minimum` must be a number"),
        (
            "type: integer, nullable: 'true'",
            "`nullable` must be true or false",
        ),
        ("type: string, enum: a", "`enum` must be a list"),
        (
            "type: object, properties: [a]",
            "`properties` must be a map",
        ),
        ("type: object, required: [y]", "quote it"),
        (
            "type: integer, required: true",
            "in the object that holds it",
        ),
        ("type: array, items: string", "`items` must be a schema"),
        ("type: object, oneOf: [1]", "a schema must be a map"),
    ] {
        let errors = refusal(WIDGET.replace("type: integer", keywords));
        assert_mentions(
            &errors,
            &[problem, "crd.yaml:19", "Widget v1 spec.size", "help:"],
        );
    }
}

/// openapiv3 would take 2^40 steps over the whole tree.
#[test]
fn a_fault_at_depth_40_is_found() {
    let leaf = json!({"type": "string", "maxLength": "ten"});
    let deep = (0..40).fold(leaf, |inner, _| object(json!({"a": inner})));
    let text = format!("{:#}", crd(deep));
    let line = text
        .lines()
        .position(|line| line.contains("maxLength"))
        .unwrap()
        + 1;
    let path = format!("spec{}\n", ".a".repeat(40));
    assert_mentions(&refusal(text), &[&format!("crd.yaml:{line}:"), &path]);
}

#[test]
fn an_incomplete_definition_is_refused() {
    for (from, to, path) in [
        ("  group: example.com\n", "", "spec.group"),
        ("kind: Widget, ", "", "spec.names.kind"),
        ("Namespaced", "namespaced", "spec.scope"),
        ("k8s.io/v1", "k8s.io/v2", "apiVersion"),
        ("served: true", "served: 'true'", "spec.versions[].served"),
        ("- name: v1", "- nam: v1", "spec.versions[].name"),
        (
            "schema:",
            "schema: none\n    other:",
            "spec.versions[].schema",
        ),
        (
            "Schema:\n        type: object",
            "Schema:\n        type: string",
            "openAPIV3Schema.type",
        ),
    ] {
        assert_mentions(
            &refusal(WIDGET.replace(from, to)),
            &[path, "crd.yaml:", "help:"],
        );
    }
}

#[test]
fn one_run_reports_every_error() {
    let two_faults = WIDGET
        .replace("type: integer", "type: 1")
        .replace("Namespaced", "Global");
    let folder = Folder::new()
        .with("a.yaml", format!("a: [\n---\n{two_faults}---\nb: *c\n"))
        .with("b.yaml", "")
        .with("c.json", "{\"a\": 1}\n{\"b\": {[]: 1}}");
    let errors = folder.refusal(&["a.yaml", "b.yaml", "c.json", "d.yaml"]);
    assert_mentions(
        &errors,
        &[
            "a.yaml:8:",
            "a.yaml:21:",
            "a.yaml:28:",
            "b.yaml",
            "c.json:",
            "d.yaml",
        ],
    );
    assert_eq!(errors.matches("error:").count(), 7, "{errors}");
}

#[test]
fn a_misspelt_config_key_is_refused() {
    let config = "out = 'out'\n[crates.a]\nversion = '0.1.0'\nsources = [{ path = 'crd.yaml' }]\nlayuot = 'shared'\n";
    let folder = Folder::new()
        .with("crd.yaml", WIDGET)
        .with("crdsmith.toml", config);
    let outcome = folder.crdsmith("generate");
    assert_eq!(outcome.status, Some(2));
    assert_mentions(&outcome.stderr, &["crdsmith.toml:5", "layuot", "`layout`"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_hidden_character_in_the_config_is_shown() {
    let folder = Folder::new().with("crdsmith.toml", "\nout\u{a0}= \"a\"\n");
    let outcome = folder.crdsmith("generate");
    assert_eq!(outcome.status, Some(2));
    assert_mentions(&outcome.stderr, &["crdsmith.toml:2:4", r"\u{a0}"]);
}

#[test]
fn a_diagnostic_cannot_drive_the_terminal() {
    let errors = refusal(WIDGET.replace("size: {type: integer}", r#""\e[2J": {type: 1}"#));
    assert_mentions(&errors, &[r"spec.\u{1b}[2J"]);
    assert!(!errors.contains('\u{1b}'));
}
