//! Counts the instructions of reading and writing with callgrind. Unlike times, the counts repeat.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::builds::cargo;
use super::manifests::{self, ManagedFields};
use super::report::{Measure, Results};
use super::subjects::{Subject, Variant};
use crate::{places, process};

/// The first round fills the allocator's free lists, so several are averaged.
const ROUNDS: usize = 10;

pub fn measure(
    folder: &Path,
    subject: &Subject,
    variant: Variant,
    results: &mut Results,
) -> Result<()> {
    process::output(cargo(folder).args(["build", "--release"]))?;
    let text = manifests::as_served(subject, ManagedFields::With)?;
    let documents = places::scratch("bench/manifests.jsonl");
    places::write(&documents, &text)?;
    for (measure, function) in [
        (Measure::ReadInstructions, "program::read_all"),
        (Measure::WriteInstructions, "program::write_all"),
    ] {
        let total = count(function, &documents)?;
        let thousands = total / (ROUNDS * text.lines().count()) as f64 / 1e3;
        results.record(measure, subject.kind, variant, thousands);
    }
    Ok(())
}

/// The instructions in all calls of one of the program's functions.
fn count(function: &str, documents: &Path) -> Result<f64> {
    let profile = places::scratch("bench/callgrind.out");
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--tool=callgrind", &format!("--toggle-collect={function}")])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(places::scratch("bench/target/release/program"));
    process::output(valgrind.arg(documents).arg(ROUNDS.to_string()))?;
    let profile = fs::read_to_string(profile)?;
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals: "));
    let total = total
        .and_then(|total| total.parse().ok())
        .filter(|&total| total > 0.0);
    total.with_context(|| format!("callgrind counted nothing in `{function}`"))
}
