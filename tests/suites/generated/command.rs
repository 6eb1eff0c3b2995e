//! The binary's flags and messages, and options that show in the text of the output.

use std::fs;

use crdsmith::{Module, Options};
use crdsmith_tests::Folder;
use crdsmith_tests::corpus::workspace_root;
use crdsmith_tests::crds::{crd_of, object};
use serde_json::{Value, json};

use crate::case;

fn stdout(arguments: &[&str]) -> String {
    Folder::new().crdsmith(arguments).exits(0).stdout.clone()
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
    let folder = Folder::new();
    for flags in [
        &["--out", "out"][..],
        &["--out", "out", "--name", "../up"],
        &["--out", "out", "--name", "std"],
    ] {
        folder
            .crdsmith(&[&["generate", &case("no-spec")], flags].concat())
            .exits(2);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn generate_suggests_sharing_only_where_it_removes_most() {
    let out = Folder::new();
    out.copy(
        &workspace_root().join("schemas/cert-manager"),
        "cert-manager",
    );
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
            ".",
        ];
        out.crdsmith(&arguments).stderr
    };
    assert!(notes("cert-manager", "nested").contains("`--layout shared`"));
    assert_eq!(notes("cert-manager", "shared"), "");
    assert_eq!(notes(&case("no-spec"), "nested"), "");
    let manifest = out.read("a/Cargo.toml");
    assert!(!manifest.contains("builders") && manifest.contains("validate"));
}

fn crd(group: &str, kind: &str, spec: Value) -> String {
    crd_of(group, kind, object(json!({"spec": spec}))).to_string()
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
    let folder = Folder::new().with("k.json", crd("a.example.com", "K", object(properties)));
    let printed = folder.crdsmith("print k.json --layout shared");
    let code = printed.code();
    for expected in [
        "shared::{AOrB as KA, AOrB as KB};",
        "pub struct KC ",
        "pub struct KD ",
    ] {
        assert!(code.contains(expected), "{expected}");
    }
}

#[test]
fn the_readme_shows_the_struct_that_its_schema_gives() {
    let readme = fs::read_to_string(workspace_root().join("README.md")).unwrap();
    let block = |language: &str| {
        let (_, rest) = readme.split_once(&format!("```{language}\n")).unwrap();
        let lines = rest.split_once("```").unwrap().0.lines().map(str::trim);
        Vec::from_iter(lines.filter(|line| !line.ends_with(" ...")))
    };
    let file = workspace_root().join("schemas/cert-manager/issuers.yaml");
    let schema = fs::read_to_string(file).unwrap();
    let printed = Folder::new()
        .with("crd.yaml", &schema)
        .crdsmith("print crd.yaml");
    for (shown, whole) in [
        (block("yaml"), &schema),
        (block("rust,ignore"), &printed.stdout),
    ] {
        let mut lines = whole.lines().map(str::trim);
        for line in shown {
            assert!(lines.any(|other| other == line), "{line}");
        }
    }
}

#[test]
fn too_many_kinds_for_the_registry_get_a_feature_for_each_group() {
    let folder = Folder::new();
    let crds = (0..300).map(|number| {
        crd(
            &format!("g{}.example.com", number % 2),
            &format!("K{number}"),
            json!({"type": "string"}),
        )
    });
    folder.write("crds.json", crds.collect::<String>());
    folder
        .crdsmith("generate crds.json --out . --name a --no-helpers")
        .exits(0);
    let manifest = folder.read("a/Cargo.toml");
    assert!(
        manifest.contains(r#"default = ["g0_example_com", "g1_example_com"]"#),
        "{manifest}"
    );
}
