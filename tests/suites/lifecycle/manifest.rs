//! What a generated manifest asks of the compiler and of docs.rs.

use crate::project::{CONFIG, Project, widget};

fn with(settings: &str) -> Project {
    let project = Project::with_source("{ path = \"crds\" }");
    project.edit(CONFIG, "helpers = []", settings);
    project.write("crds/widget.yaml", widget(&["size"]));
    project
}

fn package(project: &Project) -> toml::Value {
    project.crdsmith("generate").exits(0);
    project.toml("generated/widgets/Cargo.toml")["package"].clone()
}

#[test]
fn the_rust_version_follows_k8s_openapi_unless_it_is_set() {
    for (settings, expected) in [
        ("", "1.89"),
        ("k8s-openapi = '0.27'", "1.88"),
        ("k8s-openapi = '0.26'", "1.85"),
        ("rust-version = '1.92.1'", "1.92.1"),
    ] {
        assert_eq!(package(&with(settings))["rust-version"], expected.into());
    }
    for version in ["1.84", "stable", "^1.90", "1"] {
        let outcome = with(&format!("rust-version = '{version}'")).crdsmith("generate");
        outcome.exits(2).says("from \"1.85\" on");
    }
}

#[test]
fn an_unknown_release_of_k8s_openapi_gets_guessed_versions_and_a_warning() {
    let project = with("k8s-openapi = '0.40'");
    let outcome = project.crdsmith("generate");
    outcome
        .exits(0)
        .says("offers Kubernetes 1.44 to 1.48, and goes with kube 16");
    let manifest = project.toml("generated/widgets/Cargo.toml");
    assert_eq!(manifest["dependencies"]["k8s-openapi"], "0.40".into());
    assert_eq!(manifest["dependencies"]["kube"]["version"], "16".into());
    let features = &manifest["package"]["metadata"]["docs"]["rs"]["features"];
    assert!(features.to_string().contains("k8s-openapi/v1_45"));
    assert!(
        project
            .read("generated/.cargo/config.toml")
            .contains("1.45")
    );
    for release in ["0.25", "1.0", "0.x", "0.99999"] {
        let outcome = with(&format!("k8s-openapi = '{release}'")).crdsmith("generate");
        outcome.exits(2).says("or a later 0.x");
    }
}

#[test]
fn docs_rs_is_asked_for_one_target_and_every_helper_of_a_small_crate() {
    let docs_rs = &package(&with(""))["metadata"]["docs"]["rs"];
    assert_eq!(docs_rs["targets"].as_array().unwrap().len(), 1);
    let features = docs_rs["features"].as_array().unwrap();
    for helper in ["accessors", "apply", "builders", "kube", "schemars"] {
        assert!(features.contains(&helper.into()), "{helper}");
    }
}
