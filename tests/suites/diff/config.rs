//! Which settings `diff` judges by.

use crdsmith_tests::Folder;
use crdsmith_tests::crds::crd_in_versions;
use serde_json::json;

use crate::{Report, object, string, widget_with, with};

/// Two identical types of which one gets a default, which splits them in the shared layout.
fn folder(crates: &[(&str, &str, &str)]) -> Folder {
    let table = |(name, layout, path): &(&str, &str, &str)| {
        format!("[crates.{name}]\nlayout = '{layout}'\nsources = [{{ path = '{path}' }}]\n")
    };
    let leaf = object(json!({"name": string()}));
    let defaulted = with(leaf.clone(), "/properties/name/default", json!("new"));
    Folder::new()
        .with("crdsmith.toml", String::from_iter(crates.iter().map(table)))
        .with(
            "old.json",
            widget_with(json!({"a": leaf, "b": leaf})).to_string(),
        )
        .with(
            "crds/new.json",
            widget_with(json!({"a": leaf, "b": defaulted})).to_string(),
        )
}

fn bump(folder: &Folder, flags: &str) -> String {
    let outcome =
        folder.crdsmith(format!("diff old.json crds/new.json --format json {flags}").trim());
    Report::read(&outcome).bump().to_owned()
}

#[test]
fn the_config_counts_unless_flags_override_it() {
    let folder = folder(&[("widgets", "shared", "crds")]);
    for (flags, expected) in [
        ("", "major"),
        ("--crate widgets", "major"),
        ("--config crdsmith.toml", "major"),
        ("--compact", "major"),
        ("--layout nested", "minor"),
        ("--no-config", "minor"),
    ] {
        assert_eq!(bump(&folder, flags), expected, "{flags}");
    }
    folder
        .crdsmith("diff old.json crds")
        .says("settings of the crate `widgets`");
    folder.write("crdsmith.toml", "[crates");
    folder
        .crdsmith("diff old.json crds")
        .exits(2)
        .says("invalid TOML");
}

#[test]
fn of_several_crates_those_that_read_the_files_count_or_else_all() {
    for (nested, shared, expected) in [
        ("crds", "others", "minor"),
        ("others", "crds/*.json", "major"),
        ("crds", "crds/new.json", "major"),
        ("others", "more", "major"),
    ] {
        let folder = folder(&[("a", "nested", nested), ("b", "shared", shared)]);
        assert_eq!(bump(&folder, ""), expected, "{nested}, {shared}");
    }
}

#[test]
fn a_sources_filters_decide_what_breaks_rust_but_hide_no_break_of_the_wire() {
    let old = crd_in_versions("example.com", "Widget", &["v1", "v2"], object(json!({})));
    let unserved = with(old.clone(), "/spec/versions/1/served", json!(false));
    let removed = crd_in_versions("example.com", "Widget", &["v1"], object(json!({})));
    for (filter, new, expected) in [
        ("served-only = false", &unserved, "patch"),
        ("served-only = true", &unserved, "major"),
        ("versions = ['v1']", &removed, "patch"),
        ("kinds = ['Gadget']", &removed, "major"),
    ] {
        let folder = folder(&[("widgets", "nested", "crds")]);
        folder.edit("crdsmith.toml", " }", &format!(", {filter} }}"));
        folder.write("old.json", old.to_string());
        folder.write("crds/new.json", new.to_string());
        assert_eq!(bump(&folder, ""), expected, "{filter}");
        folder
            .crdsmith("diff old.json crds --fail-on wire")
            .exits(1);
    }
}

#[test]
fn folders_that_are_no_checkout_of_a_crate_with_channels_are_compared_whole() {
    let folder = folder(&[("widgets", "shared", "api/beta")]);
    folder.edit("crdsmith.toml", "' }", "', module = 'beta' }");
    folder.write("before/old.json", folder.read("old.json"));
    folder
        .crdsmith("diff before crds")
        .exits(1)
        .says("Bump: major");
    folder.crdsmith("diff before crds --crate widgets").exits(2);
}
