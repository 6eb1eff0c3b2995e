//! Two variants of one CRD in one crate.

use crdsmith_tests::assert_mentions;
use serde_json::json;

use crate::project::{CONFIG, Project, crd, widget};

const EXPERIMENTAL: &str = "{ path = 'crds/experimental', module = 'experimental' }";

fn project() -> Project {
    let project = Project::with_source(&format!("{{ path = 'crds/standard' }}, {EXPERIMENTAL}"));
    project.write("crds/standard/widget.yaml", widget(&["size"]));
    project.write("crds/experimental/widget.yaml", widget(&["size", "colour"]));
    let gadget = crd("x.example.com", "Gadget", &["v1"], &json!({}));
    project.write("crds/experimental/gadget.yaml", gadget);
    project
}

#[test]
fn a_channel_is_a_module_behind_its_feature() {
    let project = project();
    let overrides =
        "rename.Gadget = 'Gizmo'\nreplace.'WidgetSpec.colour' = 'u8'\nextras = 'own'\nhelpers";
    project.edit(CONFIG, "helpers", overrides);
    let short = "pub use super::x_example_com::v1::Gizmo;";
    project.write("own/src/experimental/short.rs", short);
    project.crdsmith("generate").exits(0).says("3 resources");
    let both = "(kind::WidgetSpec { size: None }.size, \
                bindings::experimental::example_com::v1::widget::WidgetSpec { colour: Some(7), size: None }.colour, \
                bindings::experimental::AnyResource::from(bindings::experimental::short::Gizmo::default()).kind())";
    let dependency = "package = 'widgets', path = '../generated/widgets'";
    project.write_program("program", dependency, both);
    let outcome = project.cargo("program", "run");
    outcome
        .exits(101)
        .says("gated behind the `experimental` feature");
    let outcome = project.cargo("program", "run --features bindings/experimental");
    assert_eq!(outcome.exits(0).stdout, r#"(None, Some(7), "Gadget")"#);
    let row = "| `experimental::example_com::v1::Widget` | `experimental` and `widget` |";
    assert_mentions(&project.read("generated/widgets/README.md"), &[row]);
}

#[test]
fn update_and_diff_compare_each_channel_with_itself() {
    let project = project();
    project.edit(CONFIG, "0.1.0", "1.0.0");
    project.edit(CONFIG, EXPERIMENTAL, "");
    project.crdsmith("generate").exits(0);
    project.edit(CONFIG, "}, ", &format!("}}, {EXPERIMENTAL}"));
    project.crdsmith("update").exits(0).says("1.0.0 -> 1.1.0");

    project.copy(&project.path("crds"), "old/crds");
    project.write("crds/experimental/widget.yaml", widget(&["size"]));
    let change = "experimental: example.com/v1 Widget spec.colour: field removed\n\n1 change";
    for sides in ["old/crds crds", "old ."] {
        let outcome = project.crdsmith(&format!("diff {sides} --crate widgets"));
        outcome.exits(1).says(change);
    }
    project.crdsmith("update").exits(0).says(change);
    let notes = project.read("changelogs/widgets.md");
    assert_mentions(&notes, &["## 2.0.0", "`experimental::WidgetSpec::colour`"]);
}

#[test]
fn a_channel_needs_a_name_that_is_free() {
    for (name, said) in [
        ("example_com", "module `example_com` clashes"),
        ("runtime", "module `runtime` clashes"),
        ("widget", "feature `widget` clashes"),
        ("../up", "small letters"),
        ("type", "keyword"),
    ] {
        let project = project();
        project.edit(CONFIG, "'experimental'", &format!("'{name}'"));
        let outcome = project.crdsmith("generate");
        outcome.exits(2).says(said).says("crdsmith.toml:4:");
    }
}

#[test]
fn validate_takes_from_a_channel_only_the_kinds_that_the_root_lacks() {
    let project = project();
    for (group, kind, spec, status) in [
        ("example.com", "Widget", json!({"size": "big"}), 0),
        ("example.com", "Widget", json!({"colour": "red"}), 1),
        ("x.example.com", "Gadget", json!({}), 0),
    ] {
        let version = format!("{group}/v1");
        let object =
            json!({"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
        project.write("object.json", object.to_string());
        project
            .crdsmith("validate --deny-skipped object.json")
            .exits(status);
    }
}
