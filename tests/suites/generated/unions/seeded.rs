//! Holds the unions of seeded schemas against all that a real API server accepts.

use std::collections::BTreeSet;

use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::CrdVersion;
use crdsmith_tests::crds::{object, widget};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{listed, print, rules, strings};

const MEMBERS: [&str; 3] = ["a", "b", "c"];

fn test(random: &mut Rng, depth: usize) -> String {
    let member = random.choice(MEMBERS).unwrap();
    let value = random.choice(["X", "Y"]).unwrap();
    let form = if depth == 0 {
        random.usize(..6)
    } else {
        random.usize(5..13)
    };
    let [x, y, z] = [(); 3].map(|()| {
        if form < 6 {
            String::new()
        } else {
            test(random, depth - 1)
        }
    });
    match form {
        0 => format!("self.type == '{value}'"),
        1 => format!("self.?type.orValue('X') != '{value}'"),
        2 => format!("self.?{member}.hasValue()"),
        3..6 => format!("has(self.{member})"),
        6 => format!("!({x} && {y})"),
        7 => format!("({x} || {y})"),
        8 => format!("(({x}) != ({y}))"),
        9 => format!("({x} ? !({y}) : {z})"),
        10 => format!("[{x}, {y}, {z}].exists_one(x, x)"),
        11 => format!("[{x}, {y}, {z}].filter(x, x).size() <= 1"),
        _ => format!("({x} ? 1 : 0) + ({y} ? 1 : 0) == 1"),
    }
}

fn schema(random: &mut Rng) -> Value {
    // Each rule keeps one member from some objects, which often gives it a rival.
    let sources = Vec::from_iter((0..random.usize(1..4)).map(|_| {
        let (member, depth) = (random.choice(MEMBERS).unwrap(), random.usize(..3));
        let relation = random.choice(["&&", "&&", "=="]).unwrap();
        format!("!(has(self.{member}) {relation} ({}))", test(random, depth))
    }));
    let mut schema = strings(&MEMBERS, rules(&sources));
    schema["properties"]["type"] = json!({"type": "string", "enum": ["X", "Y"]});
    schema["properties"]["c"]["nullable"] = true.into();
    let [a, c] = ["a", "c"].map(|name| json!({"required": [name]}));
    match random.usize(..10) {
        0 => schema["oneOf"] = json!([a, c]),
        1 => schema["not"] = json!({"allOf": [a, c]}),
        2 => schema["maxProperties"] = 2.into(),
        3 => schema["properties"]["type"]["default"] = "Y".into(),
        4 => schema["required"] = json!(["type"]),
        _ => {}
    }
    schema
}

fn every_object() -> Vec<Value> {
    let fields = json!({"a": [""], "b": [""], "c": ["", null], "type": ["X", "Y"]});
    let mut objects = vec![json!({})];
    for (name, values) in fields.as_object().unwrap() {
        let without = objects.clone();
        for value in values.as_array().unwrap() {
            objects.extend(without.iter().cloned().map(|mut object| {
                object[name] = value.clone();
                object
            }));
        }
    }
    objects
}

#[tokio::test]
async fn the_fields_of_unions_are_those_that_the_server_never_stores_together() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let seeds = std::env::var("CRDSMITH_SEEDS").map_or(24, |count| count.parse().unwrap());
    let fields = (0..seeds).map(|seed| (format!("seed{seed}"), schema(&mut Rng::with_seed(seed))));
    let spec = object(fields.collect());
    let (crd, outcome) = (widget(spec.clone()), print(spec.clone()));
    cluster.install(crd.clone()).await;
    let endpoint = cluster
        .endpoint(CrdVersion::served(&crd).next().unwrap())
        .dry_run();
    let mut count = 0;
    for seed in 0..seeds {
        let (field, mut stored) = (format!("seed{seed}"), Vec::new());
        for object in every_object() {
            let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": {&field: object}});
            match endpoint.create(&widget).await {
                Ok(widget) => stored.push(widget["spec"][&field].clone()),
                Err(kube::Error::Api(status)) if status.code == 422 => {}
                Err(error) => panic!("{error}"),
            }
        }
        let schema = &spec["properties"][&field];
        let are_set = |names: &[&str]| {
            let mut objects = stored.iter();
            objects.any(|object| names.iter().all(|name| !object[name].is_null()))
        };
        let pairs = |names: &[&str]| {
            let pairs = names.iter().flat_map(|a| {
                names
                    .iter()
                    .map(move |b| [a, b].map(|name| name.to_string()))
            });
            BTreeSet::from_iter(pairs.filter(|[a, b]| a < b))
        };
        let mut exclusive = pairs(&["a", "b", "c", "type"]);
        exclusive.retain(|[a, b]| are_set(&[a]) && are_set(&[b]) && !are_set(&[a, b]));
        let mut claimed = BTreeSet::new();
        for line in listed(&outcome, &format!("WidgetSeed{seed}")) {
            let (amount, rest) = line.split_once(" one of ").unwrap();
            let members = Vec::from_iter(rest.split(", ").filter(|name| !name.contains(' ')));
            let has_one = |object: &Value| members.iter().any(|name| !object[name].is_null());
            assert_eq!(
                amount == "exactly",
                stored.iter().all(has_one),
                "{line} in {schema}"
            );
            claimed.extend(pairs(&members));
        }
        assert_eq!(claimed, exclusive, "{schema}");
        count += u64::from(!claimed.is_empty());
    }
    assert!(
        count > seeds / 5,
        "only {count} of {seeds} schemas have a union"
    );
}
