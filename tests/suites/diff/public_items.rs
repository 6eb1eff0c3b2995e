//! Whenever a public item of the generated code goes or changes, the bump is major.

use crdsmith_tests::Folder;
use crdsmith_tests::crds::crd_in_versions;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::surface::Surface;
use crate::{diff, object, widget_with};

/// Few, and chosen so that they clash with each other's types, methods and builders.
const FIELDS: &str = "a b aB a_b aMut aList aWith addA aOrDefault choice builder build spec status additionalProperties";
const KINDS: &str = "Widget WidgetA WIDGET Apply Shared1";

fn pick<'a>(random: &mut Rng, words: &'a str) -> &'a str {
    random.choice(Vec::from_iter(words.split(' '))).unwrap()
}

fn schema(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 6 } else { 12 }) {
        0 if random.bool() => json!({"type": "string", "default": ""}),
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
    let fields = (0..count).map(|_| (pick(random, FIELDS), schema(random, depth)));
    let mut object = object(fields.collect());
    if random.bool() {
        change_unions(random, &mut object);
    }
    object
}

/// Makes all of an object's fields exclude each other or not, or chooses pairs that do.
fn change_unions(random: &mut Rng, object: &mut Value) {
    let mut names = Vec::from_iter(object["properties"].as_object().unwrap().keys());
    random.shuffle(&mut names);
    let pairs = names.windows(2).take(random.usize(..4));
    let pairs = Vec::from_iter(pairs.map(|pair| json!({"not": {"required": pair}})));
    if pairs.is_empty() {
        return toggle(object, "maxProperties", json!(1));
    }
    object["allOf"] = pairs.into();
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
        (9, Some(_)) => change_unions(random, node),
        (8 | 9, None) if node["type"] == "string" => toggle(node, "default", json!("x")),
        (_, Some(child)) => change(random, &mut node["properties"][child]),
        (2..=11, None) if node["items"].is_object() => change(random, &mut node["items"]),
        (2..=5, None) if node["enum"][1].is_string() => {
            node["enum"].as_array_mut().unwrap().remove(0);
        }
        (6 | 7, None) if node["type"] == "string" => toggle(node, "enum", json!(["x", "y"])),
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

/// Adds a kind, or changes one node. A change to both `spec` and `status` leaves their shapes shared.
fn release(random: &mut Rng, crds: &mut Vec<Value>) {
    let other = crd(random);
    let is_new = (crds.iter()).all(|crd| crd["metadata"] != other["metadata"]);
    if random.usize(..6) == 0 && is_new {
        return crds.push(other);
    }
    let root = &mut crds[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"];
    let changes_both = root["spec"] == root["status"] && random.bool();
    let part = pick(random, "spec spec spec status");
    change(random, &mut root[part]);
    if changes_both {
        root["status"] = root["spec"].clone();
    }
}

/// What one update did.
struct Step {
    loses_items: bool,
    keeps_choices: bool,
}

/// Runs `update` on each of a seeded chain of releases, and checks each bump against the generated code.
fn chain(seed: u64) -> Vec<Step> {
    let random = &mut Rng::with_seed(seed);
    let mut crds = vec![crd(random)];
    // With `non-exhaustive`, a new field alone is no break, and cannot hide one.
    let config = format!(
        "runtime.version = '0.2.0'\n[crates.a]\nversion = '1.0.0'\nsources = [{{ path = 'crds.json' }}]\n\
         non-exhaustive = true\nlayout = '{}'\n",
        pick(random, "shared nested")
    );
    let folder = Folder::new().with("crdsmith.toml", config);
    let publish = |crds: &[Value], command| {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": crds});
        folder.write("crds.json", list.to_string());
        folder.crdsmith(command).exits(0);
        let version = folder.toml("crdsmith.toml")["crates"]["a"]["version"].clone();
        let major = version
            .as_str()
            .unwrap()
            .split('.')
            .next()
            .unwrap()
            .to_owned();
        (major, Surface::of(&folder.path("generated/a")))
    };
    let mut before = publish(&crds, "generate");
    let step = |number| {
        release(random, &mut crds);
        let after = publish(&crds, "update");
        let lost = before.1.lost_in(&after.1);
        let is_right = lost.is_empty() || before.0 != after.0;
        assert!(is_right, "seed {seed} loses {lost:#?} in update {number}");
        let loses_items = !lost.is_empty();
        before = after;
        Step {
            loses_items,
            keeps_choices: folder.read("crdsmith.lock").contains("choices"),
        }
    };
    let steps = (1..=4).map(step).collect();
    folder.crdsmith("generate --check --locked").exits(0);
    steps
}

#[test]
fn a_lost_item_makes_the_bump_major() {
    let seeds = std::env::var("CRDSMITH_SEEDS").map_or(25, |count| count.parse().unwrap());
    let steps = Vec::from_iter((0..seeds).flat_map(chain));
    let losses = steps.iter().filter(|step| step.loses_items).count();
    let keeps = steps.iter().filter(|step| step.keeps_choices).count();
    let all = steps.len();
    println!("of {all} updates, {losses} lose an item and {keeps} keep a choice");
    assert!((all / 10..all * 4 / 5).contains(&losses) && keeps > all / 10);
}

#[test]
fn an_alias_stays_or_else_makes_the_bump_major() {
    let old = widget_with(json!({"dimmer": {"type": "object"}}));
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let new = widget_with(json!({"dimmer": open}));
    diff(&old, &new, &["--fresh"]).assert_breaks_rust("type alias `WidgetDimmer` removed");
    assert_eq!(diff(&old, &new, &[]).bump(), "patch");
}
