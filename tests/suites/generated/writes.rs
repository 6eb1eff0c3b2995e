//! Under a CRD that is newer than the types, a write must change only what the program changed.
//!
//! `CRDSMITH_PROJECTS` lists the upstream projects to use, or is `all`. `CRDSMITH_SEEDS` is the number of made-up
//! documents for each version, and `CRDSMITH_EXAMPLES` that of real manifests for each project.

use std::collections::BTreeMap;
use std::env;

use crdsmith::Layout;
use crdsmith_tests::cluster::{Cluster, Endpoint};
use crdsmith_tests::corpus::{self, CrdVersion, Project};
use crdsmith_tests::documents::{self, same_json};
use fastrand::Rng;
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use crate::fidelity::chosen_projects;
use crate::program::{Program, Settings};

const NEW_FIELD: &str = "addedLater";
const PARALLEL_REQUESTS: usize = 16;

/// Applying comes first, while the first manager still owns every field.
#[derive(Clone, Copy, Debug)]
enum Method {
    Apply,
    Replace,
    Merge,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// The stored object differs in the edited value alone.
    Edited,
    /// A write with no edit left the object, its generation and its fields' owners alone.
    Unchanged,
    /// The program got an error, and sent nothing.
    Refused,
    /// The chosen version of Kubernetes lacks the field, so no program can edit it.
    Untyped,
    Damaged,
}

type Counts = BTreeMap<Outcome, usize>;

struct Subject<'a> {
    endpoint: Endpoint,
    schema: &'a Value,
    name: String,
    sent: Value,
    seed: u64,
}

/// Gives every struct one more field, apart from those that limit their number of fields.
fn make_newer(schema: &mut Value) {
    for key in ["items", "additionalProperties"] {
        schema.get_mut(key).into_iter().for_each(make_newer);
    }
    let is_limited = schema.get("maxProperties").is_some();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        let others = properties
            .iter_mut()
            .filter(|(name, _)| *name != "metadata");
        others.for_each(|(_, property)| make_newer(property));
        if !is_limited {
            properties.insert(NEW_FIELD.into(), json!({"type": "integer"}));
        }
    }
}

/// Sets the new field in about half of the objects that have it, each time to another value.
fn add_new_fields(value: &mut Value, schema: &Value, rng: &mut Rng) {
    match value {
        Value::Array(items) => {
            (items.iter_mut()).for_each(|item| add_new_fields(item, &schema["items"], rng))
        }
        Value::Object(fields) => {
            for (name, field) in fields.iter_mut() {
                add_new_fields(field, member(schema, name), rng);
            }
            if schema["properties"].get(NEW_FIELD).is_some() && rng.bool() {
                fields.insert(NEW_FIELD.into(), rng.u32(..).into());
            }
        }
        _ => {}
    }
}

fn member<'a>(schema: &'a Value, name: &str) -> &'a Value {
    schema["properties"]
        .get(name)
        .unwrap_or(&schema["additionalProperties"])
}

/// Each scalar's pointer, with another value. A list's keys are left alone, since another key makes another item.
fn changes(
    value: &Value,
    schema: &Value,
    keys: &Value,
    pointer: &str,
    all: &mut Vec<(String, Value)>,
) {
    let other = match value {
        Value::Object(fields) => {
            let is_key = |name: &str| {
                keys.as_array()
                    .is_some_and(|keys| keys.contains(&name.into()))
            };
            let is_header = |name| {
                pointer.is_empty() && matches!(name, "apiVersion" | "kind" | "metadata" | "status")
            };
            for (name, field) in fields {
                if name != NEW_FIELD && !is_key(name) && !is_header(name.as_str()) {
                    let pointer =
                        format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"));
                    changes(field, member(schema, name), &Value::Null, &pointer, all);
                }
            }
            None
        }
        Value::Array(items) if schema["x-kubernetes-list-type"] != "set" => {
            let keys = &schema["x-kubernetes-list-map-keys"];
            for (index, item) in items.iter().enumerate() {
                changes(
                    item,
                    &schema["items"],
                    keys,
                    &format!("{pointer}/{index}"),
                    all,
                );
            }
            None
        }
        Value::Bool(flag) => Some(json!(!flag)),
        Value::Number(number) if schema["type"] == "integer" => {
            number.as_i64().map(|integer| json!(integer ^ 1))
        }
        Value::String(text) if schema["format"].is_null() => Some(json!(format!("{text}x"))),
        _ => None,
    };
    all.extend(other.map(|other| (pointer.to_owned(), other)));
}

fn without_metadata(object: &Value) -> Value {
    let mut object = object.clone();
    for field in ["generation", "managedFields", "resourceVersion"] {
        object["metadata"].as_object_mut().unwrap().remove(field);
    }
    object
}

