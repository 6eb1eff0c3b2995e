//! Which version `update` chooses.

use crdsmith_tests::crds::{object, string, with};
use serde_json::{Value, json};

use crate::project::{CONFIG, LOCK, Project, crd};

fn write_spec(project: &Project, mode: &Value) {
    let spec = json!({"mode": mode});
    project.write("widget.json", crd("example.com", "Widget", &["v1"], &spec));
}

fn released(version: &str) -> Project {
    let project = Project::with_source("{ path = \"widget.json\" }");
    project.edit(CONFIG, "0.1.0", version);
    write_spec(&project, &json!({"type": "string", "enum": ["a", "b"]}));
    project.crdsmith("generate").exits(0);
    project
}

#[test]
fn versions_rise_by_cargos_rules() {
    let patch = json!({"type": "string", "enum": ["a", "b"], "description": "New."});
    let minor = json!({"type": "string", "enum": ["a", "b", "c"]});
    let major = json!({"type": "integer"});
    for (from, expected) in [
        ("1.2.3", ["1.2.4", "1.3.0", "2.0.0"]),
        ("0.2.3+build", ["0.2.4", "0.2.4", "0.3.0"]),
        ("0.0.3", ["0.0.4", "0.0.4", "0.0.4"]),
        ("1.2.0-rc.9", ["1.2.0-rc.10", "1.2.0-rc.10", "2.0.0-rc.9"]),
    ] {
        for (change, expected) in [&patch, &minor, &major].into_iter().zip(expected) {
            let project = released(from);
            write_spec(&project, change);
            project.crdsmith("update").exits(0);
            assert_eq!(project.version("widgets"), expected, "{from}: {change}");
        }
    }
}

#[test]
fn a_changed_setting_raises_the_version_as_far_as_it_reaches() {
    for (settings, expected) in [
        (
            "helpers = []\nlayout = \"nested\"\nnon-exhaustive = false",
            "1.0.0",
        ),
        ("helpers = []\ndescription = \"Widgets\"", "1.0.1"),
        ("helpers = [\"builders\"]", "1.1.0"),
        ("helpers = []\nvalidate = true", "1.0.0"),
        ("helpers = []\nvalidate = false", "2.0.0"),
        ("helpers = []\nderives = [\"Eq\"]", "1.1.0"),
        ("helpers = []\nlayout = \"shared\"", "2.0.0"),
        ("helpers = []\nrename = { WidgetMode = \"Mode\" }", "2.0.0"),
        ("helpers = []\nk8s-openapi = \"0.28\"", "2.0.0"),
        ("helpers = []\ndependencies.regex = '1'", "1.1.0"),
        ("helpers = []\ndependencies.k8s-openapi = '0.28'", "2.0.0"),
        ("helpers = []\ndependencies.kube.version = '4'", "2.0.0"),
    ] {
        let project = released("1.0.0");
        project.edit(CONFIG, "helpers = []", settings);
        project.crdsmith("generate").exits(0);
        project.crdsmith("update").exits(0);
        assert_eq!(project.version("widgets"), expected, "{settings}");
    }
}

#[test]
fn a_run_without_helpers_is_not_recorded_as_a_setting() {
    let project = released("1.0.0");
    project.edit(CONFIG, "1.0.0\"\nhelpers = []", "1.1.0\"");
    project.crdsmith("generate --no-helpers").exits(0);
    project
        .crdsmith("update")
        .exits(0)
        .says("1.1.0 is up to date");
}

#[test]
fn a_version_set_by_hand_stands_if_it_is_high_enough() {
    for (by_hand, expected) in [("1.0.1", "2.0.0"), ("3.0.0", "3.0.0")] {
        let project = released("1.0.0");
        write_spec(&project, &json!({"type": "integer"}));
        project.edit(CONFIG, "1.0.0", by_hand);
        let outcome = project.crdsmith("generate");
        let has_warned = outcome.exits(0).stderr.contains("need version 2.0.0");
        assert_eq!(has_warned, by_hand != expected);
        project.crdsmith("update").exits(0);
        assert_eq!(project.version("widgets"), expected);
    }
}

#[test]
fn changes_after_a_version_set_by_hand_count_from_it() {
    let project = released("0.1.0");
    project.edit(CONFIG, "0.1.0", "1.0.0");
    project.crdsmith("generate").exits(0);
    write_spec(&project, &json!({"type": "integer"}));
    project.crdsmith("update").exits(0).says("1.0.0 -> 2.0.0");
}

/// At 1.0.0, with every helper and these settings.
fn released_with(settings: &str, spec: &Value) -> Project {
    let project = Project::with_source("{ path = 'widget.json' }");
    project.edit(
        CONFIG,
        "0.1.0\"\nhelpers = []",
        &format!("1.0.0\"\n{settings}"),
    );
    project.write("widget.json", crd("example.com", "Widget", &["v1"], spec));
    project.write("own/src/a.rs", "pub fn f() -> u8 { 1 }");
    project.crdsmith("generate").exits(0);
    project
}

