//! What a crate tells its users: the release notes, and the README.

use crdsmith_tests::assert_mentions;
use crdsmith_tests::crds::{crd_in_versions, object, string, widget_with};
use serde_json::{Map, Value, json};

use crate::project::{CONFIG, Project, crd, widget};
use crate::server::Site;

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
fn notes_say_what_is_new_and_then_what_to_change_in_rust() {
    let rule = json!([{"rule": "self != 'a'", "message": "must not be a"}]);
    let old = json!({
        "podIPs": string(),
        "count": {"type": "integer", "format": "int32"},
        "host": {"type": "string", "maxLength": 8},
        "mode": {"type": "string", "enum": ["a"]},
        "name": string(),
        "tags": {"type": "array", "items": string()},
    });
    let new = json!({
        "count": {"type": "integer", "format": "int64"},
        "host": {"type": "string", "maxLength": 9},
        "mode": {"type": "string", "enum": ["a", "very-fast"], "description": "New words."},
        "name": {"type": "string", "minLength": 1, "x-kubernetes-validations": rule},
        "size": {"type": "boolean"},
        "tags": {"type": "array", "items": string(), "x-kubernetes-list-type": "atomic"},
    });
    assert_eq!(
        notes("1.0.0", old, new),
        "# Changes to widgets

## 2.0.0

Bump: major.

### New

- `WidgetMode::VeryFast`: enum member `\"very-fast\"` added (`spec.mode` of `Widget`)
- `WidgetSpec::size`: `Option<bool>` (`spec.size` of `Widget`)

### What to change

- `WidgetSpec::count`: `Option<i32>` to `Option<i64>` (`spec.count` of `Widget`)
- `WidgetSpec::pod_ips`: field removed (`spec.podIPs` of `Widget`)
- Where a struct has a new field, end its literals with `..Default::default()` and its patterns with `..`.

### What the API server may now refuse or alter

- `WidgetSpec::name`: `minLength` `1` added; new CEL rule: `must not be a` (`spec.name` of `Widget`)

### Other changes

- `WidgetSpec::host`: `maxLength` changed from `8` to `9` (`spec.host` of `Widget`)

## 1.0.0

### Kinds

- `Widget` in `example.com/v1`
"
    );
}

#[test]
fn a_change_at_many_paths_and_in_several_versions_has_one_line() {
    let with_pods = |pod: Value| {
        let pods = (10..50).map(|number| (format!("pod{number}"), object(pod.clone())));
        let spec = Value::from(pods.collect::<Map<_, _>>());
        crd("example.com", "Widget", &["v1", "v2"], &spec)
    };
    let place = "(`spec.pod10.b` and 39 other paths of `Widget` in `v1` and `v2`)";
    for (layout, items) in [
        ("nested", "::b` and 39 more like it: `Option<String>`"),
        ("shared", "::b`: `Option<String>`"),
    ] {
        let project = Project::with_source("{ path = \"crd.json\" }");
        project.edit(CONFIG, "helpers", &format!("layout = '{layout}'\nhelpers"));
        project.write("crd.json", with_pods(json!({"a": string()})));
        project.crdsmith("generate").exits(0);
        project.write("crd.json", with_pods(json!({"a": string(), "b": string()})));
        project.crdsmith("update").exits(0);
        let notes = project.read("changelogs/widgets.md");
        assert_mentions(&notes, &[&format!("{items} {place}\n")]);
        assert_eq!(notes.matches("::b`").count(), 1, "{notes}");
    }
}

#[test]
fn a_new_member_has_one_line_whichever_fields_hold_its_enum() {
    let [old, new] = [&["a"][..], &["a", "b"]].map(|members| {
        let mode = json!({"type": "string", "enum": members});
        json!({"first": mode, "second": mode})
    });
    let notes = notes("1.0.0", old, new);
    assert_eq!(notes.matches("enum member").count(), 1, "{notes}");
}

#[test]
fn a_new_field_inside_a_type_of_k8s_openapi_is_named_without_its_aliases() {
    let texts = json!({"type": "array", "items": string()});
    let mut without = object(json!({
        "labelSelector": selector(), "topologyKey": string(),
        "matchLabelKeys": texts, "mismatchLabelKeys": texts, "namespaces": texts,
    }));
    without["required"] = json!(["topologyKey"]);
    let mut whole = without.clone();
    whole["properties"]["namespaceSelector"] = selector();
    let project = Project::with_source("{ path = \"crd.json\" }");
    project.edit(CONFIG, "helpers", "built-in-types = true\nhelpers");
    // Only the whole shape is recognised as `PodAffinityTerm`, and later releases keep that type.
    for (term, command) in [
        (&whole, "generate"),
        (&without, "update"),
        (&whole, "update"),
    ] {
        project.write("crd.json", widget_with(json!({"term": term})).to_string());
        project.crdsmith(command).exits(0);
    }
    let notes = project.read("changelogs/widgets.md");
    let line = "- `WidgetSpec::term`: `namespaceSelector` inside it: field added (`spec.term.namespaceSelector` of `Widget`)";
    assert_mentions(&notes, &[&format!("### New\n\n{line}\n\n")]);
}

