//! Whenever a public item of the generated code goes or changes, the bump is major.

use crdsmith::{Config, Layout, Options};
use crdsmith_tests::Folder;
use crdsmith_tests::crds::crd_in_versions;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::surface::Surface;
use crate::{Report, diff, object, widget_with};

/// Few, and chosen so that they clash with each other's types, methods and builders.
const FIELDS: &str =
    "a b aB a_b aMut aList aWith addA builder build spec status additionalProperties";
const KINDS: &str = "Widget WidgetA WIDGET Apply Shared1";

fn pick<'a>(random: &mut Rng, words: &'a str) -> &'a str {
    random.choice(Vec::from_iter(words.split(' '))).unwrap()
}

fn schema(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 6 } else { 12 }) {
        0 => json!({"type": "string"}),
        1 => json!({"type": "integer", "format": pick(random, "int32 int64")}),
        2 => json!({"type": "string", "enum": ["x", pick(random, "X y Unrecognized")]}),
        3 => json!({"type": "object"}),
        4 => json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
        5 => object(json!({"a": {"type": "string"}})),
        6 | 7 => json!({"type": "array", "items": schema(random, depth - 1)}),
        8 => json!({"type": "object", "additionalProperties": schema(random, depth - 1)}),
        _ => fields(random, depth - 1),
    }
}

fn fields(random: &mut Rng, depth: usize) -> Value {
    let count = random.usize(1..5);
    object(
        (0..count)
            .map(|_| (pick(random, FIELDS), schema(random, depth)))
            .collect(),
    )
}

fn crd(random: &mut Rng) -> Value {
    let spec = fields(random, 2);
    // A copy gives the shared layout shapes that a change can split.
    let status = if random.bool() {
        spec.clone()
    } else {
        fields(random, 0)
    };
    let root = object(json!({"spec": spec, "status": status}));
    crd_in_versions("example.com", pick(random, KINDS), &["v1"], root)
}

fn toggle(node: &mut Value, keyword: &str, value: Value) {
    if node.as_object_mut().unwrap().remove(keyword).is_none() {
        node[keyword] = value;
    }
}

/// Changes one node, at or below this one.
fn change(random: &mut Rng, node: &mut Value) {
    let names = Vec::from_iter(node["properties"].as_object().into_iter().flatten());
    let child = random.choice(names).map(|(name, _)| name.clone());
    match (random.usize(..16), child) {
        (0, _) => toggle(node, "nullable", json!(true)),
        (1, _) => toggle(node, "description", json!("Another.")),
        (2, Some(child)) => toggle(node, "required", json!([child])),
        (3..=5, Some(child)) => {
            // Its name is that of a method of the child's.
            let rival = child + pick(random, "Mut List At Push With");
            node["properties"][rival] = json!({"type": "string"});
        }
        (6 | 7, Some(_)) => node["properties"][pick(random, FIELDS)] = schema(random, 1),
        (8, Some(child)) => drop(node["properties"].as_object_mut().unwrap().remove(&child)),
        (_, Some(child)) => change(random, &mut node["properties"][child]),
        (2..=11, None) if node["items"].is_object() => change(random, &mut node["items"]),
        (2..=11, None) if node["enum"].is_array() => {
            let member = pick(random, "x- Y z");
            node["enum"].as_array_mut().unwrap().push(member.into());
        }
        (2..=11, None) if node["type"] == "object" => {
            toggle(node, "x-kubernetes-preserve-unknown-fields", json!(true));
        }
        _ => *node = schema(random, 1),
    }
}

/// The items that a seeded change loses, and the report on it.
fn trial(seed: u64) -> (Vec<String>, Report) {
    let random = &mut Rng::with_seed(seed);
    let old = vec![crd(random)];
    let (mut new, other) = (old.clone(), crd(random));
    if random.usize(..6) == 0 && other["spec"]["names"]["kind"] != old[0]["spec"]["names"]["kind"] {
        new.push(other);
    } else {
        let root = &mut new[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
        let part = pick(random, "spec spec spec status");
        change(random, &mut root["properties"][part]);
    }
    let (layout, flag) = match random.bool() {
        true => (Layout::Shared, "--layout=shared"),
        false => (Layout::Nested, "--layout=nested"),
    };
    let sides = [old, new].map(|items| json!({"apiVersion": "v1", "kind": "List", "items": items}));
    let [before, after] = sides.each_ref().map(|side| {
        let folder = Folder::new().with("crds.json", side.to_string());
        // So a new field alone is no break, and cannot hide one.
        let options = Options::default().layout(layout).non_exhaustive(true);
        let config = Config::for_crate(
            "a",
            &[folder.path("crds.json")],
            folder.path("out"),
            options,
        );
        config.unwrap().generate().unwrap().write().unwrap();
        Surface::of(&folder.path("out/a"))
    });
    let lost = before
        .lost_in(&after)
        .into_iter()
        .map(str::to_owned)
        .collect();
    (
        lost,
        diff(&sides[0], &sides[1], &[flag, "--non-exhaustive"]),
    )
}

#[test]
fn a_lost_item_makes_the_bump_major() {
    let seeds = std::env::var("CRDSMITH_SEEDS").map_or(80, |count| count.parse().unwrap());
    let loses = |seed: &u64| {
        let (lost, report) = trial(*seed);
        let is_right = lost.is_empty() || report.bump() == "major";
        assert!(is_right, "seed {seed} loses {lost:#?} under {:#}", report.0);
        !lost.is_empty()
    };
    let losses = (0..seeds).filter(loses).count() as u64;
    assert!(
        (seeds / 5..seeds * 4 / 5).contains(&losses),
        "{losses} of {seeds} changes lose an item"
    );
}

#[test]
fn an_alias_that_goes_makes_the_bump_major() {
    let old = widget_with(json!({"dimmer": {"type": "object"}}));
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let new = widget_with(json!({"dimmer": open}));
    diff(&old, &new, &[]).assert_breaks_rust("type alias `WidgetDimmer` removed");
}
