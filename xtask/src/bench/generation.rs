//! Measures the generators themselves.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use serde_json::{Value, json};

use super::median;
use super::report::Results;
use super::subjects::Subject;
use super::usage::{self, Usage};
use crate::kopium::Kopium;
use crate::places;

/// Runs `generate` into an empty folder. The xtask has the same code for it as the binary.
fn generate(out: &Path, input: &[&OsStr]) -> Result<Usage> {
    let _ = fs::remove_dir_all(out);
    let mut command = Command::new(env::current_exe()?);
    usage::measure(command.arg("generate").arg("--out").arg(out).args(input))
}

fn of_one_file(out: &Path, file: &Path, flags: &[&str]) -> Result<Usage> {
    let flags = ["--name", "types"].iter().chain(flags).map(OsStr::new);
    let input = Vec::from_iter(flags.chain([file.as_os_str()]));
    median(|| generate(out, &input))
}

/// Of the Rust files in a folder, less the runtime's.
fn megabytes(folder: &Path) -> f64 {
    let mut files = places::files(folder, "rs");
    files.retain(|file| !file.iter().any(|part| part == "crdsmith-runtime"));
    let sizes = files.iter().flat_map(fs::metadata).map(|file| file.len());
    sizes.sum::<u64>() as f64 / 1e6
}

fn row(subject: &str, theirs: Usage, ours: Usage, out: &Path) -> String {
    let cell = |usage: Usage| {
        format!(
            "{:.2} s, {:.0} MiB",
            usage.cpu_seconds, usage.peak_mebibytes
        )
    };
    let (ratio, wall) = (theirs.cpu_seconds / ours.cpu_seconds, ours.wall_seconds);
    format!(
        "| {subject} | {} | {} | {ratio:.1}x | {wall:.2} s | {:.1} |",
        cell(theirs),
        cell(ours),
        megabytes(out)
    )
}

pub fn compare(kopium: &Kopium, subjects: &[&Subject], results: &mut Results) -> Result<()> {
    let folder = places::scratch("bench/generation");
    let out = folder.join("out");
    let projects = places::catalogue()?;
    let of_the_catalogue = || {
        let config = places::config(&folder, "helpers = []", &projects)?;
        generate(&out, &["--config".as_ref(), config.as_ref()])
    };
    // Only a run that finds no lock takes snapshots of the sources.
    let first = median(|| {
        let _ = fs::remove_dir_all(&folder);
        of_the_catalogue()
    })?;
    let later = median(of_the_catalogue)?;
    let theirs = median(|| {
        let mut total = Usage::default();
        for file in projects.iter().flat_map(places::Project::files) {
            let (usage, _) = usage::try_measure(&kopium.command(&file))?;
            total.cpu_seconds += usage.cpu_seconds;
            total.peak_mebibytes = total.peak_mebibytes.max(usage.peak_mebibytes);
        }
        Ok(total)
    })?;
    results.generation.extend([
        row("The catalogue, no helpers, first run", theirs, first, &out),
        row("The catalogue, no helpers, later runs", theirs, later, &out),
    ]);

    for subject in subjects
        .iter()
        .filter(|subject| matches!(subject.kind, "Prometheus" | "Workflow"))
    {
        let file = subject.crd_file()?;
        let theirs = median(|| usage::measure(&kopium.command(&file)))?;
        for (label, flags) in [("no helpers", &["--no-helpers"][..]), ("all helpers", &[])] {
            let ours = of_one_file(&out, &file, flags)?;
            results.generation.push(row(
                &format!("{}, {label}", subject.kind),
                theirs,
                ours,
                &out,
            ));
        }
    }
    Ok(())
}

pub fn scaling(results: &mut Results) -> Result<()> {
    let folder = places::scratch("bench/scaling");
    let (input, out) = (folder.join("crds.json"), folder.join("out"));
    for (label, width, depth, kinds) in [
        ("usual", 30, 8, 5),
        ("10x the width", 300, 8, 5),
        ("10x the depth", 30, 80, 5),
        ("10x the CRDs", 30, 8, 50),
    ] {
        let crds: String = (0..kinds)
            .map(|kind| format!("{}\n---\n", crd(kind, width, depth)))
            .collect();
        places::write(&input, &crds)?;
        let usage = of_one_file(&out, &input, &["--no-helpers"])?;
        let megabytes = megabytes(&out);
        results.scaling.push(format!(
            "| {label} | {megabytes:.1} | {:.2} | {:.0} |",
            usage.cpu_seconds, usage.peak_mebibytes
        ));
    }
    Ok(())
}

/// Each level has `width` small objects, and the next level.
fn crd(kind: usize, width: usize, depth: usize) -> Value {
    let text = json!({"type": "string", "description": "A description of about the usual length, in one line."});
    let mut level = text.clone();
    for _ in 0..depth {
        let leaf = json!({"type": "object", "properties": {"name": text, "value": text}});
        let mut properties: Value = (0..width)
            .map(|field| (format!("field{field}"), leaf.clone()))
            .collect();
        properties["next"] = level;
        level = json!({"type": "object", "properties": properties});
    }
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com",
            "names": {"kind": format!("Kind{kind}"), "plural": format!("kinds{kind}")},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": level}}],
        },
    })
}
