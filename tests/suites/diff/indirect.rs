//! Changes that look harmless in a schema, and break the generated API unless it keeps its choices.

use serde_json::{Value, json};

use crate::{crd_of, diff, object, string, widget, widget_with, with};

const LENIENT: &[&str] = &["--non-exhaustive"];

fn leaf() -> Value {
    object(json!({"name": string()}))
}

/// Checks that a newcomer takes a name in a fresh run, and not otherwise.
#[track_caller]
fn assert_name_stays(old: &Value, new: &Value, taken: &str) {
    diff(old, new, &["--non-exhaustive", "--fresh"]).assert_breaks_rust(taken);
    assert_eq!(diff(old, new, LENIENT).bump(), "minor");
}

#[test]
fn a_type_keeps_its_name_from_a_new_field() {
    let old = widget_with(json!({"tls": object(json!({"config": leaf()}))}));
    let new = widget_with(json!({"tls": object(json!({"config": leaf()})), "tlsConfig": leaf()}));
    assert_name_stays(&old, &new, "type name changed from `WidgetTlsConfig`");
}

#[test]
fn an_alias_keeps_its_name_from_a_new_struct() {
    let tls = object(json!({"config": {"type": "object"}}));
    let new = widget_with(json!({"tls": tls, "tlsConfig": leaf()}));
    assert_name_stays(
        &widget_with(json!({"tls": tls})),
        &new,
        "`WidgetTlsConfig` removed",
    );
}

#[test]
fn a_field_keeps_its_name_from_a_new_one() {
    let old = widget_with(json!({"log.level": string()}));
    let new = widget_with(json!({"log.level": string(), "logLevel": string()}));
    assert_name_stays(&old, &new, "field name changed from `log_level`");

    let root = |properties| crd_of("example.com", "Widget", object(properties));
    let new = root(json!({"remembered": string()}));
    assert_name_stays(
        &root(json!({})),
        &new,
        "field name changed from `remembered`",
    );
}

#[test]
fn a_variant_keeps_its_name_from_a_new_member() {
    let choice = |members| widget_with(json!({"x": {"type": "string", "enum": members}}));
    let (old, new) = (json!(["replace"]), json!(["replace", "Replace"]));
    assert_name_stays(
        &choice(old),
        &choice(new),
        "variant name changed from `Replace`",
    );
}

#[test]
fn an_accessor_or_a_setter_keeps_its_name_from_a_new_field() {
    let list = json!({"type": "array", "items": string()});
    for (newcomer, method) in [("hostsList", "hosts_list"), ("addHosts", "add_hosts")] {
        let old = widget_with(json!({"hosts": list}));
        let new = widget_with(json!({"hosts": list, newcomer: string()}));
        assert_name_stays(&old, &new, &format!("method name changed from `{method}`"));
    }
}

#[test]
fn an_accessor_that_only_the_twin_has_keeps_its_name() {
    let spec = |properties| widget(with(object(properties), "/required", json!(["x"])));
    let new = spec(json!({"x": string(), "xMut": string()}));
    assert_name_stays(
        &spec(json!({"x": string()})),
        &new,
        "method name changed from `x_mut`",
    );
}

