//! Input from which a definition is missing is refused, whatever else it defines.

use serde_json::json;

use crate::run::{Folder, assert_mentions};
use crate::samples::{WIDGET, widget};

#[test]
fn a_file_that_has_lost_its_crd_is_refused_by_name_and_in_a_folder() {
    let list = |kind: &str, key: &str| {
        json!({"apiVersion": "v1", "kind": kind, key: [widget()]}).to_string()
    };
    let slip = |from, to| WIDGET.replacen(from, to, 1);
    for (text, words) in [
        (String::new(), "is empty"),
        ("\n---\n".to_owned(), "is empty"),
        (
            "apiVersion: v1\nitems: []\nkind: List\n".to_owned(),
            "is empty",
        ),
        ("404: Not Found".to_owned(), "error page"),
        ("<h1>Sign in</h1>".to_owned(), "error page"),
        (r#"{"message": "Bad credentials"}"#.to_owned(), "error page"),
        (
            slip("Definition", "Defintion"),
            "kind: CustomResourceDefinition",
        ),
        (slip("CustomResourceDefinition", "CRD"), "looks like a CRD"),
        (slip("kind", "Kind"), "looks like a CRD"),
        (
            format!(
                "{WIDGET}---\n{}",
                slip("kind: CustomResourceDefinition\n", "")
            ),
            "looks like a CRD",
        ),
        (
            list("List", "items").replace("Definition", "Defintion"),
            "looks like a CRD",
        ),
        (list("Lsit", "items"), "list of CRDs"),
        (list("List", "Items"), "list of CRDs"),
    ] {
        let folder = Folder::new()
            .with("crds/a.yaml", WIDGET)
            .with("crds/b.yaml", &text);
        for paths in [&["crds"][..], &["crds/a.yaml", "crds/b.yaml"]] {
            assert_mentions(&folder.refusal(paths), &[words, "b.yaml"]);
        }
        for command in [
            "print crds",
            "diff crds/a.yaml crds",
            "validate --schema crds crds/a.yaml",
        ] {
            folder.crdsmith(command).exits(2).says(words);
        }
    }
}

#[test]
fn a_folder_that_defines_nothing_is_refused_beside_one_that_does() {
    let folder = Folder::new()
        .with("a/crd.yaml", WIDGET)
        .with("b/role.yaml", "kind: Role");
    assert_mentions(&folder.refusal(&["a", "b"]), &["has no CRD", "--> b"]);
    folder.print(&["a", "b"]).exits(2);
    folder
        .print(&["a", "b/role.yaml"])
        .exits(0)
        .says("warning: the file has no CRD");
}
