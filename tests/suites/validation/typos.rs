//! A manifest with a typo in its type fails, and an unrelated document is skipped.

use crdsmith_tests::Folder;
use crdsmith_tests::crds::{crd_of, object};
use serde_json::json;

use crate::command::{OTHER, VALID, validate};

/// Beside a valid one, so that the run checks something.
fn in_a_folder(text: &str, flags: &str) -> crdsmith_tests::Outcome {
    validate(
        &[("app/a.yaml", VALID), ("app/b.yaml", text)],
        &format!("{flags} app"),
        "",
    )
}

#[test]
fn a_misspelt_kind_group_or_key_is_invalid() {
    let typo = |from, to| VALID.replace(from, to);
    for (text, words) in [
        (typo("Sample", "Sampel"), "did you mean `Sample`?"),
        (typo("Sample", "samples"), "did you mean `Sample`?"),
        (
            typo("example.com", "exampel.com"),
            "did you mean `example.com/v1`?",
        ),
        (
            typo("example.com", "samples.example.com"),
            "did you mean `example.com/v1`?",
        ),
        (typo("example.com/", ""), "did you mean `example.com/v1`?"),
        (typo("ample", "ampel"), "did you mean `Sample`?"),
        (typo("Sample", "Ｓａｍｐｌｅ"), "ASCII letters"),
        (typo("apiVersion", "apiversion"), "`apiversion`"),
        (
            typo("kind", "Kind").replace("apiVersion", "apiversion"),
            "`Kind`",
        ),
        (OTHER.replace("kind", "knid"), "`knid`"),
        (
            OTHER.replace("apiVersion: v1\n", ""),
            "apiVersion: Required value",
        ),
        (
            "apiVersion: v1\nkind: List\nItems: []".to_owned(),
            "items: Required value",
        ),
    ] {
        in_a_folder(&text, "")
            .exits(1)
            .says(words)
            .says("1 valid, 1 invalid");
    }
    in_a_folder(&typo("Sample", "Simple"), "--skip-kind Simple").exits(0);
}

#[test]
fn an_unrelated_document_is_skipped_and_listed() {
    for (text, listed) in [
        (OTHER, "1 v1/ConfigMap"),
        (
            &VALID.replace("Sample", "Laboratory"),
            "1 example.com/v1/Laboratory",
        ),
        (
            &VALID.replace("example.com", "shop.acme.io"),
            "1 shop.acme.io/v1/Sample",
        ),
        (
            "apiVersion: v2\nname: chart\nappVersion: '1'",
            "1 with no kind",
        ),
        ("kind: DaemonSet\nreplicas: 1", "1 DaemonSet"),
    ] {
        in_a_folder(text, "")
            .exits(0)
            .says(&format!("Skipped: {listed}\n"));
    }
}

#[test]
fn a_built_in_kind_is_no_typo_for_a_custom_one_of_its_name() {
    let crd = crd_of("serving.example.com", "ConfigMap", object(json!({})));
    let files = [
        ("other.json", &*crd.to_string()),
        ("a.yaml", VALID),
        ("b.yaml", OTHER),
    ];
    validate(&files, "--schema other.json a.yaml b.yaml", "")
        .exits(0)
        .says("1 skipped");
}

#[test]
fn a_run_that_checks_nothing_fails() {
    for (flags, text, listed) in [
        ("", OTHER, "1 v1/ConfigMap"),
        ("--skip-kind Sample", VALID, "1 example.com/v1/Sample"),
    ] {
        validate(&[], &format!("{flags} -"), text)
            .exits(2)
            .says("nothing was checked")
            .says(listed);
    }
    validate(&[], "--deny-skipped -", OTHER).exits(1);
}

#[test]
fn each_misspelt_field_of_a_wide_object_gets_its_suggestion() {
    let fields = |prefix: &'static str, value: serde_json::Value| {
        (0..900).map(move |number| (format!("{prefix}{number}x"), value.clone()))
    };
    let declared = fields("field", json!({"type": "string"})).collect();
    let crd = crdsmith_tests::crds::sample_crd(object(declared));
    let manifest = crate::library::sample(fields("feild", json!("")).collect());
    let folder = Folder::new()
        .with("crd.json", crd.to_string())
        .with("a.json", manifest.to_string());
    let run = folder.crdsmith("validate --schema crd.json a.json");
    for number in 0..900 {
        run.says(&format!(
            "feild{number}x: Unknown field; did you mean `field{number}x`?"
        ));
    }
}

#[test]
fn an_empty_input_fails_beside_a_valid_one() {
    let files = [("a.yaml", VALID), ("empty.yaml", "\n"), ("notes/a.txt", "")];
    for (path, cause) in [
        ("-", "is empty"),
        ("empty.yaml", "is empty"),
        ("notes", "no YAML or JSON"),
    ] {
        validate(&files, &format!("a.yaml {path}"), "")
            .exits(2)
            .says(cause);
    }
}
