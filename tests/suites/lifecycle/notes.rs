//! What a crate tells its users: the release notes, and the README.

use crdsmith_tests::assert_mentions;
use crdsmith_tests::crds::{crd_in_versions, object, string, widget_with};
use serde_json::{Map, Value, json};

use crate::project::{CONFIG, Project};

fn generated(version: &str, crd: &Value) -> Project {
    let project = Project::with_source("{ path = \"crd.json\" }");
    project.edit(CONFIG, "0.1.0", version);
    project.write("crd.json", crd.to_string());
    project.crdsmith("generate").exits(0);
    project
}

fn notes(version: &str, old: Value, new: Value) -> String {
    let project = generated(version, &widget_with(old));
    project.write("crd.json", widget_with(new).to_string());
    project.crdsmith("update").exits(0);
    project.read("changelogs/widgets.md")
}

#[test]
fn notes_name_rust_items_and_leave_out_what_has_no_effect() {
    let old = json!({
        "podIPs": string(),
        "mode": {"type": "string", "enum": ["a"]},
        "tags": {"type": "array", "items": string()},
    });
    let new = json!({
        "mode": {"type": "string", "enum": ["a", "very-fast"], "description": "New words."},
        "tags": {"type": "array", "items": string(), "x-kubernetes-list-type": "atomic"},
    });
    assert_eq!(
        notes("1.0.0", old, new),
        "# Changes to widgets

## 2.0.0

### Breaks Rust and the wire

- `WidgetSpec::pod_ips` (`example.com/v1 Widget spec.podIPs`): field removed

### Compatible

- `WidgetMode::VeryFast` (`example.com/v1 Widget spec.mode`): enum member `\"very-fast\"` added

2 changes: 1 breaking Rust, 1 breaking the wire. Bump: major.
"
    );
}

#[test]
fn notes_fold_every_place_of_a_repeated_change() {
    let pods = |pod: Value| {
        let pods = (10..50).map(|number| (format!("pod{number}"), object(pod.clone())));
        Value::from(pods.collect::<Map<_, _>>())
    };
    let new = pods(json!({"a": string(), "b": string()}));
    let notes = notes("1.0.0", pods(json!({"a": string()})), new);
    let (_, folded) = notes.split_once("<details>").unwrap();
    let (folded, _) = folded.split_once("</details>").unwrap();
    assert_eq!(folded.matches("::b` (").count(), 40);
}

#[test]
fn notes_call_the_bump_by_the_number_that_rises() {
    let choice = |members: &[&str]| json!({"mode": {"type": "string", "enum": members}});
    for (version, new, expected) in [
        (
            "0.3.0",
            &["b"][..],
            "Bump: minor, which before 1.0 marks a breaking release.",
        ),
        ("0.3.0", &["a", "b"], "Bump: patch."),
        ("1.3.0", &["a", "b"], "Bump: minor."),
    ] {
        assert_mentions(&notes(version, choice(&["a"]), choice(new)), &[expected]);
    }
}

#[test]
fn the_readme_marks_deprecated_versions_and_shows_another() {
    let mut crd = crd_in_versions(
        "example.com",
        "Widget",
        &["v2", "v1", "v3"],
        object(json!({})),
    );
    for position in [0, 2] {
        crd["spec"]["versions"][position]["deprecated"] = json!(true);
    }
    crd["spec"]["versions"][2]["served"] = json!(false);
    let readme = generated("0.1.0", &crd).read("generated/widgets/README.md");
    let example = "use widgets::example_com::v1::Widget;";
    assert_mentions(
        &readme,
        &["v2 (deprecated)", "v3 (deprecated, not served)", example],
    );
}