#[test]
fn a_module_a_feature_and_a_variant_keep_their_names_from_a_new_kind() {
    let kind = |group, kind| crd_of(group, kind, object(json!({})));
    let old = kind("example.com", "HTTPRoute");
    let namesake = json!([old, kind("example.org", "HTTPRoute")]);
    assert_name_stays(
        &old,
        &namesake,
        "`AnyResource` variant changed from `HttpRouteV1`",
    );
    let clash = json!([old, kind("example.com", "HttpRoute")]);
    assert_name_stays(
        &old,
        &clash,
        "module changed from `example_com::v1::http_route`",
    );
    assert_name_stays(&old, &clash, "cargo feature changed from `http_route`");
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
fn shared_shapes_neither_merge_nor_split_over_a_constraint() {
    let bounded = object(json!({"name": {"type": "string", "minLength": 0}}));
    let holder = |inner| object(json!({"inner": inner}));
    let alike = widget_with(json!({"a": holder(leaf()), "b": holder(leaf())}));
    let apart = widget_with(json!({"a": holder(bounded), "b": holder(leaf())}));
    let edit = ("spec.a.inner.name", false, false);
    for (old, new, words) in [
        (&alike, &apart, "no longer the same"),
        (&apart, &alike, "now the same"),
    ] {
        diff(old, new, &["--layout", "shared", "--fresh"])
            .assert_breaks_rust(&format!("{words} type as `WidgetBInner`"));
        diff(old, new, &["--layout", "shared"]).assert("patch", &[edit]);
    }
}

#[test]
fn a_shared_shape_may_gain_a_field_that_each_place_describes_in_its_own_words() {
    let longer = |words| {
        let inner = object(json!({"text": {"type": "string", "description": words}}));
        object(json!({"name": string(), "inner": inner}))
    };
    let old = widget_with(json!({"a": leaf(), "b": leaf()}));
    let new = widget_with(json!({"a": longer("One."), "b": longer("Another.")}));
    assert_eq!(
        diff(&old, &new, &["--layout=shared", "--non-exhaustive"]).bump(),
        "minor"
    );
}

#[test]
fn a_shared_shape_takes_in_what_one_place_gains_and_splits_over_what_one_loses() {
    let mode = |members| json!({"type": "string", "enum": members});
    let short = object(json!({"mode": mode(json!(["a"]))}));
    let long =
        object(json!({"mode": mode(json!(["a", "b"])), "inner": object(json!({"x": string()}))}));
    let both = |a: &Value, b: &Value| widget_with(json!({"a": a, "b": b}));
    let flags = ["--layout=shared", "--non-exhaustive"];
    assert_eq!(
        diff(&both(&short, &short), &both(&long, &short), &flags).bump(),
        "minor"
    );
    diff(&both(&long, &long), &both(&long, &short), &flags).assert_breaks_rust("field removed");
}

#[test]
fn a_shared_shape_does_not_come_to_hold_itself() {
    let old = widget_with(json!({"a": leaf(), "b": leaf()}));
    let new = widget_with(json!({"a": with(leaf(), "/properties/next", leaf()), "b": leaf()}));
    diff(&old, &new, &["--layout=shared", "--non-exhaustive"])
        .assert_breaks_rust("no longer the same");
}

#[test]
fn a_shared_shape_splits_where_one_place_retypes_a_field() {
    let old = widget_with(json!({"a": leaf(), "b": leaf(), "c": leaf()}));
    let retyped = object(json!({"name": {"type": "integer"}}));
    let new = widget_with(json!({"a": retyped, "b": leaf(), "c": leaf()}));
    diff(&old, &new, &["--layout=shared"]).assert(
        "major",
        &[("spec.a", true, false), ("spec.a.name", true, true)],
    );
}

#[test]
fn a_shared_type_keeps_its_name_when_a_new_place_suggests_another() {
    let old = widget_with(json!({"oldKeyRing": leaf(), "newKeyRing": leaf()}));
    let new = widget_with(json!({"oldKeyRing": leaf(), "newKeyRing": leaf(), "owner": leaf()}));
    diff(
        &old,
        &new,
        &["--layout=shared", "--non-exhaustive", "--fresh"],
    )
    .assert_breaks_rust("shared type `KeyRing` removed");
    assert_eq!(
        diff(&old, &new, &["--layout=shared", "--non-exhaustive"]).bump(),
        "minor"
    );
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
    diff(&old, &new, &["--fresh"]).assert("major", &[("spec", true, true)]);
    diff(&old, &new, &["--require-spec", "--fresh"]).assert("patch", &[("spec", false, true)]);
}
