//! Small schemas that kube's derive or the API server would mistake, were they embedded as they are.

use cert_manager_crds::runtime::{DateTime, Duration, Relaxed};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::crds::{object, string, with};
use futures::future::join_all;
use schemars::{JsonSchema, schema_for};
use serde_json::{Value, json};

use super::host::{Guest, Holding, Host};
use crate::generated::cases::HeaterSpec;
use crate::written;

struct Trap {
    name: &'static str,
    schema: Value,
    holdings: &'static [Holding],
    /// Values, each with what the server stores for it.
    stored: Vec<(Value, Value)>,
    refused: Vec<Value>,
}

const EVERY_WAY: &[Holding] = &[Holding::Plain, Holding::Optional, Holding::RelaxedList];
const UNRELAXED: &[Holding] = &[Holding::Plain, Holding::Optional, Holding::List];
const RELAXED: &[Holding] = &[Holding::RelaxedList];

fn unchanged<const N: usize>(values: [Value; N]) -> Vec<(Value, Value)> {
    values.map(|value| (value.clone(), value)).into()
}

fn keyed_by(key: Value) -> Value {
    object(json!({"all": {
        "type": "array",
        "items": object(json!({"key": key})),
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["key"],
    }}))
}

fn immutable() -> Value {
    let rules = json!([{"rule": "self == oldSelf"}]);
    object(json!({"zone": {"type": "string", "maxLength": 2, "x-kubernetes-validations": rules}}))
}

fn tagged(junctor: &str, tag: Value) -> Value {
    let mut schema = object(json!({"tag": tag, "text": string()}));
    schema[junctor] = json!([
        {"properties": {"tag": {"enum": ["Short"]}, "text": {"maxLength": 1}}},
        {"properties": {"tag": {"not": {"enum": ["Short"]}}}},
    ]);
    schema
}

fn traps_of_branches() -> Vec<Trap> {
    let on_properties = |junctor| Trap {
        name: junctor,
        schema: tagged(junctor, string()),
        holdings: EVERY_WAY,
        stored: unchanged([
            json!({"tag": "Short", "text": "a"}),
            json!({"tag": "Long", "text": "ab"}),
        ]),
        refused: vec![json!({"tag": "Short", "text": "ab"})],
    };
    let enum_in_branch = Trap {
        name: "an enum in one branch",
        schema: json!({"type": "string", "oneOf": [{"enum": ["all"]}, {"pattern": "^[0-9]+$"}]}),
        holdings: EVERY_WAY,
        stored: unchanged([json!("all"), json!("12")]),
        refused: vec![json!("some")],
    };
    vec![
        on_properties("oneOf"),
        on_properties("anyOf"),
        enum_in_branch,
    ]
}

fn traps_of_keys() -> Vec<Trap> {
    let keyless = json!({"all": [{}]});
    let keyed = |key: Value| json!({"all": [{"key": key}]});
    let twice = json!({"all": [{"key": "a"}, {"key": "a"}]});
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    vec![
        Trap {
            name: "an optional key",
            schema: keyed_by(string()),
            holdings: UNRELAXED,
            stored: vec![(keyless.clone(), keyed(json!("")))],
            refused: vec![twice.clone()],
        },
        Trap {
            name: "an optional key that cannot be empty",
            schema: keyed_by(json!({"type": "string", "minLength": 1, "nullable": true})),
            holdings: EVERY_WAY,
            stored: unchanged([keyed(json!("a"))]),
            refused: vec![keyless.clone(), twice.clone()],
        },
        Trap {
            name: "an int-or-string key",
            schema: keyed_by(json!({"x-kubernetes-int-or-string": true, "default": 1})),
            holdings: UNRELAXED,
            stored: vec![(keyless.clone(), keyed(json!(1)))],
            refused: vec![twice],
        },
        Trap {
            name: "a key in items that are cut off",
            schema: with(keyed_by(string()), "/properties/all/items", open),
            holdings: EVERY_WAY,
            stored: unchanged([keyed(json!("a"))]),
            refused: vec![json!({"all": [1]})],
        },
        Trap {
            name: "a key with a default",
            schema: keyed_by(json!({"type": "string", "default": "a"})),
            holdings: RELAXED,
            stored: unchanged([keyless]),
            refused: vec![keyed(json!(1))],
        },
    ]
}

