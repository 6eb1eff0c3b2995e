//! The runtime and its validator: their copies beside the crates, and their packages.

use std::path::Path;

use crdsmith_tests::corpus::workspace_root;
use crdsmith_tests::{Folder, cargo};
use serde_json::{Value, json};

use crate::project::{CONFIG, Project, widget};
use crate::registry::Registry;

const CRATES: [(&str, &str); 2] = [
    ("crdsmith-runtime", "crdsmith-runtime"),
    ("crdsmith-validate", "crdsmith-runtime/validate"),
];
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

fn project() -> Project {
    let project = Project::with_source("{ path = \"widget.yaml\" }");
    project.write("widget.yaml", widget(&["size"]));
    project
}

/// What Cargo reads in a package's manifest, less where it lies and what only its tests need.
fn as_cargo_reads(workspace: &Path, name: &str) -> Value {
    let metadata = cargo(workspace, "metadata --format-version=1 --no-deps");
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let mut package = packages
        .find(|package| package["name"] == name)
        .unwrap()
        .clone();
    for key in ["id", "manifest_path", "targets"] {
        package[key].take();
    }
    package["version"] = json!(package["version"].as_str().unwrap().split('+').next());
    let dependencies = package["dependencies"].as_array_mut().unwrap();
    dependencies.retain(|dependency| dependency["kind"] != "dev");
    for dependency in dependencies {
        dependency["path"] = json!(dependency["path"].is_string());
    }
    package
}

#[test]
fn the_copies_have_the_real_manifests_and_licences() {
    let project = project();
    project.crdsmith("generate").exits(0);
    for (name, folder) in CRATES {
        assert_eq!(
            as_cargo_reads(&project.path("generated"), name),
            as_cargo_reads(workspace_root(), name)
        );
        for license in LICENSES {
            let real = std::fs::read_to_string(workspace_root().join(license)).unwrap();
            let copy = project.read(&format!("generated/{folder}/{license}"));
            assert!(copy.ends_with(&real), "{license}");
        }
    }
}

#[test]
fn each_package_has_the_licences_and_only_its_own_source() {
    let manifest = workspace_root().join("Cargo.toml");
    for name in ["crdsmith", "crdsmith-runtime", "crdsmith-validate"] {
        let list = format!("package --list --allow-dirty -p {name} --manifest-path");
        let outcome = Folder::new().cargo("", &format!("{list} {}", manifest.display()));
        outcome.exits(0).says(LICENSES[0]).says(LICENSES[1]);
        let has_validator = outcome.stdout.contains("engine/validator.rs");
        assert_eq!(has_validator, name == "crdsmith-validate");
    }
}

#[test]
fn a_plain_build_leaves_out_the_validator() {
    let project = project();
    project.crdsmith("generate").exits(0);
    let built = cargo(&project.path("generated"), "tree");
    assert!(
        built.contains("crdsmith-runtime") && !built.contains("regex"),
        "{built}"
    );
}

fn with_runtime(keys: &str) -> Project {
    let project = project();
    let config = project.read(CONFIG);
    project.write(CONFIG, format!("[runtime]\n{keys}\n{config}"));
    project.write("old/Cargo.toml", "[package]\nversion = '0.1.1+5e88c0d1'");
    let same = format!("[package]\nversion = '{VERSION}+5e88c0d1'");
    project.write("same/Cargo.toml", same);
    project
}

#[test]
fn a_crate_requires_exactly_the_runtime_that_it_was_made_for() {
    for (keys, is_written) in [
        ("name = 'crdsmith-runtime'", true),
        ("path = 'same'", false),
        ("path = 'not-yet-written'", false),
        ("version = '>=0.1'", false),
    ] {
        let project = with_runtime(keys);
        project.crdsmith("generate").exits(0);
        let manifest = project.toml("generated/widgets/Cargo.toml");
        let required = &manifest["dependencies"]["crdsmith-runtime"]["version"];
        assert_eq!(required.as_str().unwrap(), format!("={VERSION}"), "{keys}");
        let copy = project.path("generated/crdsmith-runtime");
        assert_eq!(copy.exists(), is_written, "{keys}");
    }
}

