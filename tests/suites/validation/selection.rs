//! `--exclude`, `--skip-kind` and `--deny-skipped`, and what is said of skipped documents.

use crdsmith_tests::Folder;
use crdsmith_tests::crds::{crd_of, object};
use serde_json::json;

use crate::command::{INVALID, OTHER, VALID, validate};

#[test]
fn an_excluded_file_is_not_read() {
    let files = [
        ("app/a.yaml", VALID),
        ("app/chart/templates/b.yaml", "{{ if }"),
    ];
    for (glob, status) in [
        ("b.yaml", 0),
        ("templates", 0),
        ("templates/", 0),
        ("chart/*/b.y?ml", 0),
        ("**/templates/**", 0),
        ("./app/chart", 0),
        ("app/**/b.yaml", 0),
        ("app/b*", 2),
        ("app/*/b.yaml", 2),
        ("temp", 2),
    ] {
        for paths in ["app", "./app/", ".//app/a.yaml app/chart/templates/b.yaml"] {
            let run = validate(&files, &format!("--exclude {glob} {paths}"), "");
            assert_eq!(run.status, Some(status), "{glob} on {paths}: {run:?}");
        }
    }
    validate(&files, "--exclude [a app", "")
        .exits(2)
        .says("--exclude");
    validate(&files, "--exclude app app", "")
        .exits(2)
        .says("no document");
}

#[test]
fn the_folders_above_an_absolute_path_are_not_excluded() {
    let elsewhere = Folder::new()
        .with("tests/app/a.yaml", VALID)
        .with("tests/app/tests/b.yaml", INVALID);
    let arguments = format!("--exclude tests {}", elsewhere.path("tests/app").display());
    validate(&[], &arguments, "")
        .exits(0)
        .says("1 document: 1 valid");
}

#[test]
fn an_absolute_glob_excludes_from_a_relative_path() {
    let folder = Folder::new()
        .with(
            "crd.json",
            crd_of("example.com", "Sample", object(json!({}))).to_string(),
        )
        .with("app/a.yaml", VALID.split("spec").next().unwrap())
        .with("app/chart/b.yaml", "{{ if }");
    let app = folder.path("app").canonicalize().unwrap();
    for (glob, status) in [
        ("chart", 0),
        ("../app/chart", 0),
        ("*/b.yaml", 0),
        ("b.yaml", 2),
    ] {
        for given in ["app", "./app", ".", "app/../app"] {
            let glob = app.join(glob);
            let arguments = format!("--schema crd.json --exclude {} {given}", glob.display());
            folder
                .crdsmith(&format!("validate {arguments}"))
                .exits(status);
        }
    }
}

#[test]
fn a_skipped_kind_is_named_with_or_without_its_group() {
    for (kind, status) in [
        ("Sample", 0),
        ("Secret,Sample", 0),
        ("example.com/Sample", 0),
        ("example.com/v1/Sample", 0),
        ("example.com/v2/Sample", 1),
        ("example.org/Sample", 1),
        ("Secret", 1),
        ("Sample.example.com", 2),
    ] {
        let other = crd_of("example.org", "Other", object(json!({}))).to_string();
        let manifests = format!(
            "{INVALID}---\n{{apiVersion: example.org/v1, kind: Other, metadata: {{name: a}}}}"
        );
        let arguments = format!("--schema other.json --skip-kind {kind} -");
        validate(&[("other.json", &other)], &arguments, &manifests).exits(status);
    }
}

#[test]
fn only_a_skip_that_was_not_asked_for_is_denied() {
    let files = [
        ("app/a.yaml", VALID),
        ("app/b.yaml", OTHER),
        ("app/values.yaml", "a: 1"),
    ];
    let run = |flags: &str| validate(&files, &format!("{flags} app"), "");
    let summary =
        "Skipped: 1 with no kind, 1 v1/ConfigMap\n3 documents: 1 valid, 0 invalid, 2 skipped\n";
    assert_eq!(run("").exits(0).stdout, summary);
    run("--deny-skipped")
        .exits(1)
        .says("app/b.yaml:2: ConfigMap other: No schema")
        .says(summary);
    run("--deny-skipped --skip-kind v1/ConfigMap")
        .exits(1)
        .says("app/values.yaml:1: No schema");
    run("--deny-skipped --skip-kind ConfigMap --exclude values.yaml").exits(0);
}

#[test]
fn another_projects_kind_of_the_same_name_is_no_misspelling() {
    let crd = crd_of(
        "kustomize.toolkit.example.io",
        "Kustomization",
        object(json!({})),
    );
    let valid =
        "{apiVersion: kustomize.toolkit.example.io/v1, kind: Kustomization, metadata: {name: a}}";
    let folder = Folder::new()
        .with("crd.json", crd.to_string())
        .with("app/a.yaml", valid);
    for (api_version, is_suggested) in [
        ("apiVersion: kustomize.config.k8s.io/v1beta1", false),
        ("", false),
        ("apiVersion: kustomize.toolkit.exmple.io/v1", true),
        ("apiVersion: v1", true),
    ] {
        folder.write(
            "app/kustomization.yaml",
            format!("{api_version}\nkind: Kustomization\n"),
        );
        let run = folder.crdsmith("validate --schema crd.json app");
        assert_eq!(
            run.exits(is_suggested.into())
                .stdout
                .contains("did you mean"),
            is_suggested,
            "{api_version}"
        );
    }
}