fn selector() -> Value {
    let list = |items| json!({"type": "array", "items": items});
    let mut expression =
        object(json!({"key": string(), "operator": string(), "values": list(string())}));
    expression["required"] = json!(["key", "operator"]);
    let labels = json!({"type": "object", "additionalProperties": string()});
    object(json!({"matchExpressions": list(expression), "matchLabels": labels}))
}

#[test]
fn diff_update_and_the_notes_give_a_bump_one_name() {
    let choice = |members: &[&str]| json!({"mode": {"type": "string", "enum": members}});
    for (version, new, expected) in [
        ("0.3.0", json!({}), "Bump: major."),
        ("0.3.0", choice(&["a", "b"]), "Bump: minor."),
        ("1.3.0", choice(&["a", "b"]), "Bump: minor."),
    ] {
        let project = generated(version, &widget_with(choice(&["a"])));
        project.write("old.json", project.read("crd.json"));
        project.write("crd.json", widget_with(new).to_string());
        project.crdsmith("diff old.json crd.json").says(expected);
        project.crdsmith("update").exits(0).says(expected);
        assert_mentions(&project.read("changelogs/widgets.md"), &[expected]);
    }
}

#[test]
fn the_first_version_has_an_entry_which_later_ones_keep() {
    let site = Site::start();
    site.put("/v1/crd.yaml", widget(&["size"]));
    site.put(
        "/v2/crd.yaml",
        crd("example.com", "Gadget", &["v1"], &json!({})),
    );
    let project = Project::with_source(&site.source("v1"));
    let entry = "## 0.1.0\n\nFrom upstream `v1`.\n\n### Kinds\n\n- `Widget` in `example.com/v1`\n";
    for command in ["generate", "update --to v2"] {
        project.crdsmith(command).exits(0);
        let notes = project.read("generated/widgets/CHANGELOG.md");
        assert!(notes.ends_with(entry), "{notes}");
    }
    assert_mentions(
        &project.read("changelogs/widgets.md"),
        &[
            "- `Gadget` in `v1`: kind added",
            "- `Widget` in `v1`: kind removed",
        ],
    );
}

#[test]
fn the_readme_and_the_docs_name_the_ref_as_text_and_the_repository_without_secrets() {
    let site = Site::start();
    site.put("/v1_(a)!/crd.yaml", widget(&["size"]));
    for (repository, expected) in [
        (
            "https://me:s3cret@example.com/a.git?token=s3cret",
            "upstream `v1_(a)!` of <https://example.com/a.git>.\n",
        ),
        ("https://example.com/><b>", "upstream `v1_(a)!`.\n"),
        ("../a", "upstream `v1_(a)!`.\n"),
    ] {
        let project = Project::with_source(&site.source("v1_(a)!"));
        let keys = format!("repository = '{repository}', ref =");
        project.edit(CONFIG, "ref =", &keys);
        project.crdsmith("generate").exits(0);
        for file in ["README.md", "src/lib.rs"] {
            let text = project.read(&format!("generated/widgets/{file}"));
            assert_mentions(&text, &[expected]);
        }
    }
}

#[test]
fn the_readme_links_to_docs_rs_once_the_crate_can_be_published() {
    let project = generated("1.2.0", &widget_with(json!({})));
    let readme = || project.read("generated/widgets/README.md");
    assert_mentions(&readme(), &["[Widget](src/example_com/v1/widget.rs)"]);
    project.edit(CONFIG, "helpers", "license = 'MIT'\nhelpers");
    project.crdsmith("generate").exits(0);
    let page = "widgets/1.2.0/widgets/example_com/v1/widget/struct.Widget.html";
    assert_mentions(&readme(), &[&format!("[Widget](https://docs.rs/{page})")]);
}

#[test]
fn a_deprecation_is_minor_and_something_to_change() {
    let mut crd = widget_with(json!({}));
    let project = generated("1.0.0", &crd);
    crd["spec"]["versions"][0]["deprecated"] = json!(true);
    project.write("crd.json", crd.to_string());
    project.crdsmith("update").exits(0).says("1.0.0 -> 1.1.0");
    let section = "### What to change\n\n- `Widget` in `v1`: now deprecated\n";
    assert_mentions(&project.read("changelogs/widgets.md"), &[section]);
}

#[test]
fn a_removed_enum_member_is_something_to_change() {
    let choice = |members: &[&str]| json!({"mode": {"type": "string", "enum": members}});
    let notes = notes("1.0.0", choice(&["a", "b"]), choice(&["a"]));
    assert_mentions(
        &notes,
        &["### What to change\n\n- `WidgetMode::B`: deprecated"],
    );
    assert!(!notes.contains("### New"), "{notes}");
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
