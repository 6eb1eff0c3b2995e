//! Seeded documents and mutations, judged by both the validator and a real API server.
//!
//! `CRDSMITH_DIFFERENTIAL=full` takes every upstream CRD instead of a few, and `CRDSMITH_SEED` gives other documents.

use std::io::Write as _;

use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{self, CrdVersion, Project};
use crdsmith_tests::documents;
use futures::{StreamExt, stream};
use serde_json::Value;

use crate::comparison::{Validators, Verdicts, Write, loosened};
use crate::tables;

/// Between them these have CEL rules, transition rules, `oneOf`, formats, list-maps and a default status.
const QUICK_KINDS: [&str; 6] = [
    "Certificate",
    "Gateway",
    "GitRepository",
    "ScaledObject",
    "Telemetry",
    "WorkloadGroup",
];

/// A CRD, real documents to mutate, and how many rounds each of its versions gets.
struct Sample {
    crd: Value,
    examples: Vec<Value>,
    rounds: u64,
}

fn is_full() -> bool {
    std::env::var_os("CRDSMITH_DIFFERENTIAL").is_some_and(|size| size == "full")
}

fn samples(projects: &[Project], rounds: u64) -> Vec<Sample> {
    let of_project = |project: &Project| {
        let examples: Vec<_> = project
            .accepted
            .iter()
            .map(|path| corpus::read_json(path))
            .collect();
        project.crds().into_iter().map(move |crd| Sample {
            crd,
            examples: examples.clone(),
            rounds,
        })
    };
    projects.iter().flat_map(of_project).collect()
}

#[tokio::test]
async fn verdicts_agree_on_upstream_crds() {
    let Some(mut projects) = corpus::projects() else {
        return;
    };
    if !is_full() {
        projects.retain(|project| {
            ["cert-manager", "flux", "gateway-api", "istio", "keda"]
                .contains(&project.name.as_str())
        });
    }
    let mut samples = samples(&projects, if is_full() { 40 } else { 10 });
    samples.retain(|sample| {
        is_full()
            || QUICK_KINDS
                .iter()
                .any(|kind| sample.crd["spec"]["names"]["kind"] == *kind)
    });
    compare("upstream CRDs", &samples).await;
}

#[tokio::test]
async fn verdicts_agree_on_our_own_crds() {
    let (crd, cases) = tables::load();
    let mut samples = if is_full() {
        samples(&corpus::cases(), 40)
    } else {
        Vec::new()
    };
    let examples = cases.into_iter().map(|case| case.document).collect();
    samples.push(Sample {
        crd,
        examples,
        rounds: if is_full() { 1000 } else { 100 },
    });
    compare("our own CRDs", &samples).await;
}

async fn compare(title: &str, samples: &[Sample]) {
    let Some(cluster) = Cluster::start_without_cbor().await else {
        return;
    };
    let first_seed =
        std::env::var("CRDSMITH_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap() << 32);
    let mut agreement = Agreement::default();
    stream::iter(samples)
        .for_each_concurrent(2, |sample| cluster.install(loosened(&sample.crd)))
        .await;
    let mut next_seed = first_seed;
    for sample in samples {
        let mut batches = Vec::new();
        for version in CrdVersion::served(&sample.crd) {
            batches.push((version, prepare(&cluster, sample, version, next_seed).await));
            next_seed += sample.rounds;
        }
        cluster.install(sample.crd.clone()).await;
        for (version, rounds) in batches {
            let validators = [true, true, true, false]
                .map(|is_strict| Validators::new(&cluster, version, is_strict));
            let play = |round| play(version, &validators, round);
            let outcomes: Vec<_> = stream::iter(&rounds).map(play).buffered(4).collect().await;
            outcomes
                .into_iter()
                .flatten()
                .for_each(|(description, verdicts)| agreement.add(&description, &verdicts));
        }
    }
    // Written directly, so that it shows when the test passes too.
    let report = format!(
        "{}{title}: {}\n",
        agreement.descriptions,
        agreement.summary()
    );
    std::io::stderr().write_all(report.as_bytes()).unwrap();
    agreement.assert_agreement();
}

struct Round {
    seed: u64,
    generated: Value,
    /// What is mutated: a real example where there is one, since those satisfy the CEL rules.
    base: Value,
    /// An object that was stored while the CRD had no constraints, so that it may be invalid now.
    stored: Option<Value>,
}

async fn prepare(
    cluster: &Cluster,
    sample: &Sample,
    version: CrdVersion<'_>,
    first_seed: u64,
) -> Vec<Round> {
    let examples: Vec<_> = sample
        .examples
        .iter()
        .filter(|example| version.defines(example))
        .collect();
    let mut rounds = Vec::new();
    for seed in first_seed..first_seed + sample.rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let generated = documents::generate(version, seed);
        let mut base = rng
            .choice(&examples)
            .filter(|_| rng.u8(..4) > 0)
            .map_or(&generated, |example| example)
            .clone();
        base["metadata"] = generated["metadata"].clone();
        if let Some(status) = generated
            .get("status")
            .filter(|_| version.has_status_subresource())
        {
            base["status"] = status.clone();
        }
        let mut old = if rng.bool() {
            documents::mutate(version, &base, rng.u64(..)).document
        } else {
            base.clone()
        };
        old["metadata"] = serde_json::json!({"name": format!("stored-{seed}")});
        let stored = cluster
            .endpoint(version)
            .create_with_status(&old)
            .await
            .ok();
        rounds.push(Round {
            seed,
            generated,
            base,
            stored,
        });
    }
    rounds
}