#[test]
fn a_declared_union_may_grow_and_keeps_its_names() {
    let spec = json!({"a": string(), "b": string(), "c": string(), "d": string(), "e": string()});
    let project = released_with("unions.WidgetSpec = ['a', 'b']", &spec);
    let more = "[{ members = ['d', 'e'] }, { members = ['a', 'b', 'c'] }]";
    project.edit(CONFIG, "['a', 'b']", more);
    project.crdsmith("update").exits(0);
    assert_eq!(project.version("widgets"), "1.1.0");
    assert!(project.read(LOCK).contains("union d_or_e_choice"));
    project.crdsmith("generate --check").exits(0);

    project.edit(CONFIG, ", 'c']", "]");
    project.crdsmith("update").exits(0);
    assert_eq!(project.version("widgets"), "2.0.0");
}

#[test]
fn a_new_derive_breaks_if_it_hides_an_accessor_or_splits_a_shape() {
    let holding = |field: &str| object(json!({field: string()}));
    let required = with(holding("max"), "/required", json!(["max"]));
    for (layout, spec, derives, expected) in [
        (
            "nested",
            json!({"a": holding("most")}),
            "['Ord', 'Hash']",
            "1.1.0",
        ),
        (
            "nested",
            json!({"a": holding("max")}),
            "['Eq', 'Hash']",
            "1.1.0",
        ),
        ("nested", json!({"a": holding("max")}), "['Ord']", "2.0.0"),
        (
            "nested",
            json!({"a": holding("min")}),
            "{ WidgetSpec = ['std::cmp::Ord'] }",
            "2.0.0",
        ),
        ("nested", json!({"a": holding("hash")}), "['Hash']", "2.0.0"),
        // Only its apply twin has the accessor.
        ("nested", json!({"a": required}), "['Ord']", "2.0.0"),
        (
            "shared",
            json!({"a": holding("x"), "b": holding("x")}),
            "{ WidgetA = ['Eq'] }",
            "2.0.0",
        ),
    ] {
        let project = released_with(&format!("layout = '{layout}'"), &spec);
        project.edit(CONFIG, "layout", &format!("derives = {derives}\nlayout"));
        project.crdsmith("update").exits(0);
        assert_eq!(project.version("widgets"), expected, "{derives} on {spec}");
    }
}

#[test]
fn hand_written_rust_is_judged_by_its_public_items_unless_the_maintainer_says_otherwise() {
    const ORDERED: &str = "pub fn f() -> u8 { 1 } impl Ord for WidgetSpec {}";
    for (code, command, expected, said) in [
        (
            "pub fn f() -> u8 { 2 }",
            "update",
            "1.0.1",
            "not their public items",
        ),
        (
            "pub fn f() -> u8 { 1 } pub fn g() {}",
            "update",
            "1.1.0",
            "new: `a::g`",
        ),
        (
            "pub fn g() -> u8 { 1 }",
            "update",
            "2.0.0",
            "have changed: `a::f`",
        ),
        (ORDERED, "update", "2.0.0", "hides an accessor"),
        (
            "pub fn g() -> u8 { 1 }",
            "update --extras-bump patch",
            "1.0.1",
            "`a::f`",
        ),
        (
            "pub fn f() -> u8 { 2 }",
            "update --extras-bump major",
            "2.0.0",
            "hand-written",
        ),
    ] {
        let project = released_with("extras = 'own'", &json!({"max": string()}));
        project.write("own/src/a.rs", code);
        project.crdsmith(command).exits(0).says(said);
        assert_eq!(project.version("widgets"), expected, "{code}");
        project.crdsmith("generate --check --locked").exits(0);
    }
}

#[test]
fn hand_written_rust_breaks_if_it_goes_or_the_lock_lacks_its_items() {
    let project = released_with("extras = 'own'", &json!({}));
    let mut lock = project.toml(LOCK);
    let release = lock["crates"]["widgets"]["release"].as_table_mut().unwrap();
    release.remove("public-items").unwrap();
    project.write(LOCK, lock.to_string());
    project.edit("own/src/a.rs", "1", "2");
    project.crdsmith("update").exits(0).says("1.0.0 -> 2.0.0");
    project.edit(CONFIG, "extras = 'own'", "");
    project.crdsmith("update").exits(0).says("2.0.0 -> 3.0.0");
}

#[test]
fn generate_says_when_update_is_due_and_then_fails_if_locked() {
    let edits = [
        ("widget.json", "\"mode\"", "\"style\"", "2.0.0"),
        ("own/src/a.rs", "1", "2", "1.0.1"),
        (CONFIG, "extras", "compact = true\nextras", "2.0.0"),
        (
            LOCK,
            concat!("crdsmith = \"", env!("CARGO_PKG_VERSION")),
            "crdsmith = \"0.1.1",
            "2.0.0",
        ),
    ];
    for (file, from, to, needed) in edits {
        let project = released_with("extras = 'own'", &json!({"mode": string()}));
        assert_eq!(project.crdsmith("generate --locked").exits(0).stderr, "");
        project.edit(file, from, to);
        let due =
            format!("`update` is due: the changes to widgets since 1.0.0 need version {needed}");
        let before = project.tree();
        project.crdsmith("generate --locked").exits(2).says(&due);
        assert_eq!(project.tree(), before);
        project.crdsmith("generate").exits(0).says(&due);
        project
            .crdsmith("generate --check --locked")
            .exits(2)
            .says(&due);
        project.crdsmith("update").exits(0);
        assert_eq!(project.crdsmith("generate --locked").exits(0).stderr, "");
    }
}
