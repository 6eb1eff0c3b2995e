//! Changes whose impact on the wire depends on the rest of the schema.

use crdsmith_tests::crds::crd_in_versions;
use serde_json::{Value, json};

use crate::{diff, object, string, widget, widget_with, with};

fn wire_breaks(old: &Value, new: &Value) -> Vec<String> {
    let report = diff(old, new, &[]);
    let breaks = report
        .changes()
        .iter()
        .filter(|change| change["breaks_wire"] == true);
    let line = |change: &Value| {
        ["path", "change"]
            .map(|key| change[key].as_str().unwrap())
            .join(": ")
    };
    breaks.map(line).collect()
}

#[track_caller]
fn assert_compatible(old: &Value, new: &Value) {
    assert_eq!(wire_breaks(old, new), [""; 0], "{new}");
}

fn text(keywords: Value) -> Value {
    widget_with(json!({"x": with(keywords, "/type", json!("string"))}))
}

fn ruled(properties: Value, rules: &[&str]) -> Value {
    let rules = rules.iter().map(|rule| json!({"rule": rule})).collect();
    widget(with(object(properties), "/x-kubernetes-validations", rules))
}

/// `v1` and `v2` with these fields, of which the first is stored.
fn versions(fields: [(&str, Value); 2]) -> Value {
    let [(stored, first), (other, second)] = fields;
    let root = |fields| object(json!({"spec": object(fields)}));
    let crd = crd_in_versions("example.com", "Widget", &[stored, other], root(first));
    with(crd, "/spec/versions/1/schema/openAPIV3Schema", root(second))
}

#[test]
fn a_constraint_that_every_old_value_meets_breaks_nothing() {
    let choice = text(json!({"enum": ["on", "off"]}));
    for keywords in [
        json!({"enum": ["on", "off"], "maxLength": 3}),
        json!({"minLength": 1, "pattern": "^[a-z]+$"}),
    ] {
        assert_compatible(&choice, &text(keywords));
    }
    assert_eq!(
        wire_breaks(&choice, &text(json!({"minLength": 3}))),
        ["spec.x: `minLength` `3` added"]
    );
}

#[test]
fn only_a_format_that_the_server_checks_breaks() {
    let [plain, url, uri] = [
        json!({}),
        json!({"format": "url"}),
        json!({"format": "uri"}),
    ]
    .map(text);
    assert_compatible(&plain, &url);
    assert_eq!(wire_breaks(&plain, &uri), ["spec.x: `format` `uri` added"]);
}

#[test]
fn a_rule_breaks_nothing_if_it_holds_without_the_new_fields_or_follows_from_an_old_rule() {
    let old = ruled(json!({"a": string()}), &["self.a != 'x'"]);
    let fields = |b| json!({"a": string(), "b": b});
    let on_new_field = "!has(self.b) || self.b.lowerAscii() == self.a";
    for rule in [on_new_field, "self.a != 'x' || has(self.b)"] {
        assert_compatible(&old, &ruled(fields(string()), &[rule]));
    }
    let defaulted = with(string(), "/default", json!("B"));
    for (b, rule) in [(defaulted, on_new_field), (string(), "has(self.b)")] {
        assert_eq!(wire_breaks(&old, &ruled(fields(b), &[rule])).len(), 1);
    }
}

#[test]
fn a_rule_follows_from_another_spelling_of_itself_and_not_from_a_similar_rule() {
    let fields = json!({
        "a": string(), "b": string(), "ab": string(), "a__b": string(), "a-b": string(),
        "list": {"type": "array", "items": string()},
        "map": {"type": "object", "additionalProperties": string()},
    });
    for (old, new, follows) in [
        ("self.a.trim() > self.b", "self.b < self.a.trim()", true),
        (
            "self.a.trim() != self.b",
            "!(self.a.trim() == self.b)",
            true,
        ),
        ("size(self.a) >= 0x10", "self.a.size() > 15", true),
        (r"self.a == '\x41'", "self.a in ['A', 'B']", true),
        ("self.map['k'] == 'v'", "has(self.map.k)", true),
        ("self.a__dash__b == 'v'", "has(self.a__dash__b)", true),
        (
            "self.list.existsOne(x, x == '')",
            "self.list.exists_one(y, y == '')",
            true,
        ),
        ("self.a.trim() > self.b", "self.a.trim() < self.b", false),
        ("unknown(self.a)", "unknown(self.b)", false),
        ("has(self.ab)", "has(self.a__b)", false),
        ("has(self.map.k)", "self.map[?'j'].hasValue()", false),
        (
            "self.list.all(i, x, x != '')",
            "self.list.all(x, i, x != '')",
            false,
        ),
        ("self.a in [?self.?b, 'v']", "self.a == 'v'", false),
    ] {
        let [before, after] = [old, new].map(|rule| ruled(fields.clone(), &[rule]));
        assert_eq!(
            wire_breaks(&before, &after).is_empty(),
            follows,
            "{old} to {new}"
        );
    }
}

#[test]
fn what_cannot_be_decided_may_break() {
    let [old, new] = ["^a+$", "^aa*$"].map(|pattern| text(json!({"pattern": pattern})));
    assert_eq!(
        wire_breaks(&old, &new),
        [
            "spec.x: `pattern` changed from `^a+$` to `^aa*$`, which may refuse or alter what passed before"
        ]
    );
}

#[test]
fn a_new_default_breaks_an_object_that_has_no_room_for_it() {
    let bounded = |fields, most: u8| widget(with(object(fields), "/maxProperties", most.into()));
    let old = json!({"a": string()});
    let new = json!({"a": string(), "b": {"type": "string", "default": "b"}});
    assert_eq!(
        wire_breaks(&bounded(old.clone(), 1), &bounded(new.clone(), 1)),
        ["spec: `maxProperties` now sees a new default"]
    );
    assert_compatible(&bounded(old, 2), &bounded(new, 2));
}

#[test]
fn a_storage_version_that_lacks_a_served_field_prunes_it_unless_a_webhook_converts() {
    let (rich, poor) = (
        json!({"a": string(), "b": string()}),
        json!({"a": string()}),
    );
    let old = versions([("v1", rich.clone()), ("v2", poor.clone())]);
    let new = versions([("v2", poor), ("v1", rich)]);
    assert_eq!(
        wire_breaks(&old, &new),
        ["spec.b: now pruned by the storage version `v2`"]
    );
    assert_compatible(&new, &old);
    assert_compatible(
        &old,
        &with(new, "/spec/conversion", json!({"strategy": "Webhook"})),
    );
}

#[test]
fn a_version_that_is_neither_served_nor_stored_cannot_break() {
    let [old, new] = [string(), with(string(), "/maxLength", json!(1))]
        .map(|x| versions([("v1", json!({})), ("v2", json!({"x": x}))]));
    assert_eq!(wire_breaks(&old, &new).len(), 1);
    let [old, new] = [old, new].map(|crd| with(crd, "/spec/versions/1/served", json!(false)));
    assert_compatible(&old, &new);
}
