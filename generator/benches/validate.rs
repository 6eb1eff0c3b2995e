//! Measures how many real manifests one thread validates in a second. See `docs/validation.md`.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use crdsmith_runtime::validate::Validator;
use serde_json::Value;

const MEASURING_TIME: Duration = Duration::from_secs(5);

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
    let runs_rules = !batches.iter().any(|(validator, _)| validator.skips_rules());
    println!(
        "{count} manifests of {} bytes on average, CEL {}",
        bytes / count.max(1),
        if runs_rules { "on" } else { "off" }
    );
    println!(
        "first pass, which compiles patterns and rules: {:.2?}",
        pass(&batches)?
    );

    let (start, mut passes) = (Instant::now(), Vec::new());
    while start.elapsed() < MEASURING_TIME {
        passes.push(pass(&batches)?);
    }
    passes.sort();
    let rate = count as f64 / passes[passes.len() / 2].as_secs_f64();
    println!(
        "median of {} passes: {rate:.0} manifests a second",
        passes.len()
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

fn pass(batches: &[Batch]) -> Result<Duration, Box<dyn Error>> {
    let start = Instant::now();
    for (validator, manifests) in batches {
        for manifest in manifests {
            black_box(validator.validate(serde_json::from_str(manifest)?)?);
        }
    }
    Ok(start.elapsed())
}
