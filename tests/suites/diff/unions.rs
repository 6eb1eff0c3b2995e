//! Unions and defaults, from one release to the next.

use crdsmith_tests::Folder;
use serde_json::{Value, json};

use crate::{diff, object, string, widget, widget_with, with};

/// An object with these string fields, in which the fields of each group exclude each other.
fn excluding(fields: &str, groups: &[&str]) -> Value {
    let rule = |group: &&str| {
        let tests = Vec::from_iter(group.split(' ').map(|name| format!("has(self.{name})")));
        json!({"rule": format!("[{}].filter(x, x).size() <= 1", tests.join(", "))})
    };
    let mut schema = object(fields.split(' ').map(|name| (name, string())).collect());
    schema["x-kubernetes-validations"] = groups.iter().map(rule).collect();
    schema
}

fn compare(old: &Value, new: &Value) -> crate::Report {
    diff(old, new, &["--non-exhaustive", "--layout=shared"])
}

#[test]
fn a_union_keeps_its_names_as_the_struct_grows() {
    let old = widget(excluding("a b c d", &["a b", "c d"]));
    let mut with_namesake = excluding("a b c d", &["a b", "c d"]);
    with_namesake["properties"]["choice"] = string();
    for new in [
        excluding("a b c d e", &["a b e", "c d"]),
        // The second union is now the larger, and has another first member.
        excluding("a b bb c d", &["a b", "bb c d"]),
        excluding("a b c d x y z", &["a b", "c d", "x y z"]),
        with_namesake,
    ] {
        let report = compare(&old, &widget(new));
        assert_eq!(report.bump(), "minor", "{:#}", report.0);
    }
}

#[test]
fn a_new_union_is_reported_as_its_method_alone() {
    let [old, new] = [&[][..], &["a b"]].map(|groups| widget(excluding("a b", groups)));
    compare(&old, &new).assert("minor", &[("spec", false, true), ("spec", false, false)]);
}

#[test]
fn a_new_type_does_not_take_an_enums_name() {
    let old = excluding("a b", &["a b"]);
    let new = with(
        old.clone(),
        "/properties/choice",
        object(json!({"x": string()})),
    );
    let [old, new] = [old, new].map(|source| widget_with(json!({"source": source})));
    assert_eq!(compare(&old, &new).bump(), "minor");
}

#[test]
fn a_lost_union_or_member_is_major() {
    let old = widget(excluding("a b c", &["a b c"]));
    compare(&old, &widget(excluding("a b c", &[]))).assert_breaks_rust("`choice()` removed");
    compare(&old, &widget(excluding("a b c", &["a b"])))
        .assert_breaks_rust("`WidgetSpecChoice::C` removed");
}

#[test]
fn a_lost_default_is_major_only_for_fresh_types() {
    let [old, new] = [
        json!({"type": "boolean", "default": false}),
        json!({"type": "boolean"}),
    ]
    .map(|schema| widget_with(json!({"on": schema})));
    diff(&old, &new, &["--fresh"]).assert_breaks_rust("`on_or_default()` removed");
    let verdicts = [("spec.on", false, true), ("spec.on", false, false)];
    compare(&old, &new).assert("minor", &verdicts);
    compare(&new, &old).assert("minor", &verdicts);
}

#[test]
fn a_shared_shape_has_only_the_unions_and_defaults_of_all_its_places() {
    let both =
        |first: &Value, second: &Value| widget_with(json!({"first": first, "second": second}));
    let plain = excluding("a b c d", &["a b"]);
    let old = both(&plain, &plain);
    let wider = with(
        excluding("a b c d", &["a b c"]),
        "/properties/d/default",
        json!(""),
    );
    for new in [both(&wider, &plain), both(&plain, &wider)] {
        let report = compare(&old, &new);
        let text = report.0.to_string();
        let has_more = text.contains("Choice::C") || text.contains("_or_default");
        assert!(report.bump() != "major" && !has_more, "{text}");
    }
    let text = compare(&old, &both(&wider, &wider)).0.to_string();
    assert!(
        text.contains("Choice::C") && text.contains("d_or_default"),
        "{text}"
    );
}

#[test]
fn a_member_that_one_place_gains_joins_the_shared_union() {
    let (plain, wider) = (excluding("a b", &["a b"]), excluding("a b c", &["a b c"]));
    let old = widget_with(json!({"first": plain, "second": plain}));
    for (first, second) in [(&plain, &wider), (&wider, &plain)] {
        let new = widget_with(json!({"first": first, "second": second}));
        let config = "[crates.a]\nversion = '1.0.0'\nlayout = 'shared'\nnon-exhaustive = true\n\
                      sources = [{ path = 'crd.json' }]";
        let folder = Folder::new()
            .with("crdsmith.toml", config)
            .with("crd.json", old.to_string());
        folder.crdsmith("generate").exits(0);
        folder.write("crd.json", new.to_string());
        folder.crdsmith("update").exits(0).says("1.0.0 -> 1.1.0");
        let outcome = folder.crdsmith("generate --verbose");
        outcome.says("WidgetFirst` has a union: at most one of `a`, `b`, `c`\n");
        assert_eq!(outcome.stderr.matches("has a union").count(), 2);
    }
}
