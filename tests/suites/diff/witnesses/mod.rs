//! Holds the wire verdict against a real API server, on seeded changes of seeded schemas.
//!
//! A witness is a document that the server accepts and keeps before a change, and refuses or alters
//! after it. `CRDSMITH_SEEDS` sets the number of changes.

mod rules;
mod schemas;

use std::collections::{BTreeMap, HashSet};

use crdsmith_tests::cluster::{Cluster, Endpoint};
use crdsmith_tests::corpus::CrdVersion;
use crdsmith_tests::crds::{crd_in_versions, object};
use crdsmith_tests::documents::same_json;
use fastrand::Rng;
use futures::{StreamExt, stream};
use serde_json::{Value, json};

const DOCUMENTS: usize = 60;
/// A server slows down with each CRD that it holds.
const CHANGES_PER_SERVER: usize = 100;

struct Change {
    seed: u64,
    /// The old and the new schema of the spec.
    specs: [Value; 2],
    /// The new schema comes as a new storage version, and `v1` keeps the old one.
    moves_storage: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Compatible,
    MayBreak,
    Breaks,
}

impl Change {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let old = schemas::object(rng, 2);
        let mut new = old.clone();
        while new == old || rng.u8(..4) == 0 {
            schemas::change(rng, &mut new);
        }
        Self {
            seed,
            specs: [old, new],
            moves_storage: rng.u8(..8) == 0,
        }
    }

    fn crds(&self, groups: [&str; 2]) -> [Value; 2] {
        let [old, new] = self.specs.clone().map(|spec| object(json!({"spec": spec})));
        let before = crd_in_versions(groups[0], "Widget", &["v1"], old.clone());
        if !self.moves_storage {
            return [before, crd_in_versions(groups[1], "Widget", &["v1"], new)];
        }
        let mut after = crd_in_versions(groups[1], "Widget", &["v2", "v1"], new);
        after["spec"]["versions"][1]["schema"]["openAPIV3Schema"] = old;
        [before, after]
    }

    /// Each side has a group of its own, so that one server holds them all.
    fn installable(&self) -> [Value; 2] {
        let groups = ["old", "new"].map(|side| format!("{side}{}.example.com", self.seed));
        self.crds([&groups[0], &groups[1]])
    }

    fn verdict(&self) -> Verdict {
        let [old, new] = self.crds(["example.com"; 2]);
        let report = crate::diff(&old, &new, &["--no-helpers"]);
        let breaks = report
            .changes()
            .iter()
            .filter(|change| change["breaks_wire"] == true);
        let verdicts =
            breaks.map(
                |change| match change["change"].as_str().unwrap().contains(" may ") {
                    true => Verdict::MayBreak,
                    false => Verdict::Breaks,
                },
            );
        verdicts.max().unwrap_or(Verdict::Compatible)
    }

    async fn witness(&self, cluster: &Cluster) -> Option<String> {
        let crds = self.installable();
        let [old, new] = crds.each_ref().map(|crd| Side::new(cluster, crd));
        let rng = &mut Rng::with_seed(self.seed);
        let specs = std::iter::repeat_with(|| schemas::value(rng, &self.specs[0]));
        let mut tried = HashSet::new();
        let specs = specs
            .take(DOCUMENTS * 10)
            .filter(|spec| tried.insert(spec.to_string()));
        for spec in specs.take(DOCUMENTS) {
            let sent = json!({"spec": spec});
            let Some(before) = old.stored(&sent).await.filter(|kept| keeps(kept, &sent)) else {
                continue;
            };
            let Some(after) = new.stored(&sent).await else {
                return Some(format!("{sent} is refused"));
            };
            // The default of a new field alters nothing that the old schema knows.
            let is_same = same_json(&before, &after)
                || (keeps(&after, &before) && old.stored(&after).await.as_ref() == Some(&before));
            if !is_same {
                return Some(format!("{sent} was {before} and is {after}"));
            }
        }
        None
    }
}

struct Side {
    endpoint: Endpoint,
    api_version: String,
}

impl Side {
    fn new(cluster: &Cluster, crd: &Value) -> Self {
        let mut versions = CrdVersion::served(crd);
        let version = versions.find(|version| version.name() == "v1").unwrap();
        Self {
            endpoint: cluster.endpoint(version).dry_run(),
            api_version: version.api_version(),
        }
    }

    /// What the server makes of the spec in `body`, or None if it refuses it.
    async fn stored(&self, body: &Value) -> Option<Value> {
        let mut object = body.clone();
        object["apiVersion"] = self.api_version.clone().into();
        object["kind"] = "Widget".into();
        object["metadata"] = json!({"name": "one"});
        match self.endpoint.create(&object).await {
            Ok(mut stored) => {
                stored
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| key == "spec");
                Some(stored)
            }
            Err(kube::Error::Api(status)) if status.code == 422 => None,
            Err(error) => panic!("{object}: {error}"),
        }
    }
}

/// Whether `stored` is `sent`, but for further fields.
fn keeps(stored: &Value, sent: &Value) -> bool {
    match (stored, sent) {
        (Value::Object(stored), Value::Object(sent)) => sent
            .iter()
            .all(|(key, sent)| stored.get(key).is_some_and(|kept| keeps(kept, sent))),
        (Value::Array(stored), Value::Array(sent)) => {
            stored.len() == sent.len() && stored.iter().zip(sent).all(|(a, b)| keeps(a, b))
        }
        _ => same_json(stored, sent),
    }
}

/// The server refuses some seeded schemas, such as one whose default is out of bounds.
async fn install<'a>(cluster: &Cluster, change: &'a Change) -> Option<&'a Change> {
    let [old, new] = change.installable();
    cluster.try_install(new).await.ok()?;
    cluster.try_install(old).await.ok()?;
    Some(change)
}

#[tokio::test]
async fn no_compatible_change_has_a_witness() {
    let seeds = std::env::var("CRDSMITH_SEEDS").map_or(100, |count| count.parse().unwrap());
    let changes = Vec::from_iter((0..seeds).map(Change::new));
    // For each verdict, the changes and those of them that have a witness.
    let mut tally = BTreeMap::<Verdict, (usize, usize)>::new();
    let mut missed = Vec::new();
    for changes in changes.chunks(CHANGES_PER_SERVER) {
        let Some(cluster) = &Cluster::start_without_cbor().await else {
            return;
        };
        let installs = stream::iter(changes).map(|change| install(cluster, change));
        let installed: Vec<_> = installs.buffered(8).collect().await;
        let searches = stream::iter(installed.into_iter().flatten())
            .map(async |change| (change, change.witness(cluster).await));
        for (change, witness) in searches.buffered(8).collect::<Vec<_>>().await {
            let verdict = change.verdict();
            let (all, witnessed) = tally.entry(verdict).or_default();
            *all += 1;
            *witnessed += usize::from(witness.is_some());
            if let (Verdict::Compatible, Some(witness)) = (verdict, witness) {
                let [old, new] = &change.specs;
                missed.push(format!("seed {}: {witness}\n  {old}\n  {new}", change.seed));
            }
        }
    }
    for (verdict, (all, witnessed)) in &tally {
        println!("{verdict:?}: {witnessed} of {all} changes have a witness");
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    // Else the search for witnesses is blind, or every change is an alarm.
    let (breaks, witnessed) = tally[&Verdict::Breaks];
    assert!(witnessed * 2 > breaks && tally[&Verdict::Compatible].0 * 2 > breaks);
}
