//! The unions that a schema proves.

use crdsmith_tests::crds::object;
use serde_json::{Value, json};

use super::{listed, print, rules, strings};

const ONE: &str = "exactly one of a, b";
const AT_MOST_ONE: &str = "at most one of a, b";

/// Each row has keywords for an object with the fields `a`, `b`, `c` and `type`, and its unions.
#[track_caller]
fn assert_finds(rows: &[(Value, &[&str])]) {
    let schema = |keywords: &Value| strings(&["a", "b", "c", "type"], keywords.clone());
    let fields = (rows.iter().enumerate())
        .map(|(row, (keywords, _))| (format!("row{row}"), schema(keywords)));
    let outcome = print(object(fields.collect()));
    for (row, (keywords, expected)) in rows.iter().enumerate() {
        assert_eq!(
            listed(&outcome, &format!("WidgetRow{row}")),
            *expected,
            "{keywords}"
        );
    }
}

fn and(mut keywords: Value, more: Value) -> Value {
    (keywords.as_object_mut().unwrap()).extend(more.as_object().unwrap().clone());
    keywords
}

#[test]
fn keywords_state_unions() {
    let [a, b, both] = [&["a"][..], &["b"], &["a", "b"]].map(|names| json!({"required": names}));
    let case = |value: &str, own: &Value, other: &Value| {
        and(
            own.clone(),
            json!({"properties": {"type": {"enum": [value]}}, "not": other}),
        )
    };
    assert_finds(&[
        (json!({"oneOf": [a, b]}), &[ONE]),
        (json!({"anyOf": [a, b]}), &[]),
        (json!({"anyOf": [a, b], "not": both}), &[ONE]),
        (json!({"allOf": [{"not": both}]}), &[AT_MOST_ONE]),
        (
            json!({"oneOf": [{"not": {"anyOf": [a, b]}}, a, b]}),
            &[AT_MOST_ONE],
        ),
        (
            json!({"maxProperties": 1}),
            &["at most one of a, b, c, type"],
        ),
        (json!({"maxProperties": 2}), &[]),
        (
            json!({"minProperties": 2, "maxProperties": 2, "required": ["type"]}),
            &["exactly one of a, b, c"],
        ),
        (
            json!({"minProperties": 1, "maxProperties": 1, "x-kubernetes-preserve-unknown-fields": true}),
            &["at most one of a, b, c, type"],
        ),
        (
            json!({"required": ["type"], "oneOf": [case("X", &a, &b), case("Y", &b, &a)]}),
            &["exactly one of a, b, with the tag type"],
        ),
        // Both may be set, if `a` is long.
        (
            json!({"oneOf": [and(a.clone(), json!({"properties": {"a": {"maxLength": 1}}})), b]}),
            &[],
        ),
        // A null is enough for `required`.
        (
            json!({"oneOf": [a, b], ".a": {"type": "string", "nullable": true}}),
            &[AT_MOST_ONE],
        ),
        // The server always sets `a`, so `b` is no choice.
        (
            json!({"oneOf": [a, b], ".a": {"type": "string", "default": ""}}),
            &[],
        ),
    ]);
}

#[test]
fn rules_state_unions_in_any_spelling() {
    let rows: &[(&[&str], &[&str])] = &[
        (&["has(self.a) != has(self.b)"], &[ONE]),
        (&["has(self.a) ? !has(self.b) : has(self.b)"], &[ONE]),
        (
            &["(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) < 2"],
            &[AT_MOST_ONE],
        ),
        (
            &["size([has(self.a), has(self.b)].filter(x, x == true)) == 1"],
            &[ONE],
        ),
        (
            &["[has(self.a), has(self.b)].map(x, x ? 1 : 0).sum() in [0, 1]"],
            &[AT_MOST_ONE],
        ),
        (&["[self.?a, self.?b].exists_one(x, x.hasValue())"], &[ONE]),
        (&["[?self.?a, ?self.?b].size() == 1"], &[ONE]),
        (&["![has(self.a), has(self.b)].all(x, x)"], &[AT_MOST_ONE]),
        (
            &["has(self.a) || has(self.b)", "!has(self.a) || !has(self.b)"],
            &[ONE],
        ),
        (
            &[
                "!has(self.a) || has(self.c)",
                "!has(self.b) || !has(self.c)",
            ],
            &[AT_MOST_ONE, "at most one of b, c"],
        ),
        (
            &["has(self.a) != has(self.b) && self.c.matches('x')"],
            &[ONE],
        ),
        (&["has(self.a) || has(self.b)"], &[]),
        (&["has(self.a) != has(self.b) || self.c.matches('x')"], &[]),
        (&["!(has(self.a) && self.a != '' && has(self.b))"], &[]),
        (&["has(self.a) != has(self.b) && self.c == oldSelf.c"], &[]),
        (&["[1].all(self, has(self.a) != has(self.b))"], &[]),
        (&["has(self.a) !="], &[]),
    ];
    assert_finds(&Vec::from_iter(
        rows.iter().map(|(sources, found)| (rules(sources), *found)),
    ));
}

