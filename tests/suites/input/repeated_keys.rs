//! Files that are joined with no `---`, and other keys that stand twice in a map.

use crate::run::{Folder, assert_mentions, print, refusal};
use crate::samples::{WIDGET, document, widget};

const MANIFEST: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";

#[test]
fn joined_documents_are_refused_for_want_of_a_separator() {
    let gadget = WIDGET.replace("Widget", "Gadget");
    let templated = gadget.replace("on two lines.", "{{ .Name }}");
    let json = widget().to_string();
    for (joined, place) in [
        (format!("{WIDGET}{gadget}"), "crd.yaml:25:1"),
        (format!("{WIDGET}{templated}"), "crd.yaml:25:1"),
        (format!("{WIDGET}---\n{WIDGET}{MANIFEST}"), "crd.yaml:50:1"),
        (format!("{WIDGET}\u{feff}'kind': Gadget\n"), "crd.yaml:25:1"),
        (
            json.replacen('{', "{\"kind\": \"Gadget\",\n", 1),
            "crd.yaml:2:",
        ),
    ] {
        let errors = refusal(joined);
        assert_mentions(
            &errors,
            &["`---` is missing", place, "before each document"],
        );
        assert_eq!(errors.matches("error:").count(), 1, "{errors}");
    }
}

#[test]
fn an_invalid_manifest_does_not_hide_behind_a_valid_one() {
    let folder = Folder::new()
        .with("crd.yaml", WIDGET)
        .with(
            "a.yaml",
            format!("{MANIFEST}spec: {{size: big}}\n{MANIFEST}spec: {{}}\n"),
        )
        .with(
            "b.yaml",
            format!("{MANIFEST}spec: {{size: big, size: 1}}\n"),
        );
    let validate = |name| folder.crdsmith(&format!("validate --schema crd.yaml {name}"));
    validate("a.yaml")
        .exits(2)
        .says("`---` is missing")
        .says("a.yaml:5:1");
    validate("b.yaml")
        .exits(0)
        .says("warning: the key `size` is repeated");
}

#[test]
fn any_other_repeated_key_warns_and_its_last_value_is_read() {
    let expected = print(WIDGET);
    let json = widget().to_string();
    for (text, key) in [
        (
            WIDGET.replace("  scope:", "  scope: Cluster\n  scope:"),
            "scope",
        ),
        (WIDGET.replace("{kind:", "{kind: Gadget, kind:"), "kind"),
        (json.replacen('{', r#"{"spec": 1,"#, 1), "spec"),
    ] {
        let outcome = print(text);
        assert!(outcome.code() == expected.code(), "{key}");
        outcome.says(&format!("warning: the key `{key}` is repeated"));
    }
    let named = document(serde_json::json!({"A": {"type": "string"}})).to_string();
    print(named.replace(r#""A""#, r#""A": {}, "A""#))
        .exits(0)
        .says("the key `A` is repeated");
}

#[test]
fn a_document_that_is_passed_over_gets_no_warning() {
    for other in [
        "kind: ConfigMap\ndata: {a: b, a: c}",
        "kind: RoleBinding\nsubjects: [{kind: User, kind: Group}]",
    ] {
        assert_eq!(print(format!("{WIDGET}---\n{other}")).exits(0).stderr, "");
    }
}

#[test]
fn items_that_have_run_together_are_refused_in_any_list() {
    let secret = "apiVersion: v1\nkind: Secret\nstringData: {password: hunter2}\n";
    let item = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    let list = |items: &str| format!("items:\n{items}kind: List\n");
    for joined in [format!("{secret}{WIDGET}"), format!("{WIDGET}{secret}")] {
        let array = item(&joined);
        for text in [list(&item(&list(&array))), list(&array), array] {
            assert_mentions(&refusal(text), &["have run together", "with `- `"]);
        }
    }
}