#[test]
fn a_config_that_asks_for_another_runtime_is_told_which_line_to_change() {
    let set_version = format!("set `version = \"{VERSION}\"`");
    for (keys, hint) in [
        ("version = '0.1'", set_version.as_str()),
        ("version = '0.1.1'\npath = 'same'", &set_version),
        ("path = 'old'", "the config that writes that runtime"),
    ] {
        let project = with_runtime(keys);
        let before = project.tree();
        for command in ["generate", "update"] {
            let outcome = project.crdsmith(command);
            outcome.exits(2).says("crdsmith.toml:2").says(hint);
        }
        assert_eq!(project.tree(), before);
    }
}

#[test]
fn no_crate_can_have_the_validators_name() {
    let project = project();
    project.edit(CONFIG, "widgets]", "crdsmith_validate]");
    for command in [
        "generate",
        "generate widget.yaml --out out --name crdsmith-validate",
    ] {
        let outcome = project.crdsmith(command);
        outcome.exits(2).says("the name of the runtime's validator");
    }
}

#[test]
fn the_validator_is_published_first() {
    let (registry, mut project) = (Registry::start(), project());
    registry.introduce_to(&mut project);
    project.edit(CONFIG, "widgets]", "widgets]\nlicense = \"MIT\"");
    project.crdsmith("generate").exits(0);
    let publish = "publish --registry loopback --no-verify";
    let outcome = project.crdsmith(publish);
    let said = &outcome.exits(0).stdout;
    let places = ["crdsmith-validate ", "crdsmith-runtime ", "widgets "]
        .map(|name| said.find(&format!("Published {name}")).expect(said));
    assert!(places.is_sorted(), "{said}");
    project
        .crdsmith(publish)
        .exits(0)
        .says("Skipped crdsmith-validate");

    let dependency =
        r#"package = "widgets", version = "0.1", registry = "loopback", features = ["validate"]"#;
    project.write_program(
        "consumer",
        dependency,
        "kind::Widget::default().validate().is_ok()",
    );
    assert_eq!(project.cargo("consumer", "run").exits(0).stdout, "false");

    project.edit(CONFIG, "helpers", "validate = false\nhelpers");
    project.crdsmith("update").exits(0);
    let outcome = project.crdsmith(publish);
    outcome.exits(0).says("Skipped crdsmith-runtime");
    outcome.says("Published widgets 0.2.0");
}

const VALIDATOR: &str = "generated/crdsmith-runtime/validate";

#[test]
fn the_validator_is_written_only_if_a_crate_can_turn_it_on() {
    let project = project();
    let config = project.read(CONFIG);
    let other = "[crates.other]\nsources = [{ path = 'widget.yaml' }]";
    for (more, is_written) in [
        (other, true),
        ("", false),
        ("features.checks = ['crdsmith-runtime/validate']", true),
        ("helpers = ['validate']", false),
    ] {
        let config = config.replace("helpers = []", "validate = false");
        project.write(CONFIG, format!("{config}{more}"));
        project.crdsmith("generate").exits(0);
        assert_eq!(project.path(VALIDATOR).exists(), is_written, "{more}");
    }
}

#[test]
fn another_config_in_the_folder_keeps_its_validator() {
    let project = project();
    project.crdsmith("generate").exits(0);
    let other = "[crates.other]\nvalidate = false\nsources = [{ path = 'widget.yaml' }]";
    project.write("other.toml", other);
    project.crdsmith("generate --config other.toml").exits(0);
    assert!(project.path(VALIDATOR).exists());
    project.crdsmith("generate --check").exits(0);
}

#[test]
fn a_runtime_goes_up_without_the_validator_and_cannot_gain_it_later() {
    let (registry, mut project) = (Registry::start(), project());
    registry.introduce_to(&mut project);
    project.edit(
        CONFIG,
        "helpers",
        "license = 'MIT'\nvalidate = false\nhelpers",
    );
    project.crdsmith("generate").exits(0);
    cargo(&project.path("generated"), "check");
    let publish = "publish --registry loopback --no-verify";
    project.crdsmith(publish).exits(0);
    let runtime = format!("crdsmith-runtime-{VERSION}.crate");
    let published = [runtime.as_str(), "widgets-0.1.0.crate"];
    assert_eq!(registry.crates(), published);

    project.edit(CONFIG, "validate = false", "");
    project.crdsmith("update").exits(0);
    assert_eq!(project.version("widgets"), "0.1.1");
    let outcome = project.crdsmith(publish);
    outcome.exits(1).says("without the feature `validate`");
    assert_eq!(registry.crates(), published);
}