/// One generated document, two mutated creates, and a mutated update of the object and of its status.
async fn play(
    version: CrdVersion<'_>,
    validators: &[Validators],
    round: &Round,
) -> Vec<(String, Verdicts)> {
    let mut rng = fastrand::Rng::with_seed(!round.seed);
    let mut requests = vec![(
        Write::Create,
        "generated".to_owned(),
        round.generated.clone(),
    )];
    let updates = round.stored.iter().flat_map(|old| {
        let has_status = version.has_status_subresource() && old.get("status").is_some();
        [(Write::Update(old), old)]
            .into_iter()
            .chain(has_status.then_some((Write::StatusUpdate(old), old)))
    });
    for (write, base) in [(Write::Create, &round.base); 2].into_iter().chain(updates) {
        let mut mutations = (0..20).map(|_| documents::mutate(version, base, rng.u64(..)));
        let found = mutations.find(|mutation| match write {
            Write::Create => true,
            // The name is in the request's path.
            Write::Update(old) => mutation.document["metadata"]["name"] == old["metadata"]["name"],
            Write::StatusUpdate(_) => mutation.pointer.starts_with("/status"),
        });
        requests.extend(found.map(|found| {
            (
                write,
                format!("{:?} at {}", found.probe, found.pointer),
                found.document,
            )
        }));
    }
    let mut outcomes = Vec::new();
    for (write, change, document) in requests {
        let verdicts = validators[rng.usize(..validators.len())]
            .judge(write, &document)
            .await;
        let action = match write {
            Write::Create => "create",
            Write::Update(_) => "update",
            Write::StatusUpdate(_) => "status update",
        };
        outcomes.push((
            format!(
                "{} {}, seed {}: {action}, {change}",
                version.api_version(),
                version.kind(),
                round.seed
            ),
            verdicts,
        ));
    }
    outcomes
}

#[derive(Default)]
struct Agreement {
    verdicts: Ratio,
    objects: Ratio,
    fields: Ratio,
    accepted: usize,
    descriptions: String,
}

#[derive(Default)]
struct Ratio {
    agreeing: usize,
    total: usize,
}

impl Agreement {
    fn add(&mut self, description: &str, verdicts: &Verdicts) {
        self.accepted += usize::from(verdicts.server.is_ok());
        for (what, share, agrees) in [
            ("verdicts", &mut self.verdicts, Some(verdicts.agree())),
            ("objects", &mut self.objects, verdicts.objects_agree()),
            ("fields", &mut self.fields, verdicts.fields_agree()),
        ] {
            share.total += usize::from(agrees.is_some());
            share.agreeing += usize::from(agrees == Some(true));
            if agrees == Some(false) {
                self.descriptions +=
                    &format!("{what} differ: {description}\n{}\n", verdicts.describe());
            }
        }
    }

    fn summary(&self) -> String {
        let [verdicts, objects, fields] = [&self.verdicts, &self.objects, &self.fields]
            .map(|share| format!("{} of {}", share.agreeing, share.total));
        format!(
            "{verdicts} verdicts agree ({} accepted); {objects} objects; {fields} lists of fields",
            self.accepted
        )
    }

    fn assert_agreement(&self) {
        let Self {
            verdicts,
            objects,
            fields,
            accepted,
            ..
        } = self;
        assert!(
            verdicts.agreeing * 1000 >= verdicts.total * 999,
            "too many verdicts differ"
        );
        assert!(
            objects.total > 0 && objects.agreeing == objects.total,
            "pruned and defaulted objects differ"
        );
        assert!(
            fields.total > 0 && fields.agreeing * 100 >= fields.total * 99,
            "too many field paths differ"
        );
        assert!(
            (verdicts.total / 5..verdicts.total * 4 / 5).contains(accepted),
            "the documents are too one-sided"
        );
    }
}
