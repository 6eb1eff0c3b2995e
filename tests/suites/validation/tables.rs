//! The corners of each rule, from `tables/*.json`. The validator and the server must both give each listed verdict.

use std::collections::BTreeMap;

use crdsmith_runtime::validate::{Reason, Validator};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{self, CrdVersion};
use crdsmith_tests::crds::sample_crd;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::comparison::{Validators, Write, loosened};

/// A schema for one field of `spec`, with values for it. An update is an old value and a new one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Row {
    schema: Value,
    rule: Option<String>,
    accepts: Vec<Value>,
    rejects: Vec<Value>,
    accepts_updates: Vec<[Value; 2]>,
    rejects_updates: Vec<[Value; 2]>,
}

pub struct Case {
    pub document: Value,
    old: Option<Value>,
    is_valid: bool,
}

/// A CRD with a field for each row, and the cases of all rows.
pub fn load() -> (Value, Vec<Case>) {
    let (mut properties, mut cases) = (Map::new(), Vec::new());
    for table in ["formats", "keywords", "rules", "updates"] {
        let path =
            corpus::workspace_root().join(format!("tests/suites/validation/tables/{table}.json"));
        let rows: BTreeMap<String, Row> = serde_json::from_value(corpus::read_json(&path)).unwrap();
        for (field, mut row) in rows {
            if let Some(rule) = row.rule {
                row.schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
            }
            assert!(
                properties.insert(field.clone(), row.schema).is_none(),
                "two rows are named {field}"
            );
            let mut add = |old: Option<Value>, new, is_valid| {
                let metadata = json!({"name": format!("trial-{}", cases.len())});
                let wrap = |value| json!({"apiVersion": "example.com/v1", "kind": "Sample", "metadata": metadata, "spec": {&field: value}});
                cases.push(Case {
                    document: wrap(new),
                    old: old.map(wrap),
                    is_valid,
                });
            };
            for (values, updates, is_valid) in [
                (row.accepts, row.accepts_updates, true),
                (row.rejects, row.rejects_updates, false),
            ] {
                values
                    .into_iter()
                    .for_each(|value| add(None, value, is_valid));
                updates
                    .into_iter()
                    .for_each(|[old, new]| add(Some(old), new, is_valid));
            }
        }
    }
    (crd_with(&properties), cases)
}

/// Some rows stand in the status too, and two integers back the scale subresource.
fn crd_with(properties: &Map<String, Value>) -> Value {
    let mut crd = sample_crd(json!({"type": "object", "properties": properties}));
    let version = &mut crd["spec"]["versions"][0];
    version["subresources"]["scale"] =
        json!({"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.count"});
    let status = &mut version["schema"]["openAPIV3Schema"]["properties"]["status"]["properties"];
    for field in ["embedded", "immutable", "listMap"] {
        status[field] = properties[field].clone();
    }
    crd
}

#[test]
fn the_validator_gives_each_listed_verdict() {
    let (crd, cases) = load();
    let validator = Validator::new(&crd, "v1").unwrap().strict();
    let mut wrong = Vec::new();
    for Case {
        document,
        old,
        is_valid,
    } in cases
    {
        let verdict = match old {
            Some(old) => validator.validate_update(document.clone(), old),
            None => validator.validate(document.clone()),
        };
        // To give up on a rule is not to refuse the value.
        let gave_up = verdict.as_ref().is_err_and(|errors| {
            errors
                .iter()
                .all(|error| error.reason == Reason::NotEvaluated)
        });
        if verdict.is_ok() != is_valid || gave_up {
            wrong.push(format!(
                "{}: {:?}",
                document["spec"],
                verdict.map(drop).map_err(|errors| errors.to_string())
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[tokio::test]
async fn the_server_gives_each_listed_verdict_with_the_same_fields_and_defaults() {
    let Some(cluster) = Cluster::start_without_cbor().await else {
        return;
    };
    let (crd, mut cases) = load();
    let version = CrdVersion::served(&crd).next().unwrap();
    cluster.install(loosened(&crd)).await;
    for Case { document, old, .. } in &mut cases {
        if let Some(old) = old {
            *old = cluster.endpoint(version).create(old).await.unwrap();
            document["metadata"] = old["metadata"].clone();
        }
    }
    cluster.install(crd.clone()).await;

    let validators = Validators::new(&cluster, version, true);
    let mut wrong = Vec::new();
    for Case {
        document,
        old,
        is_valid,
    } in &cases
    {
        let verdicts = validators
            .judge(old.as_ref().map_or(Write::Create, Write::Update), document)
            .await;
        if verdicts.server.is_ok() != *is_valid
            || verdicts.objects_agree().or(verdicts.fields_agree()) == Some(false)
        {
            wrong.push(format!("{}\n{}", document["spec"], verdicts.describe()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
