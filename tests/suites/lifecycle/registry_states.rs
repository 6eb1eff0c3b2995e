//! `publish` with Cargo's choice of registry, yanked versions and names that are taken.

use serde_json::json;

use crate::lineage::publish_by_hand;
use crate::project::{CONFIG, Project, widget};
use crate::publish::{UPLOAD, generated};

const DRY_RUN: &str = "publish --dry-run --no-verify";

fn add_crate(project: &Project, name: &str, settings: &str) {
    let table = "license = 'MIT'\nhelpers = []\nsources = [{ path = 'widget.yaml' }]";
    let config = project.read(CONFIG);
    project.write(
        CONFIG,
        format!("{config}[crates.{name}]\n{table}\n{settings}\n"),
    );
    project.crdsmith("generate").exits(0);
}

#[test]
fn a_yanked_version_stops_only_the_crates_that_need_it() {
    let (registry, project) = generated();
    project.crdsmith(UPLOAD).exits(0);
    registry.yank("widgets");
    add_crate(&project, "gadgets", "");
    let outcome = project.crdsmith(UPLOAD);
    outcome
        .exits(0)
        .says("widgets 0.1.0: it is yanked")
        .says("Published gadgets");

    // Everything that is published needs the validator, and can still be compared.
    registry.yank("crdsmith-validate");
    project
        .crdsmith(UPLOAD)
        .exits(0)
        .says("Skipped gadgets 0.1.0: already");

    let dependency = "dependencies.widgets = { version = '0.1', path = 'generated/widgets' }";
    add_crate(&project, "gizmos", dependency);
    let outcome = project.crdsmith(&format!("{UPLOAD} gizmos"));
    outcome
        .exits(1)
        .says("gizmos 0.1.0 needs widgets, whose version is yanked");
}

#[test]
fn a_name_that_is_taken_in_another_spelling_stops_the_first_upload() {
    let (registry, project) = generated();
    let config = project.read(CONFIG);
    for (theirs, ours) in [
        ("Widgets", "widgets"),
        ("a_b_c_d_e", "a-b-c-d-e"),
        ("My_own-crds", "my-own-crds"),
    ] {
        registry.enter(theirs);
        project.write(CONFIG, config.replace("widgets", ours));
        project.crdsmith("generate").exits(0);
        let outcome = project.crdsmith(UPLOAD);
        outcome
            .exits(2)
            .says(&format!("the registry has `{theirs}`"));
    }
    assert!(registry.crates().is_empty());
}

#[test]
fn a_category_is_left_to_the_registry() {
    let (_registry, project) = generated();
    add_crate(&project, "gadgets", "categories = ['brand-new']");
    project.crdsmith(UPLOAD).exits(0).says("Published gadgets");
}

#[test]
fn the_nearest_compatible_version_is_found_in_a_sparse_index_that_wants_a_token() {
    let (registry, project) = generated();
    let needs = |name| {
        json!({"deps": [{"name": name, "req": "^1", "features": [], "optional": false,
        "default_features": true, "target": null, "kind": "normal"}]})
    };
    registry.enter_versions("gone", &[("1.0.0", json!({"yanked": true}))]);
    registry.enter_versions(
        "widgets",
        &[
            ("0.21.2", json!({})),
            // Cargo would rather choose 0.21.2 than either of these two.
            ("0.21.3", json!({"rust_version": "1.999"})),
            ("0.21.5", needs("gone")),
            ("0.21.6", json!({"yanked": true})),
            ("0.21.7-rc.1", json!({})),
            ("0.21.9", json!({})),
            ("0.22.0", json!({})),
        ],
    );
    let _index = registry.introduce_as_sparse_to(&project);
    for (version, nearest) in [
        ("0.21.4", "0.21.3"),
        ("0.21.8", "0.21.5"),
        ("0.21.0", "0.21.2"),
    ] {
        let current = format!("\"{}\"", project.version("widgets"));
        project.edit(CONFIG, &current, &format!("\"{version}\""));
        project.crdsmith("generate").exits(0);
        let outcome = project.crdsmith(UPLOAD);
        outcome
            .exits(1)
            .says(&format!("the registry has widgets {nearest},"))
            .says("set `version` to 0.23.0");
    }
}

#[test]
fn cargos_default_registry_is_the_one_that_is_asked() {
    let (_registry, project) = generated();
    let config = project.read(".cargo/config.toml");
    project.write(
        ".cargo/config.toml",
        config + "[registry]\ndefault = 'loopback'\n",
    );
    publish_by_hand(&project, "0.1.0");
    project
        .crdsmith(DRY_RUN)
        .exits(1)
        .says("already has widgets 0.1.0");
}

/// A stand-in for Cargo that knows no crate, and keeps what it is asked to pack.
#[cfg(unix)]
const EMPTY_REGISTRY: &str = r#"#!/bin/sh
crates=$(dirname "$4")
case $1 in
metadata | update)
    name=$(sed -n 's/^\[dependencies\.\(.*\)\]/\1/p' "$4")
    echo "no matching package named \`$name\` found" >&2
    exit 101 ;;
package)
    echo "$@" > arguments
    cat "$crates"/*/Cargo.toml > manifests
    mkdir -p "$crates/../target/package"
    for manifest in "$crates"/*/Cargo.toml; do
        version=$(sed -n '/^\[package\]/,/^\[/s/^version = "\(.*\)"/\1/p' "$manifest")
        touch "$crates/../target/package/$(basename "$(dirname "$manifest")")-$version.crate"
    done ;;
*) exit 1 ;;
esac
"#;

#[cfg(unix)]
#[test]
fn a_dry_run_for_the_public_registry_names_it_only_in_the_flag_and_says_how_long_it_takes() {
    let mut project = Project::empty();
    let crates: String = ('a'..='f')
        .map(|name| format!("[crates.{name}]\n"))
        .collect();
    let defaults = "license = 'MIT'\nhelpers = []\nsources = [{ path = 'widget.yaml' }]";
    project.write(CONFIG, format!("[package]\n{defaults}\n{crates}"));
    project.write("widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    // A file that this process has written may still be open in another test's child.
    project.write("script", EMPTY_REGISTRY);
    project.run("install", "", "script cargo").exits(0);
    let cargo = project.path("cargo").display().to_string();
    project.variables.push(("CARGO", cargo));

    let outcome = project.crdsmith(&format!("{DRY_RUN} --registry crates-io"));
    // With the runtime and its validator, three are past the first five.
    outcome
        .exits(0)
        .says("Would publish f")
        .says("about 30 minutes");
    assert!(project.read("arguments").contains("--registry=crates-io"));
    assert!(!project.read("manifests").contains("registry ="));
}

#[test]
fn crates_go_up_though_the_registrys_mirror_never_gets_them() {
    let ((registry, project), mirror) = (generated(), Project::empty());
    mirror.write("config.json", r#"{"dl": "file:///"}"#);
    mirror.git("init");
    mirror.git("add --all");
    mirror.git("commit --message=empty");
    let index = &project.toml(".cargo/config.toml")["registries"]["loopback"]["index"];
    let stale = toml::Value::from(format!("file://{}", mirror.path("").display()));
    let sources = format!(
        "[source.ours]\nregistry = {index}\nreplace-with = 'mirror'\n[source.mirror]\nregistry = {stale}"
    );
    project.write(
        ".cargo/config.toml",
        project.read(".cargo/config.toml") + &sources,
    );
    project.crdsmith(UPLOAD).exits(0);
    assert_eq!(registry.crates().len(), 3);
}