fn owners(object: &Value) -> Vec<Value> {
    let entries = object["metadata"]["managedFields"].as_array().unwrap();
    let owner = |entry: &Value| {
        let mut fields = entry["fieldsV1"].clone();
        keep_stored(&mut fields, object);
        json!([entry["manager"], entry["operation"], fields])
    };
    entries.iter().map(owner).collect()
}

/// The server also records an owner for a field that was applied as null, and that it did not store.
fn keep_stored(fields: &mut Value, stored: &Value) {
    fields.as_object_mut().unwrap().retain(|selector, below| {
        let Some(name) = selector.strip_prefix("f:") else {
            return true;
        };
        stored
            .get(name)
            .inspect(|value| keep_stored(below, value))
            .is_some()
    });
}

impl Subject<'_> {
    /// A change that the server takes, with the object that it should then store.
    async fn choose_change(&self, stored: &Value, method: Method) -> Option<(Value, Value)> {
        let mut all = Vec::new();
        changes(stored, self.schema, &Value::Null, "", &mut all);
        // A twin has no field that the server defaulted.
        all.retain(|(pointer, _)| {
            self.sent
                .pointer(pointer)
                .is_some_and(|value| !value.is_null())
        });
        Rng::with_seed(self.seed * 4 + method as u64).shuffle(&mut all);
        for (pointer, value) in all.into_iter().take(4) {
            let mut expected = stored.clone();
            *expected.pointer_mut(&pointer).unwrap() = value.clone();
            if self
                .endpoint
                .clone()
                .dry_run()
                .replace(&expected)
                .await
                .is_ok()
            {
                return Some((json!({pointer: value}), expected));
            }
        }
        None
    }

    async fn send(&self, method: Method, body: &Value) -> kube::Result<Value> {
        match method {
            Method::Apply => {
                self.endpoint
                    .patch(&self.name, "apply", "first", body)
                    .await
            }
            Method::Replace => self.endpoint.replace(body).await,
            Method::Merge => {
                self.endpoint
                    .patch(&self.name, "merge", "second", body)
                    .await
            }
            Method::Json => {
                self.endpoint
                    .patch(&self.name, "json", "second", body)
                    .await
            }
        }
    }

    /// `expected` is none for a write with no edit.
    async fn judge(
        &self,
        method: Method,
        stored: &Value,
        expected: Option<&Value>,
        answer: Result<Value, String>,
    ) -> Result<Outcome, String> {
        let body = match answer {
            Ok(body) => body,
            Err(error) if error == "no such field" => return Ok(Outcome::Untyped),
            Err(error) => {
                let is_known = ["cannot tell what became of", "a merge patch cannot set"]
                    .map(|text| error.contains(text));
                return (expected.is_some() && is_known.contains(&true))
                    .then_some(Outcome::Refused)
                    .ok_or(error);
            }
        };
        let after = self
            .send(method, &body)
            .await
            .map_err(|error| format!("{error}\nfor {body}"))?;
        let is_untouched = after["metadata"]["generation"] == stored["metadata"]["generation"]
            && owners(&after) == owners(stored);
        match (
            same_json(
                &without_metadata(&after),
                &without_metadata(expected.unwrap_or(stored)),
            ),
            expected,
        ) {
            (true, Some(_)) => Ok(Outcome::Edited),
            (true, None) if is_untouched => Ok(Outcome::Unchanged),
            _ => Err(format!(
                "{}\nbecame\n{after}\nby {body}",
                expected.unwrap_or(stored)
            )),
        }
    }
}

