//! The verdicts on changes to one field.

use serde_json::{Value, json};

use crate::{diff, object, string, widget, widget_with, with};

const X: &str = "spec.x";
const FRESH: &[&str] = &["--fresh"];

fn field(schema: Value) -> Value {
    widget_with(json!({"x": schema}))
}

fn required(schema: Value) -> Value {
    widget(with(
        object(json!({"x": schema})),
        "/required",
        json!(["x"]),
    ))
}

fn typed(name: &str, mut keywords: Value) -> Value {
    keywords["type"] = name.into();
    if name == "array" {
        keywords["items"] = string();
    }
    keywords
}

#[test]
fn a_tighter_constraint_is_a_patch_that_breaks_the_wire_and_a_looser_one_breaks_nothing() {
    let rule = json!({"x-kubernetes-validations": [{"rule": "self != 'a'"}]});
    let (a, b) = (json!({"pattern": "a"}), json!({"pattern": "b"}));
    for (name, loose, tight) in [
        ("string", json!({}), json!({"maxLength": 9})),
        ("string", json!({"maxLength": 10}), json!({"maxLength": 9})),
        ("string", json!({"minLength": 1}), json!({"minLength": 2})),
        ("string", json!({}), a.clone()),
        ("string", json!({}), json!({"format": "date-time"})),
        ("string", json!({}), rule),
        ("string", json!({"anyOf": [a, b]}), json!({"anyOf": [b]})),
        ("string", json!({"allOf": [a]}), json!({"allOf": [b, a]})),
        ("string", json!({}), json!({"not": a})),
        ("integer", json!({"minimum": -1}), json!({"minimum": 0})),
        (
            "integer",
            json!({"maximum": i64::MAX}),
            json!({"maximum": i64::MAX - 1}),
        ),
        (
            "integer",
            json!({"multipleOf": 2}),
            json!({"multipleOf": 6}),
        ),
        ("integer", json!({}), json!({"enum": [1, 2]})),
        (
            "number",
            json!({"maximum": 1.5}),
            json!({"maximum": 1.5, "exclusiveMaximum": true}),
        ),
        ("array", json!({"maxItems": 8}), json!({"maxItems": 4})),
        ("object", json!({}), json!({"minProperties": 1})),
        ("object", json!({}), json!({"required": ["key"]})),
    ] {
        let [loose, tight] = [loose, tight].map(|keywords| field(typed(name, keywords)));
        diff(&loose, &tight, &[]).assert("patch", &[(X, false, true)]);
        diff(&tight, &loose, &[]).assert("patch", &[(X, false, false)]);
    }
}

#[test]
fn some_changes_break_the_wire_in_both_directions() {
    for (name, one, other) in [
        ("string", json!({"pattern": "a"}), json!({"pattern": "b"})),
        ("string", json!({"default": "a"}), json!({"default": "b"})),
        (
            "array",
            json!({"default": ["a", "b"]}),
            json!({"default": ["b", "a"]}),
        ),
        ("array", json!({}), json!({"x-kubernetes-list-type": "set"})),
        (
            "object",
            json!({}),
            json!({"x-kubernetes-map-type": "atomic"}),
        ),
    ] {
        let [one, other] = [one, other].map(|keywords| field(typed(name, keywords)));
        diff(&one, &other, &[]).assert("patch", &[(X, false, true)]);
        diff(&other, &one, &[]).assert("patch", &[(X, false, true)]);
    }
}

#[test]
fn docs_and_constraints_that_take_the_same_values_break_nothing() {
    let rule =
        |message| json!({"x-kubernetes-validations": [{"rule": "true", "message": message}]});
    for (name, old, new, count) in [
        (
            "string",
            json!({"description": "a"}),
            json!({"description": "b"}),
            1,
        ),
        ("string", rule("a"), rule("b"), 1),
        ("string", json!({}), json!({"minLength": 0}), 1),
        ("integer", json!({}), json!({"format": "int64"}), 1),
        (
            "integer",
            json!({"minimum": 0, "exclusiveMinimum": true}),
            json!({"minimum": 1}),
            2,
        ),
        (
            "array",
            json!({}),
            json!({"x-kubernetes-list-type": "atomic"}),
            1,
        ),
    ] {
        let [old, new] = [old, new].map(|keywords| field(typed(name, keywords)));
        diff(&old, &new, &[]).assert("patch", &vec![(X, false, false); count]);
    }
}

#[test]
fn reordering_is_no_change() {
    let spec = |first: &str, second: &str| {
        widget(json!({
            "type": "object",
            "required": [first, second],
            "oneOf": [{"required": [first]}, {"required": [second]}],
            "x-kubernetes-validations": [{"rule": first}, {"rule": second}],
            "properties": {first: string(), second: string(), "mode": {"type": "string", "enum": [first, second]}},
        }))
    };
    for layout in ["nested", "shared"] {
        diff(&spec("a", "b"), &spec("b", "a"), &["--layout", layout]).assert("none", &[]);
    }
}

#[test]
fn a_new_field_is_major_unless_structs_are_non_exhaustive_and_a_removed_one_always() {
    let (one, two) = (
        widget_with(json!({"a": string()})),
        widget_with(json!({"a": string(), "x": string()})),
    );
    diff(&one, &two, &[]).assert("major", &[(X, true, false)]);
    diff(&one, &two, &["--non-exhaustive"]).assert("minor", &[(X, false, false)]);
    diff(&two, &one, &["--non-exhaustive"]).assert("major", &[(X, true, true)]);

    let demanding = with(
        object(json!({"a": string(), "x": string()})),
        "/required",
        json!(["x"]),
    );
    diff(&one, &widget(demanding), &[]).assert("major", &[(X, true, true)]);
}

