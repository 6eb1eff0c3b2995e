//! Measures how many real manifests one thread validates in a second. See `docs/testing.md`.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use crdsmith_runtime::validate::Validator;
use serde_json::Value;

const PASSES: usize = 51;

/// A version of a CRD, and its manifests as JSON text.
type Batch = (Validator, Vec<String>);

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let corpus = env::var_os("CRDSMITH_CORPUS")
        .map_or_else(beside, PathBuf::from)
        .join("corpus");
    let projects = fs::read_dir(&corpus)
        .map_err(|error| format!("{}: {error}; set CRDSMITH_CORPUS", corpus.display()))?;
    let mut batches = Vec::new();
    for project in projects {
        batches.extend(load(&project?.path())?);
    }
    let count: usize = batches.iter().map(|(_, manifests)| manifests.len()).sum();
    let bytes: usize = batches
        .iter()
        .flat_map(|(_, manifests)| manifests)
        .map(String::len)
        .sum();
    println!(
        "{count} manifests of {} bytes on average",
        bytes / count.max(1)
    );
    let first: Duration = pass(&batches)?.into_iter().sum();
    println!("first pass, which compiles patterns and rules: {first:.2?}");

    let passes = (0..PASSES).map(|_| pass(&batches));
    let passes = passes.collect::<Result<Vec<_>, _>>()?;
    // A median for each manifest leaves out the times when another process had the core.
    let median = |manifest: usize| {
        let mut times: Vec<_> = passes.iter().map(|pass| pass[manifest]).collect();
        *times.select_nth_unstable(PASSES / 2).1
    };
    let total: Duration = (0..count).map(median).sum();
    println!(
        "{:.0} manifests a second",
        count as f64 / total.as_secs_f64()
    );
    Ok(())
}

fn load(project: &Path) -> Result<Vec<Batch>, Box<dyn Error>> {
    let examples = crdsmith::documents::read(project.join("examples"))?;
    let mut batches = Vec::new();
    for crd in crdsmith::documents::read(project.join("crds"))? {
        let group = crd["spec"]["group"].as_str().unwrap_or_default();
        for version in crd["spec"]["versions"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|entry| entry["name"].as_str())
        {
            let api_version = format!("{group}/{version}");
            let is_ours = |example: &&Value| {
                example["apiVersion"] == api_version
                    && example["kind"] == crd["spec"]["names"]["kind"]
            };
            batches.push((
                Validator::new(&crd, version)?.strict(),
                examples
                    .iter()
                    .filter(is_ours)
                    .map(Value::to_string)
                    .collect(),
            ));
        }
    }
    Ok(batches)
}

/// The time that each manifest takes to parse and validate.
fn pass(batches: &[Batch]) -> Result<Vec<Duration>, Box<dyn Error>> {
    let mut times = Vec::new();
    for (validator, manifests) in batches {
        for manifest in manifests {
            let start = Instant::now();
            black_box(validator.validate(serde_json::from_str(manifest)?)?);
            times.push(start.elapsed());
        }
    }
    Ok(times)
}