fn traps_of_defaults_and_rules() -> Vec<Trap> {
    let short = json!({"type": "string", "default": "Short"});
    let mut counted = object(json!({"default": short, "x-kubernetes-validations": string()}));
    counted["required"] = json!(["default"]);
    counted["minProperties"] = json!(1);
    vec![
        Trap {
            name: "the default of the field that the type came from",
            schema: short.clone(),
            holdings: &[Holding::Plain],
            stored: unchanged([json!("Long")]),
            // The server prunes a null, and would then fill in the default.
            refused: vec![Value::Null],
        },
        Trap {
            name: "a required field with a default, among fields named like keywords",
            schema: counted,
            holdings: RELAXED,
            stored: unchanged([
                json!({}),
                json!({"default": "a", "x-kubernetes-validations": "b"}),
            ]),
            refused: vec![json!({"default": 1})],
        },
        Trap {
            name: "branches that count on a default",
            schema: tagged("oneOf", short),
            holdings: RELAXED,
            stored: unchanged([json!({"text": "a"})]),
            refused: vec![json!({"text": 1})],
        },
        Trap {
            name: "a transition rule",
            schema: immutable(),
            holdings: EVERY_WAY,
            stored: unchanged([json!({"zone": "a"})]),
            refused: vec![json!({"zone": "abc"})],
        },
    ]
}

fn trap_of<T: JsonSchema + Default + serde::Serialize>(name: &'static str) -> Trap {
    Trap {
        name,
        schema: with(written(&schema_for!(T)), "/$schema", Value::Null),
        holdings: &[Holding::Optional],
        stored: unchanged([written(&T::default())]),
        refused: vec![json!("soon")],
    }
}

#[tokio::test]
async fn an_embedded_schema_installs_and_keeps_its_meaning() {
    let Some(cluster) = &Cluster::start().await else {
        return;
    };
    let times = vec![
        trap_of::<DateTime>("a time"),
        trap_of::<Duration>("a duration"),
    ];
    let traps = [
        traps_of_branches(),
        traps_of_keys(),
        traps_of_defaults_and_rules(),
        times,
    ];
    let check = async |number, trap: &Trap, holding| {
        let name = format!("{}, {holding:?}", trap.name);
        let host = Host::new(&Guest::of(&trap.schema), holding, number);
        host.install(cluster).await.expect(&name);
        for (value, stored) in &trap.stored {
            assert_eq!(
                &host.store(cluster, value).await.expect(&name),
                stored,
                "{name}"
            );
        }
        for value in &trap.refused {
            let refusal = host.store(cluster, value).await.expect_err(&name);
            assert!(
                refusal.to_string().contains("spec.inner"),
                "{name}: {refusal}"
            );
        }
    };
    let checks = traps
        .iter()
        .flatten()
        .enumerate()
        .flat_map(|(number, trap)| {
            let holdings = trap.holdings.iter();
            holdings.map(move |holding| check(number, trap, *holding))
        });
    join_all(checks).await;

    // Only `Relaxed` takes rules away.
    let listed = Host::new(&Guest::of(&immutable()), Holding::List, usize::MAX);
    let refusal = listed.install(cluster).await.unwrap_err().to_string();
    assert!(refusal.contains("oldSelf"), "{refusal}");
}

#[test]
fn a_generated_type_has_its_fields_defaults_unless_it_is_relaxed() {
    let minutes = "/properties/timer/properties/minutes";
    let default = |schema: Value| schema.pointer(minutes).unwrap().get("default").cloned();
    assert_eq!(default(written(&schema_for!(HeaterSpec))), Some(json!(5)));
    assert_eq!(default(written(&schema_for!(Relaxed<HeaterSpec>))), None);
}
