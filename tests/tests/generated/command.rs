//! The binary's flags and messages, and options that show in the text of the output.

use std::fs;

use crdsmith::{Module, Options};
use crdsmith_tests::corpus::workspace_root;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{case, crdsmith};

fn stdout(arguments: &[&str]) -> String {
    let output = crdsmith(workspace_root(), arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn print_gives_what_the_library_gives() {
    let module = Module::generate(&[case("multi-version")], &Options::default()).unwrap();
    assert_eq!(stdout(&["print", &case("multi-version")]), module.code());
    assert_eq!(
        module.code().matches("This version is not served").count(),
        2
    );
}

#[test]
fn completions_know_the_flags() {
    assert!(stdout(&["completions", "bash"]).contains("--unknown-fields"));
}

#[test]
fn paths_need_a_name_that_is_no_path() {
    let folder = tempdir().unwrap();
    for flags in [
        &["--out", "out"][..],
        &["--out", "out", "--name", "../up"],
        &["--out", "out", "--name", "std"],
    ] {
        let output = crdsmith(
            folder.path(),
            &[&["generate", &case("no-spec")], flags].concat(),
        );
        assert_eq!(output.status.code(), Some(2));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn generate_suggests_sharing_only_where_it_removes_most() {
    let out = tempdir().unwrap();
    let notes = |path: &str, layout| {
        let arguments = [
            "generate",
            path,
            "--name",
            "a",
            "--no-helpers",
            "--layout",
            layout,
            "--out",
            out.path().to_str().unwrap(),
        ];
        String::from_utf8(crdsmith(workspace_root(), &arguments).stderr).unwrap()
    };
    assert!(notes("schemas/cert-manager", "nested").contains("`--layout shared`"));
    assert_eq!(notes("schemas/cert-manager", "shared"), "");
    assert_eq!(notes(&case("no-spec"), "nested"), "");
    let manifest = fs::read_to_string(out.path().join("a/Cargo.toml")).unwrap();
    assert!(!manifest.contains("builders") && manifest.contains("validate"));
}

#[test]
fn an_override_that_matches_nothing_suggests_the_nearest_name() {
    for options in [
        Options::default().rename("OvenFam", "Fan"),
        Options::default().replace("OvenFam", "String"),
        Options::default().derive("*OvenFam*", "Eq"),
    ] {
        let error = Module::generate(&[case("required-with-default")], &options).unwrap_err();
        assert!(
            error.to_string().contains("did you mean `OvenFan`?"),
            "{error}"
        );
    }
    let clash = Module::generate(
        &[case("required-with-default")],
        &Options::default().rename("OvenFan", "OvenSpec"),
    );
    assert!(clash.unwrap_err().to_string().contains("two types"));
}

fn crd(group: &str, kind: &str, spec: Value) -> String {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let names = json!({"kind": kind, "plural": kind.to_lowercase()});
    let spec = json!({"group": group, "names": names, "scope": "Cluster", "versions": [{"name": "v1", "schema": schema}]});
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}).to_string()
}

#[test]
fn shapes_merge_only_when_constraints_and_field_docs_agree() {
    let shape = |field: Value| json!({"type": "object", "properties": {"field": field}});
    let mut described = shape(json!({"type": "string"}));
    described["description"] = "This belongs to the field that holds it.".into();
    let properties = json!({
        "a": shape(json!({"type": "string"})),
        "b": described,
        "c": shape(json!({"type": "string", "maxLength": 1})),
        "d": shape(json!({"type": "string", "description": "Other."})),
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        crd(
            "a.example.com",
            "K",
            json!({"type": "object", "properties": properties}),
        ),
    )
    .unwrap();
    let code = stdout(&["print", file.path().to_str().unwrap(), "--layout", "shared"]);
    for expected in [
        "pub struct KA ",
        "pub use self::KA as KB;",
        "pub struct KC ",
        "pub struct KD ",
    ] {
        assert!(code.contains(expected), "{expected}");
    }
}

#[test]
fn too_many_kinds_for_the_registry_get_a_feature_for_each_group() {
    let folder = tempdir().unwrap();
    let crds = (0..300).map(|number| {
        crd(
            &format!("g{}.example.com", number % 2),
            &format!("K{number}"),
            json!({"type": "string"}),
        )
    });
    fs::write(folder.path().join("crds.json"), crds.collect::<String>()).unwrap();
    assert!(
        crdsmith(
            folder.path(),
            &[
                "generate",
                "crds.json",
                "--out",
                ".",
                "--name",
                "a",
                "--no-helpers"
            ]
        )
        .status
        .success()
    );
    let manifest = fs::read_to_string(folder.path().join("a/Cargo.toml")).unwrap();
    assert!(
        manifest.contains(r#"default = ["g0_example_com", "g1_example_com"]"#),
        "{manifest}"
    );
}
