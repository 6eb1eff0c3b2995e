//! Crates whose config renames, replaces or derives.

use crdsmith_tests::Folder;
use serde_json::{Value, json};

use crate::{Report, diff, object, string, widget_with, with};

fn diff_with(settings: &str, old: &Value, new: &Value) -> Report {
    let package =
        "[crates.widgets]\nversion = '0.1.0'\nsources = [{ path = '.' }]\nnon-exhaustive = true";
    let folder = Folder::new().with(
        "crdsmith.toml",
        format!("out = 'out'\n{package}\n{settings}\n"),
    );
    let config = folder.path("crdsmith.toml");
    diff(
        old,
        new,
        &["--crate", "widgets", "--config", config.to_str().unwrap()],
    )
}

fn leaf() -> Value {
    object(json!({"name": string()}))
}

#[test]
fn a_change_inside_a_replaced_type_can_only_break_the_wire() {
    let old = widget_with(json!({"x": leaf()}));
    let new = widget_with(json!({"x": object(json!({"name": {"type": "integer"}}))}));
    diff_with("replace = { WidgetX = 'serde_json::Value' }", &old, &new)
        .assert("patch", &[("spec.x.name", false, true)]);
}

#[test]
fn a_renamed_field_is_compared_under_the_users_name() {
    let old = widget_with(json!({"x": string()}));
    let new = widget_with(json!({"x": string(), "y": string()}));
    let report = diff_with("rename = { 'WidgetSpec.y' = 'x_mut' }", &old, &new);
    report.assert_breaks_rust("x_mut");
    diff_with("rename = { 'WidgetSpec.y' = 'why' }", &old, &new)
        .assert("minor", &[("spec.y", false, false)]);
}

#[test]
fn a_new_field_can_cost_a_type_a_derive() {
    let old = widget_with(json!({"x": leaf()}));
    let new = widget_with(json!({"x": leaf(), "ratio": {"type": "number"}}));
    let report = diff_with("derives = ['Eq']", &old, &new);
    report.assert(
        "major",
        &[("spec", true, false), ("spec.ratio", false, false)],
    );
    report.assert_breaks_rust("no longer derives `Eq`");
}

#[test]
fn a_derive_that_a_type_gains_breaks_if_it_hides_an_accessor() {
    let range = |max| widget_with(json!({"range": object(json!({"max": max}))}));
    let (old, new) = (range(json!({"type": "number"})), range(string()));
    let report = diff_with("derives = ['Ord']", &old, &new);
    report.assert_breaks_rust("now derives `Ord`, whose method hides the accessor `max`");
}

#[test]
fn an_override_may_match_one_side_only() {
    let (old, new) = (
        widget_with(json!({"a": string()})),
        widget_with(json!({"a": string(), "x": leaf()})),
    );
    diff_with("rename = { WidgetX = 'Ex' }", &old, &new)
        .assert("minor", &[("spec.x", false, false)]);
}

#[test]
fn an_override_stays_with_the_type_that_had_its_name() {
    let tls = object(json!({"config": leaf()}));
    let (old, new) = (
        widget_with(json!({"tls": tls})),
        widget_with(json!({"tls": tls, "tlsConfig": leaf()})),
    );
    diff_with(
        "replace = { WidgetTlsConfig = 'serde_json::Value' }",
        &old,
        &new,
    )
    .assert("minor", &[("spec.tlsConfig", false, false)]);
}

#[test]
fn a_struct_stays_k8s_openapis_unless_it_gains_a_required_field() {
    let command = json!({"command": {"type": "array", "items": string()}});
    let handler = object(json!({"exec": object(command)}));
    let lifecycle = object(json!({"postStart": handler, "preStop": handler}));
    let adding = |pointer: &str, flags: &str| {
        let new = with(lifecycle.clone(), pointer, string());
        let [old, new] =
            [lifecycle.clone(), new].map(|schema| widget_with(json!({"lifecycle": schema})));
        diff_with(&format!("built-in-types = true\n{flags}"), &old, &new)
    };
    adding("/properties/stopSignal", "")
        .assert("patch", &[("spec.lifecycle.stopSignal", false, false)]);
    adding("/properties/stopSignal", "k8s-openapi = '0.26'")
        .assert("patch", &[("spec.lifecycle.stopSignal", false, false)]);
    assert_eq!(adding("/properties/grace", "").bump(), "minor");
    let required = with(lifecycle.clone(), "/properties/grace", string());
    let required = with(required, "/required", json!(["grace"]));
    let [old, new] = [lifecycle, required].map(|schema| widget_with(json!({"lifecycle": schema})));
    diff_with("built-in-types = true", &old, &new)
        .assert_breaks_rust("from `k8s_openapi::api::core::v1::Lifecycle` to `WidgetLifecycle`");
}
