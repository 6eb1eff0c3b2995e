//! Cargo's own commands on generated crates, with no flags to help them.

use std::fs;

use crdsmith::{Config, Layout, Options};
use crdsmith_tests::assert_mentions;
use crdsmith_tests::corpus::{self, workspace_root};

use crate::{cargo, lasting_folder};

#[test]
fn the_default_output_builds_tests_and_passes_every_lint() {
    let out = lasting_folder("default-output");
    let config = Config::load(workspace_root().join("schemas/crdsmith.toml")).unwrap();
    config.with_out(&out).generate().unwrap().write().unwrap();
    for arguments in [
        &["build"][..],
        &["test"],
        &["clippy"],
        &["doc", "--no-deps"],
        &["fmt", "--check"],
    ] {
        cargo(&out, arguments);
    }
}

#[test]
fn the_cases_pass_every_lint_with_each_feature_alone_and_with_all() {
    let out = lasting_folder("features");
    let mut files: Vec<_> = corpus::cases()
        .into_iter()
        .flat_map(|case| case.crd_files)
        .collect();
    files.push(workspace_root().join("tests/bindings/crds"));
    let options = Options::default()
        .layout(Layout::Shared)
        .non_exhaustive(true)
        .compact(true);
    Config::for_crate("all-cases", &files, &out, options)
        .unwrap()
        .generate()
        .unwrap()
        .write()
        .unwrap();

    let clippy = |arguments: &[&str]| {
        cargo(
            &out,
            &[&["clippy", "--package", "all-cases"], arguments].concat(),
        )
    };
    for feature in [
        "accessors",
        "apply",
        "builders",
        "conditions",
        "kube",
        "schemars",
        "validate",
    ] {
        clippy(&["--features", feature]);
    }
    clippy(&["--all-features"]);
    clippy(&["--no-default-features"]);
    cargo(
        &out,
        &[
            "doc",
            "--no-deps",
            "--package",
            "all-cases",
            "--all-features",
        ],
    );
    let doctests = cargo(
        &out,
        &["test", "--doc", "--package", "all-cases", "--", "--list"],
    );
    // The only one is the example of the front page.
    assert_mentions(&doctests, &["src/lib.rs - ", "\n1 test,"]);
}

#[test]
fn one_kind_builds_alone_in_the_shared_layout() {
    let out = lasting_folder("one-kind");
    let schemas = [workspace_root().join("schemas/cert-manager")];
    let config = Config::for_crate(
        "one-kind",
        &schemas,
        &out,
        Options::default().layout(Layout::Shared),
    );
    config.unwrap().generate().unwrap().write().unwrap();
    let source =
        fs::read_to_string(out.join("one-kind/src/cert_manager_io/v1/cluster_issuer.rs")).unwrap();
    assert_eq!(
        source.matches("pub struct").count(),
        1,
        "only the resource differs from an Issuer"
    );
    for features in [
        "cluster_issuer,apply,builders,accessors,conditions,schemars",
        "certificate",
    ] {
        cargo(
            &out,
            &[
                "check",
                "--package",
                "one-kind",
                "--no-default-features",
                "--features",
                features,
            ],
        );
    }
}
