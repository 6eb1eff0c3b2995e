//! Runs Cargo on generated crates, and fails on any warning.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::places::{self, Project};
use crate::process;

const FEATURES: [&str; 8] = [
    "accessors",
    "apply",
    "builders",
    "conditions",
    "kube",
    "patch",
    "schemars",
    "validate",
];

pub fn check(out: &Path, projects: &[Project], arguments: &[&str]) -> Result<String> {
    let mut cargo = places::nested_cargo(out);
    // Incremental state for hundreds of crates would only fill the disk.
    cargo.env("CARGO_INCREMENTAL", "0").args(arguments);
    cargo.args(["--quiet", "--keep-going", "--message-format=json"]);
    let mut child = cargo.stdout(Stdio::piped()).spawn()?;

    let mut pending: BTreeSet<String> = projects
        .iter()
        .map(|project| project.name.replace('-', "_"))
        .collect();
    let progress = process::progress("Checking", pending.len());
    let mut problems = Vec::new();
    for line in BufReader::new(child.stdout.take().context("the output is piped")?).lines() {
        let message: Value = serde_json::from_str(&line?)?;
        let target = message["target"]["name"].as_str().unwrap_or_default();
        match message["reason"].as_str() {
            Some("compiler-artifact") if pending.remove(target) => progress.inc(1),
            Some("compiler-message") => {
                problems.extend(message["message"]["rendered"].as_str().map(str::to_owned))
            }
            _ => {}
        }
    }
    progress.finish_and_clear();
    let succeeded = child.wait()?.success();
    ensure!(
        succeeded && problems.is_empty() && pending.is_empty(),
        "{} messages; not built: {pending:?}\n{:.20000}",
        problems.len(),
        problems.concat()
    );
    Ok(format!("{} crates, no warning", projects.len()))
}

pub fn each_feature(out: &Path, projects: &[Project]) -> Result<String> {
    for feature in FEATURES {
        check(out, projects, &["check", "--features", feature]).context(feature)?;
    }
    Ok(format!(
        "{} crates, {} features, no warning",
        projects.len(),
        FEATURES.len()
    ))
}
