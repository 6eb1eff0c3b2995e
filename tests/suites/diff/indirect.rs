//! Changes that look harmless in a schema, and break the generated API.

use serde_json::{Value, json};

use crate::{crd_of, diff, object, string, widget, widget_with, with};

const LENIENT: &[&str] = &["--non-exhaustive"];

fn leaf() -> Value {
    object(json!({"name": string()}))
}

#[test]
fn a_new_field_can_take_the_name_of_a_type() {
    let old = widget_with(json!({"tls": object(json!({"config": leaf()}))}));
    let new = widget_with(json!({"tls": object(json!({"config": leaf()})), "tlsConfig": leaf()}));
    let report = diff(&old, &new, LENIENT);
    report.assert(
        "major",
        &[
            ("spec.tls.config", true, false),
            ("spec.tlsConfig", false, false),
        ],
    );
    report.assert_breaks_rust("type name changed from `WidgetTlsConfig`");
}

#[test]
fn a_new_field_can_take_the_name_of_a_field() {
    let old = widget_with(json!({"log.level": string()}));
    let new = widget_with(json!({"log.level": string(), "logLevel": string()}));
    diff(&old, &new, LENIENT).assert_breaks_rust("field name changed from `log_level`");
}

#[test]
fn a_new_member_can_take_the_name_of_a_variant() {
    let choice = |members| widget_with(json!({"x": {"type": "string", "enum": members}}));
    diff(
        &choice(json!(["replace"])),
        &choice(json!(["replace", "Replace"])),
        &[],
    )
    .assert_breaks_rust("variant name changed from `Replace`");
}

#[test]
fn a_new_field_can_take_the_name_of_an_accessor_or_a_setter() {
    let list = json!({"type": "array", "items": string()});
    for (newcomer, method) in [("hostsList", "hosts_list"), ("addHosts", "add_hosts")] {
        let old = widget_with(json!({"hosts": list}));
        let new = widget_with(json!({"hosts": list, newcomer: string()}));
        diff(&old, &new, LENIENT)
            .assert_breaks_rust(&format!("method name changed from `{method}`"));
        assert_eq!(
            diff(&old, &new, &["--non-exhaustive", "--no-helpers"]).bump(),
            "minor"
        );
    }
}

#[test]
fn a_new_field_can_take_the_name_of_an_accessor_that_only_the_twin_has() {
    let spec = |properties| widget(with(object(properties), "/required", json!(["x"])));
    diff(
        &spec(json!({"x": string()})),
        &spec(json!({"x": string(), "xMut": string()})),
        LENIENT,
    )
    .assert_breaks_rust("method name changed from `x_mut`");
}

#[test]
fn a_new_kind_can_take_the_name_of_a_module_a_feature_or_a_variant() {
    let kind = |group, kind| crd_of(group, kind, object(json!({})));
    let old = kind("example.com", "HTTPRoute");
    let namesake = diff(&old, &json!([old, kind("example.org", "HTTPRoute")]), &[]);
    namesake.assert_breaks_rust("`AnyResource` variant changed from `HttpRouteV1`");
    let clash = diff(&old, &json!([old, kind("example.com", "HttpRoute")]), &[]);
    clash.assert_breaks_rust("module changed from `example_com::v1::http_route`");
    clash.assert_breaks_rust("cargo feature changed from `http_route`");
}

#[test]
fn one_kind_too_many_changes_every_feature() {
    let kinds = |count| -> Value {
        let kind = |number| crd_of("example.com", &format!("Kind{number}"), object(json!({})));
        (0..count).map(kind).collect()
    };
    diff(&kinds(1), &kinds(300), &[])
        .assert_breaks_rust("cargo feature changed from `kind0` to `example_com`");
}

#[test]
fn a_first_spec_changes_the_constructor() {
    let root = |properties| crd_of("example.com", "Widget", object(properties));
    diff(&root(json!({})), &root(json!({"spec": leaf()})), LENIENT)
        .assert("major", &[("spec", true, false)]);
    diff(&root(json!({})), &root(json!({"status": leaf()})), LENIENT)
        .assert("minor", &[("status", false, false)]);
}

#[test]
fn a_first_required_field_changes_no_apply_twin() {
    let old = widget_with(json!({"inner": leaf()}));
    let inner = with(
        object(json!({"name": string(), "x": string()})),
        "/required",
        json!(["x"]),
    );
    let new = widget_with(json!({"inner": inner}));
    let added = ("spec.inner.x", false, true);
    diff(&old, &new, LENIENT).assert("minor", &[added]);
    diff(&old, &new, &["--non-exhaustive", "--no-helpers"]).assert("minor", &[added]);
}

#[test]
fn a_shared_shape_that_splits_or_merges_is_major() {
    let bounded = object(json!({"name": {"type": "string", "minLength": 0}}));
    let holder = |inner| object(json!({"inner": inner}));
    let alike = widget_with(json!({"a": holder(leaf()), "b": holder(leaf())}));
    let apart = widget_with(json!({"a": holder(bounded), "b": holder(leaf())}));
    let edit = ("spec.a.inner.name", false, false);
    for (old, new, words) in [
        (&alike, &apart, "no longer the same"),
        (&apart, &alike, "now the same"),
    ] {
        let report = diff(old, new, &["--layout", "shared"]);
        report.assert("major", &[("spec.a.inner", true, false), edit]);
        report.assert_breaks_rust(&format!("{words} type as `WidgetBInner`"));
        diff(old, new, &[]).assert("patch", &[edit]);
    }
}

#[test]
fn a_new_kind_may_join_a_shared_shape() {
    let old = widget_with(json!({"a": leaf()}));
    let newcomer = crd_of("example.com", "Cog", object(json!({"spec": leaf()})));
    diff(&old, &json!([old, newcomer]), &["--layout", "shared"])
        .assert("minor", &[("", false, false)]);
}

#[test]
fn with_a_plain_spec_its_being_required_is_only_a_constraint() {
    let old = widget(leaf());
    let new = with(
        old.clone(),
        "/spec/versions/0/schema/openAPIV3Schema/required",
        json!(["spec"]),
    );
    diff(&old, &new, &[]).assert("major", &[("spec", true, true)]);
    diff(&old, &new, &["--require-spec"]).assert("patch", &[("spec", false, true)]);
}
