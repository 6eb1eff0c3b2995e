//! Checks which types were generated, and compares their names with kopium's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::kopium::Kopium;
use crate::places::{self, Project};
use crate::process;

/// A version of a kind, as its `apiVersion` and `kind`.
type Identity = (String, String);

const TARGET_PERCENT: f64 = 99.0;

pub fn check_resources(out: &Path, projects: &[Project]) -> Result<String> {
    let count = |project: &Project| {
        let generated = types_by_resource(&out.join(&project.name));
        let expected = identities(&project.folder)?;
        let missing: Vec<&Identity> = expected
            .iter()
            .filter(|identity| !generated.contains_key(identity))
            .collect();
        ensure!(
            missing.is_empty() && !expected.is_empty(),
            "{} lacks {missing:?}",
            project.name
        );
        Ok(expected.len())
    };
    let total: Result<usize> = projects.par_iter().map(count).sum();
    Ok(format!("{} resources", total?))
}

pub fn compare(out: &Path, projects: &[Project]) -> Result<String> {
    if projects.is_empty() {
        return Ok("no project of the catalogue".to_owned());
    }
    let kopium = Kopium::install("^0.24")?;
    let progress = process::progress("Running kopium", projects.len());
    let compare = |project: &Project| {
        let ours = types_by_resource(&out.join(&project.name));
        let (mut total, mut missing) = (0, Vec::new());
        for file in project.files() {
            // Where kopium fails, it gives no name to keep.
            let theirs = process::output(&mut kopium.command(&file)).unwrap_or_default();
            let versions = identities(&file)?;
            let ours: BTreeSet<&String> = versions
                .iter()
                .filter_map(|identity| ours.get(identity))
                .flatten()
                .collect();
            let theirs = unique(defined_names(&theirs));
            total += theirs.len();
            missing.extend(theirs.into_iter().filter(|name| !ours.contains(name)));
        }
        progress.inc(1);
        Ok((total, missing))
    };
    let results = projects
        .par_iter()
        .map(compare)
        .collect::<Result<Vec<(usize, Vec<String>)>>>()?;
    progress.finish_and_clear();
    let total: usize = results.iter().map(|(total, _)| total).sum();
    let missing: Vec<String> = results
        .into_iter()
        .flat_map(|(_, missing)| missing)
        .collect();
    let kept = total - missing.len();
    let percent = 100.0 * kept as f64 / total as f64;
    let examples: Vec<&String> = missing.iter().step_by(missing.len() / 12 + 1).collect();
    let summary = format!("{kept} of {total} ({percent:.2}%); among the others: {examples:?}");
    ensure!(percent >= TARGET_PERCENT, "{summary}");
    Ok(summary)
}

fn identities(path: &Path) -> Result<Vec<Identity>> {
    let mut identities = Vec::new();
    for crd in crdsmith::documents::read(path)? {
        let spec = &crd["spec"];
        let (group, kind) = (spec["group"].as_str(), spec["names"]["kind"].as_str());
        for version in spec["versions"].as_array().into_iter().flatten() {
            let api_version = format!(
                "{}/{}",
                group.unwrap_or_default(),
                version["name"].as_str().unwrap_or_default()
            );
            identities.push((api_version, kind.unwrap_or_default().to_owned()));
        }
    }
    Ok(identities)
}

/// The names in each module that implements `Resource`.
fn types_by_resource(package: &Path) -> BTreeMap<Identity, Vec<String>> {
    let module = |file: &PathBuf| {
        let impls = fs::read_to_string(file.with_extension("").join("impls.rs")).ok()?;
        let constant = |name: &str| {
            let (_, rest) = impls.split_once(&format!("\n    const {name}: &'static str ="))?;
            rest.split('"').nth(1).map(str::to_owned)
        };
        let identity = (constant("API_VERSION")?, constant("KIND")?);
        let source = fs::read_to_string(file).ok()?;
        let names = defined_names(&source).chain(aliases(&source));
        Some((identity, names.collect()))
    };
    places::files(package, "rs")
        .iter()
        .filter_map(module)
        .collect()
}

fn defined_names(source: &str) -> impl Iterator<Item = String> {
    source.lines().filter_map(|line| {
        let rest = line
            .strip_prefix("pub struct ")
            .or_else(|| line.strip_prefix("pub enum "))
            .or_else(|| line.strip_prefix("pub type "))?;
        rest.split(' ').next().map(str::to_owned)
    })
}

fn aliases(source: &str) -> impl Iterator<Item = String> {
    let statements = source
        .split("\npub use ")
        .skip(1)
        .filter_map(|rest| rest.split(';').next());
    let leaves = statements.flat_map(|statement| statement.split([',', '}']));
    leaves.filter_map(|leaf| {
        leaf.trim()
            .rsplit([' ', ':', '{'])
            .next()
            .map(str::to_owned)
    })
}

/// A name that kopium gives twice does not compile.
fn unique(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts
        .into_iter()
        .filter(|(_, count)| *count == 1)
        .map(|(name, _)| name)
        .collect()
}