#[test]
fn a_field_that_becomes_required_stays_an_option_and_one_that_becomes_optional_is_major() {
    diff(&field(string()), &required(string()), &[]).assert("patch", &[(X, false, true)]);
    diff(&field(string()), &required(string()), FRESH).assert("major", &[(X, true, true)]);
    diff(&required(string()), &field(string()), &[]).assert("major", &[(X, true, false)]);
}

#[test]
fn a_default_makes_a_required_field_optional() {
    let defaulted = || typed("string", json!({"default": "a"}));
    diff(&required(string()), &required(defaulted()), &[]).assert("major", &[(X, true, false)]);
    // It stays an `Option`, and `x_or_default` is deprecated.
    let verdicts = [(X, false, true), (X, false, false)];
    diff(&required(defaulted()), &required(string()), &[]).assert("minor", &verdicts);
    diff(&field(defaulted()), &required(defaulted()), &[]).assert("patch", &[(X, false, false)]);
}

#[test]
fn nullability_changes_the_rust_type_of_fields_and_items() {
    let nullable = || typed("string", json!({"nullable": true}));
    let list = |items| field(json!({"type": "array", "items": items}));
    diff(&field(string()), &field(nullable()), FRESH).assert("major", &[(X, true, false)]);
    diff(&field(string()), &field(nullable()), &[]).assert("patch", &[(X, false, false)]);
    diff(&field(nullable()), &field(string()), &[]).assert("patch", &[(X, false, true)]);
    diff(&required(nullable()), &required(string()), &[]).assert("major", &[(X, true, true)]);
    diff(&list(nullable()), &list(string()), &[]).assert("major", &[("spec.x[]", true, true)]);
}

#[test]
fn a_retyped_field_is_one_major_change() {
    let integer = |format| typed("integer", json!({"format": format}));
    let map = |values| json!({"type": "object", "additionalProperties": values});
    for (old, new, verdicts) in [
        (string(), integer("int64"), (X, true, true)),
        (object(json!({"a": string()})), string(), (X, true, true)),
        (integer("int32"), integer("int64"), (X, true, false)),
        (
            map(string()),
            map(integer("int64")),
            ("spec.x{}", true, true),
        ),
    ] {
        diff(&field(old), &field(new), &[]).assert("major", &[verdicts]);
    }
}

#[test]
fn a_type_stays_if_it_still_holds_every_value() {
    let integer = |format| typed("integer", json!({"format": format}));
    let choice = || typed("string", json!({"enum": ["a"]}));
    let time = || typed("string", json!({"format": "date-time"}));
    for (old, new, breaks_wire) in [
        (integer("int64"), integer("int32"), true),
        (string(), choice(), true),
        (choice(), string(), false),
        (string(), time(), true),
        (time(), string(), false),
    ] {
        let (old, new) = (field(old), field(new));
        diff(&old, &new, &["--built-in-types"]).assert("patch", &[(X, false, breaks_wire)]);
        assert_eq!(
            diff(&old, &new, &["--built-in-types", "--fresh"]).bump(),
            "major"
        );
    }
}

#[test]
fn a_new_enum_member_is_minor_and_a_removed_one_stays() {
    let choice = |name, members| field(typed(name, json!({"enum": members})));
    let (few, more) = (
        choice("string", json!(["a"])),
        choice("string", json!(["a", "b"])),
    );
    diff(&few, &more, &[]).assert("minor", &[(X, false, false)]);
    diff(&more, &few, &[]).assert("minor", &[(X, false, true)]);
    diff(&more, &few, FRESH).assert("major", &[(X, true, true)]);
    let (few, more) = (
        choice("integer", json!([1])),
        choice("integer", json!([1, 2])),
    );
    diff(&few, &more, &[]).assert("minor", &[(X, false, false)]);
    diff(&more, &few, &[]).assert("patch", &[(X, false, true)]);
}

#[test]
fn pruning_unknown_fields_breaks_rust_only_where_the_struct_loses_its_map() {
    let closed = object(json!({"a": string()}));
    let open = field(with(
        closed.clone(),
        "/x-kubernetes-preserve-unknown-fields",
        json!(true),
    ));
    let closed = field(closed);
    diff(&open, &closed, &[]).assert("major", &[(X, true, true)]);
    diff(&open, &closed, &["--unknown-fields", "keep"]).assert("patch", &[(X, false, true)]);
    diff(&closed, &open, &[]).assert("major", &[(X, true, false)]);
}

#[test]
fn where_unknown_fields_are_kept_declaring_one_breaks_the_wire_and_forgetting_one_does_not() {
    let open = |properties| {
        widget(with(
            object(properties),
            "/x-kubernetes-preserve-unknown-fields",
            json!(true),
        ))
    };
    let (one, two) = (
        open(json!({"a": string()})),
        open(json!({"a": string(), "x": string()})),
    );
    diff(&one, &two, &[]).assert("major", &[(X, true, true)]);
    diff(&two, &one, &[]).assert("major", &[(X, true, false)]);
}