/// Stores real and made-up documents, with new fields, by server-side apply.
async fn store<'a>(
    cluster: &Cluster,
    project: &Project,
    crds: &'a [Value],
    prefix: &str,
) -> Vec<Subject<'a>> {
    let number = |name, default| env::var(name).map_or(default, |count| count.parse().unwrap());
    let versions = Vec::from_iter(crds.iter().flat_map(CrdVersion::served));
    let seeds = 0..number("CRDSMITH_SEEDS", 2) as u64;
    let made_up = versions.iter().flat_map(|&version| {
        seeds
            .clone()
            .map(move |seed| documents::generate(version, seed))
    });
    let mut files = project.accepted.clone();
    Rng::with_seed(0).shuffle(&mut files);
    let real = files
        .iter()
        .take(number("CRDSMITH_EXAMPLES", 12))
        .map(|file| corpus::read_json(file));
    let subjects = (0..)
        .zip(real.chain(made_up))
        .map(async |(seed, mut sent): (u64, Value)| {
            let version = *versions
                .iter()
                .find(|version| version.defines(&sent))
                .unwrap();
            let name = format!("{prefix}-{seed}");
            sent["metadata"] = json!({"name": name, "labels": {"app": "a"}});
            add_new_fields(&mut sent, version.schema(), &mut Rng::with_seed(seed));
            let endpoint = cluster.endpoint(version);
            endpoint.patch(&name, "apply", "first", &sent).await.ok()?;
            // The first write after a create stores the default status. If the server also changes an object that is
            // sent back as it came after that, no client can do better.
            let rewrite = async || {
                endpoint
                    .replace(&endpoint.get(&name).await.unwrap())
                    .await
                    .ok()
            };
            let [first, second] = [rewrite().await?, rewrite().await?];
            (first == second).then(|| Subject {
                endpoint,
                schema: version.schema(),
                name,
                sent,
                seed,
            })
        });
    let subjects: Vec<_> = stream::iter(subjects)
        .buffered(PARALLEL_REQUESTS)
        .collect()
        .await;
    subjects.into_iter().flatten().collect()
}

/// Writes each object by each method, first with no edit and then with one. Returns the damage too.
async fn write_all(
    program: &Program,
    subjects: &[Subject<'_>],
    forget: bool,
) -> (Counts, Vec<String>) {
    let (mut counts, mut damage) = (Counts::new(), Vec::new());
    for method in [Method::Apply, Method::Replace, Method::Merge, Method::Json] {
        for is_edit in [false, true] {
            let plans = subjects.iter().map(async |subject| {
                let stored = subject.endpoint.get(&subject.name).await.unwrap();
                let (changes, expected) = match is_edit {
                    true => subject.choose_change(&stored, method).await.map(|(changes, change)| (changes, Some(change)))?,
                    false => (json!({}), None),
                };
                let request = json!({"stored": stored, "method": format!("{method:?}"), "changes": changes, "forget": forget});
                Some((request, (subject, expected)))
            });
            let plans: Vec<_> = stream::iter(plans)
                .buffered(PARALLEL_REQUESTS)
                .collect()
                .await;
            let (requests, plans): (Vec<_>, Vec<_>) = plans.into_iter().flatten().unzip();
            let writes = requests.iter().zip(&plans).zip(program.ask(&requests));
            let writes = writes.map(|((request, (subject, expected)), answer)| {
                subject.judge(method, &request["stored"], expected.as_ref(), answer)
            });
            for outcome in stream::iter(writes)
                .buffered(PARALLEL_REQUESTS)
                .collect::<Vec<_>>()
                .await
            {
                *counts
                    .entry(*outcome.as_ref().unwrap_or(&Outcome::Damaged))
                    .or_default() += 1;
                damage.extend(outcome.err().map(|error| format!("{method:?}: {error}")));
            }
        }
    }
    (counts, damage)
}

#[tokio::test]
async fn a_write_changes_only_what_the_program_changed() {
    let settings = [
        ("no settings", Layout::Nested, false),
        ("init's settings", Layout::Shared, true),
    ];
    for project in chosen_projects().unwrap_or_default() {
        let programs = settings.map(|(_, layout, built_in_types)| {
            Program::editor(
                &project.name,
                &project.crd_files,
                Settings {
                    layout,
                    built_in_types,
                },
            )
        });
        let Some(cluster) = Cluster::start_without_cbor().await else {
            return;
        };
        let mut crds = project.crds();
        for version in crds
            .iter_mut()
            .flat_map(|crd| crd["spec"]["versions"].as_array_mut().unwrap())
        {
            make_newer(&mut version["schema"]["openAPIV3Schema"]);
        }
        futures::future::join_all(crds.iter().map(|crd| cluster.install(crd.clone()))).await;

        for (position, (program, (label, ..))) in programs.iter().zip(settings).enumerate() {
            let subjects = store(&cluster, &project, &crds, &format!("set{position}")).await;
            let (counts, damage) = write_all(program, &subjects, false).await;
            let (name, objects) = (&project.name, subjects.len());
            println!("{name}, {label}: {objects} objects, {counts:?}");
            assert!(
                damage.is_empty(),
                "{}",
                damage[..damage.len().min(3)].join("\n\n")
            );
            let count = |outcome| counts.get(&outcome).copied().unwrap_or_default();
            assert!(count(Outcome::Edited) > count(Outcome::Refused) + count(Outcome::Untyped));

            // The same writes must fail this test once the program drops what is remembered.
            let (counts, damage) = write_all(program, &subjects, true).await;
            println!("{name}, {label}, not remembering: {counts:?}");
            assert!(damage.len() * 2 > objects);
        }
    }
}
