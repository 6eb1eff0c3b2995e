//! The verdicts on kinds, versions and the rest of a CRD.

use serde_json::{Value, json};

use crate::{crd_of, diff, object, string, widget_with, with};

fn base() -> Value {
    widget_with(json!({"a": string()}))
}

fn with_versions(names: &[(&str, bool)]) -> Value {
    let mut crd = base();
    let schema = crd["spec"]["versions"][0]["schema"].take();
    let version = |&(name, served)| json!({"name": name, "served": served, "storage": name == "v1", "schema": schema});
    crd["spec"]["versions"] = names.iter().map(version).collect();
    crd
}

#[test]
fn a_new_kind_or_version_is_minor_and_a_removed_one_major() {
    let two_kinds = json!([base(), crd_of("example.com", "Gadget", object(json!({})))]);
    for more in [two_kinds, with_versions(&[("v1", true), ("v2", true)])] {
        diff(&base(), &more, &[]).assert("minor", &[("", false, false)]);
        diff(&more, &base(), &[]).assert("major", &[("", true, true)]);
    }
}

#[test]
fn a_version_breaks_the_wire_when_it_stops_being_served_and_rust_when_it_goes() {
    let served = with_versions(&[("v1", true), ("v1beta1", true)]);
    let unserved = with_versions(&[("v1", true), ("v1beta1", false)]);
    diff(&served, &unserved, &[]).assert("patch", &[("", false, true)]);
    diff(&unserved, &base(), &[]).assert("major", &[("", true, false)]);
    let reordered = with_versions(&[("v1beta1", true), ("v1", true)]);
    diff(&served, &reordered, &[]).assert("none", &[]);
}

#[test]
fn a_scale_subresource_may_gain_a_selector_that_is_a_string() {
    let with_scale = |selector: Option<&str>| {
        let fields = json!({"count": {"type": "integer"}, "labels": {"type": "string"}});
        let mut scale =
            json!({"specReplicasPath": ".spec.count", "statusReplicasPath": ".status.count"});
        if let Some(path) = selector {
            scale["labelSelectorPath"] = path.into();
        }
        let subresources = json!({"scale": scale});
        with(
            crate::widget_with(fields),
            "/spec/versions/0/subresources",
            subresources,
        )
    };
    let [none, text, number] = [None, Some(".spec.labels"), Some(".spec.count")].map(with_scale);
    for (old, new, breaks) in [
        (&none, &text, false),
        (&none, &number, true),
        (&text, &none, true),
    ] {
        diff(old, new, &[]).assert("patch", &[("", false, breaks)]);
    }
}

#[test]
fn each_setting_of_a_crd_has_its_verdicts() {
    let scale = json!({"scale": {"specReplicasPath": ".spec.a"}});
    // Whether setting it breaks Rust, whether that breaks the wire, and whether undoing it does.
    for (pointer, value, rust, wire, undoing) in [
        ("/spec/scope", json!("Cluster"), true, true, true),
        ("/spec/names/plural", json!("widgetry"), false, true, true),
        ("/spec/names/listKind", json!("Widgets"), false, true, true),
        ("/spec/names/shortNames", json!(["wd"]), false, false, true),
        (
            "/spec/versions/0/subresources",
            json!({"status": {}}),
            false,
            true,
            true,
        ),
        ("/spec/versions/0/subresources", scale, false, false, true),
        (
            "/spec/versions/0/selectableFields",
            json!([{"jsonPath": ".spec.a"}]),
            false,
            false,
            true,
        ),
        (
            "/spec/versions/0/additionalPrinterColumns",
            json!([{"name": "A"}]),
            false,
            false,
            false,
        ),
        ("/metadata/labels", json!({"a": "b"}), false, false, false),
    ] {
        let (changed, bump) = (
            with(base(), pointer, value),
            if rust { "major" } else { "patch" },
        );
        diff(&base(), &changed, &[]).assert(bump, &[("", rust, wire)]);
        diff(&changed, &base(), &[]).assert(bump, &[("", rust, undoing)]);
    }
}

#[test]
fn a_new_deprecation_is_minor() {
    let deprecated = with(base(), "/spec/versions/0/deprecated", json!(true));
    diff(&base(), &deprecated, &[]).assert("minor", &[("", false, false)]);
    diff(&deprecated, &base(), &[]).assert("patch", &[("", false, false)]);
}

#[test]
fn what_the_server_adds_is_no_change() {
    let additions = [
        ("/spec/conversion", json!({"strategy": "None"})),
        ("/spec/names/listKind", json!("WidgetList")),
        ("/spec/names/singular", json!("widget")),
        ("/metadata/uid", json!("1")),
        ("/status", json!({"storedVersions": ["v1"]})),
    ];
    let stored = additions
        .into_iter()
        .fold(base(), |crd, (pointer, value)| with(crd, pointer, value));
    diff(&base(), &stored, &[]).assert("none", &[]);
}

#[test]
fn declaring_metadata_matters_only_for_its_constraints() {
    let metadata = |schema| {
        with(
            base(),
            "/spec/versions/0/schema/openAPIV3Schema/properties/metadata",
            schema,
        )
    };
    let (plain, bounded) = (
        json!({"type": "object"}),
        object(json!({"name": {"type": "string", "maxLength": 9}})),
    );
    diff(&metadata(plain), &base(), &[]).assert("patch", &[("metadata", false, false)]);
    diff(&base(), &metadata(bounded), &[]).assert("patch", &[("metadata.name", false, true)]);
}