#[test]
fn a_tag_is_a_field_whose_value_tells_the_members_apart() {
    let tag = json!({"required": ["type"], ".type": {"type": "string", "enum": ["A", "X", "Y"]}});
    let rows: &[(&[&str], &[&str])] = &[
        (
            &[
                "has(self.a) == (self.type == 'X')",
                "has(self.b) == (self.type == 'Y')",
            ],
            &["at most one of a, b, with the tag type"],
        ),
        (
            &[
                "has(self.a) == (self.type == 'X')",
                "has(self.b) == (self.type in ['A', 'Y'])",
            ],
            &["exactly one of a, b, with the tag type"],
        ),
        (
            &[
                "self.type != 'X' || has(self.a)",
                "self.type != 'Y' || has(self.b)",
            ],
            &[],
        ),
        (
            &["!has(self.a) || self.type == 'A'"],
            &["at most one of a, with the tag type"],
        ),
        (
            &["has(self.a) == (self.type == 'X')"],
            &["at most one of a, with the tag type"],
        ),
        (&["!has(self.a) || self.type == 'X'"], &[]),
    ];
    let row = |(sources, found): &(&[&str], _)| (and(rules(sources), tag.clone()), *found);
    assert_finds(&Vec::from_iter(rows.iter().map(row)));
}

#[test]
fn fifty_members_are_found_however_they_are_counted() {
    let names = Vec::from_iter((10..60).map(|number| format!("m{number}")));
    let each = |text: &str| Vec::from_iter(names.iter().map(|name| text.replace('@', name)));
    let pairs = (0..50).flat_map(|right| (0..right).map(move |left| (left, right)));
    let pair = |(left, right): (usize, usize)| {
        format!("!(has(self.{}) && has(self.{}))", names[left], names[right])
    };
    let mut pairs = Vec::from_iter(pairs.map(pair));
    fastrand::Rng::with_seed(1).shuffle(&mut pairs);
    pairs.push(each("has(self.@)").join(" || "));
    let mut tagged = rules(&each("has(self.@) == (self.type == '@')"));
    tagged[".type"] = json!({"type": "string", "enum": names});
    let branches = Value::from_iter(names.iter().map(|name| json!({"required": [name]})));
    for keywords in [
        rules(&[format!(
            "[{}].filter(x, x).size() == 1",
            each("has(self.@)").join(", ")
        )]),
        rules(&[each("(has(self.@) ? 1 : 0)").join(" + ") + " == 1"]),
        rules(&pairs),
        tagged,
        json!({"oneOf": branches}),
    ] {
        let found = listed(&print(strings(&names, keywords)), "WidgetSpec");
        let whole = format!("exactly one of {}", names.join(", "));
        assert!(
            matches!(&found[..], [only] if only.starts_with(&whole)),
            "{found:?}"
        );
    }
}

#[test]
fn a_rule_with_too_many_cases_is_left_out_and_the_others_count() {
    let names = Vec::from_iter((0..60).map(|bit| format!("m{bit}")));
    let terms = (0..60).map(|bit| format!("(has(self.m{bit}) ? {} : 0)", 1u64 << bit));
    let sum = Vec::from_iter(terms).join(" + ") + " != 12";
    let spec = strings(&names, rules(&[&sum, "has(self.m0) != has(self.m1)"]));
    assert_eq!(
        listed(&print(spec), "WidgetSpec"),
        ["exactly one of m0, m1"]
    );
}
