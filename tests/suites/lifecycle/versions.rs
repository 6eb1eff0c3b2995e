//! Which version `update` chooses.

use serde_json::{Value, json};

use crate::project::{CONFIG, Project, crd};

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
        ("helpers = []\nderives = [\"Eq\"]", "1.1.0"),
        ("helpers = []\nlayout = \"shared\"", "2.0.0"),
        ("helpers = []\nrename = { WidgetMode = \"Mode\" }", "2.0.0"),
        ("helpers = []\nk8s-openapi = \"0.28\"", "2.0.0"),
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
