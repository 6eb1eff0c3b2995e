//! Measures Cargo on one tool's workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::manifests::{self, ManagedFields};
use super::report::{Measure, Results};
use super::subjects::{Subject, Variant};
use super::usage::{self, Usage};
use super::{Part, median};
use crate::places;
use crate::process;

const STRIPPED: &str = "stripped";
const CHECK: [&str; 3] = ["check", "--package=types", "--package=common"];

pub fn cargo(folder: &Path) -> Command {
    let mut command = process::cargo(folder);
    command.env("CARGO_TARGET_DIR", places::scratch("bench/target"));
    // The newest, as `built-in-types` may need it.
    command
        .env("K8S_OPENAPI_ENABLED_VERSION", "1.37")
        .arg("--quiet");
    command
}

/// Builds the two crates from nothing, with their dependencies already built.
fn from_scratch(folder: &Path, arguments: &[&str]) -> Result<Usage> {
    let clean = || {
        let profile = arguments
            .iter()
            .filter(|argument| **argument == "--release");
        process::output(
            cargo(folder)
                .args(["clean", "--package", "types", "--package", "program"])
                .args(profile),
        )
    };
    // With both crates emptied for a moment, this builds the dependencies and little else.
    let roots = ["types/src/lib.rs", "program/src/main.rs"].map(|file| folder.join(file));
    let sources = [
        fs::read_to_string(&roots[0])?,
        fs::read_to_string(&roots[1])?,
    ];
    roots
        .iter()
        .zip(["", "fn main() {}"])
        .try_for_each(|(root, empty)| places::write(root, empty))?;
    let warmed = process::output(cargo(folder).args(arguments));
    roots
        .iter()
        .zip(&sources)
        .try_for_each(|(root, source)| places::write(root, source))?;
    warmed?;
    median(|| {
        clean()?;
        usage::measure(cargo(folder).args(arguments))
    })
}

pub fn measure(
    folder: &Path,
    subject: &Subject,
    variant: Variant,
    parts: &[Part],
    results: &mut Results,
) -> Result<()> {
    let mut record = |measure, value| results.record(measure, subject.kind, variant, value);
    if parts.contains(&Part::Check) {
        record(Measure::Check, from_scratch(folder, &CHECK)?.cpu_seconds);
    }
    if parts.contains(&Part::Debug) {
        let usage = from_scratch(folder, &["build"])?;
        record(Measure::Debug, usage.cpu_seconds);
        record(Measure::Memory, usage.peak_mebibytes);
        record(Measure::Rebuild, rebuild(folder)?.cpu_seconds);
    }
    if parts.contains(&Part::Release) {
        record(
            Measure::Release,
            from_scratch(folder, &["build", "--release"])?.cpu_seconds,
        );
        let (built, program) = (
            places::scratch("bench/target/release/program"),
            folder.join(STRIPPED),
        );
        process::output(Command::new("strip").arg(built).arg("-o").arg(&program))?;
        record(Measure::Size, fs::metadata(&program)?.len() as f64 / 1024.0);
    }
    Ok(())
}

/// Runs the release programs in turns, so that a slow spell of the machine falls on all alike.
pub fn speeds(subject: &Subject, results: &mut Results) -> Result<()> {
    const TURNS: usize = 30;
    const ROUNDS: &str = "50";
    let variants = Variant::ALL;
    let documents = places::scratch("bench/manifests.jsonl");
    places::write(
        &documents,
        &manifests::as_served(subject, ManagedFields::With)?,
    )?;
    let mut best = variants.map(|_| [f64::MAX; 2]);
    for _ in 0..TURNS {
        for (variant, best) in variants.into_iter().zip(&mut best) {
            let program = subject.folder(variant).join(STRIPPED);
            let output = process::output(Command::new(program).arg(&documents).arg(ROUNDS))?;
            for (figure, best) in output.split_whitespace().zip(best) {
                *best = best.min(figure.parse()?);
            }
        }
    }
    for (variant, [reading, writing]) in variants.into_iter().zip(best) {
        results.record(Measure::Read, subject.kind, variant, reading);
        results.record(Measure::Write, subject.kind, variant, writing);
    }
    Ok(())
}

fn rebuild(folder: &Path) -> Result<Usage> {
    let main = folder.join("program/src/main.rs");
    let source = fs::read_to_string(&main)?;
    let mut edits = 0;
    let usage = median(|| {
        edits += 1;
        places::write(&main, &source.replace("edit 0", &format!("edit {edits}")))?;
        usage::measure(cargo(folder).arg("build"))
    });
    places::write(&main, &source)?;
    usage
}

pub fn features(subject: &Subject, results: &mut Results) -> Result<()> {
    let all = "accessors,apply,builders,conditions,kube,schemars,validate";
    for features in ["", "accessors", "apply", "builders", "schemars", all] {
        let check = |variant| {
            from_scratch(
                &subject.folder(variant),
                &[&CHECK[..], &["--features", features]].concat(),
            )
        };
        let seconds = [
            check(Variant::Nested)?.cpu_seconds,
            check(Variant::Shared)?.cpu_seconds,
        ];
        let label = match features {
            "" => "none".to_owned(),
            _ if features == all => "all".to_owned(),
            _ => format!("`{features}`"),
        };
        results.features.push(format!(
            "| {} | {label} | {:.2} | {:.2} |",
            subject.kind, seconds[0], seconds[1]
        ));
    }
    Ok(())
}
