//! Asks the registry about a crate, by having Cargo resolve a package that depends only on it.
//!
//! Only Cargo knows every kind of index, source replacement and credential provider. It has no
//! command that lists versions, so they are read from `Cargo.lock` and `cargo metadata`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use semver::{Comparator, Op, Prerelease, Version, VersionReq};
use serde::Deserialize;
use toml::{Table, toml};

use super::cargo::{self, Cargo, CargoOutput};
use crate::diagnostic::Diagnostic;

const METADATA: [&str; 2] = ["metadata", "--format-version=1"];

/// This resolves without downloading, and unlike `generate-lockfile` it keeps what is locked.
const UPDATE: [&str; 2] = ["update", "--workspace"];

pub(super) enum Lookup<T> {
    Found(T),
    NoSuchVersion,
    /// Holds Cargo's error, which may name crates that resemble it.
    NoSuchCrate(String),
}

/// One version of a crate, as Cargo has unpacked it.
pub(super) struct Download {
    pub folder: PathBuf,
    pub is_yanked: bool,
}

/// What `cargo metadata` and `Cargo.lock` have in common.
#[derive(Deserialize)]
struct Packages {
    #[serde(alias = "package")]
    packages: Vec<Resolved>,
}

#[derive(Deserialize)]
struct Resolved {
    name: String,
    version: Version,
    manifest_path: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Download a version, even if it is yanked.
    Download,
    /// Choose a version that is not yanked.
    Select,
}

impl Cargo {
    pub(super) fn download(
        &self,
        name: &str,
        version: &Version,
    ) -> Result<Lookup<Download>, Diagnostic> {
        let requirement = VersionReq::from_iter([comparator(Op::Exact, version)]);
        self.resolve(name, &requirement, Goal::Download, |resolved, is_yanked| {
            let folder = resolved.manifest_path?.parent()?.to_owned();
            Some(Download { folder, is_yanked })
        })
    }

    /// Some version that meets the requirement and is not yanked.
    pub(super) fn select(
        &self,
        name: &str,
        requirement: &VersionReq,
    ) -> Result<Lookup<Version>, Diagnostic> {
        self.resolve(name, requirement, Goal::Select, |resolved, _| {
            Some(resolved.version)
        })
    }

    /// The highest version within the bounds, other than pre-releases and yanked versions.
    pub(super) fn highest(
        &self,
        name: &str,
        bounds: &[Comparator],
    ) -> Result<Option<Version>, Diagnostic> {
        // Cargo prefers a lower version if a higher one needs a newer Rust or a yanked crate.
        let mut highest = None;
        loop {
            let above = highest.as_ref().map(|found| comparator(Op::Greater, found));
            let requirement = VersionReq::from_iter(bounds.iter().cloned().chain(above));
            match self.select(name, &requirement)? {
                Lookup::Found(version) => highest = Some(version),
                Lookup::NoSuchVersion | Lookup::NoSuchCrate(_) => return Ok(highest),
            }
        }
    }

    /// `read` gets the crate that Cargo chose, and whether it is yanked.
    fn resolve<T>(
        &self,
        name: &str,
        requirement: &VersionReq,
        goal: Goal,
        read: impl FnOnce(Resolved, bool) -> Option<T>,
    ) -> Result<Lookup<T>, Diagnostic> {
        let dependencies = Table::from_iter([(name.to_owned(), self.dependency(requirement))]);
        let arguments = if goal == Goal::Download {
            METADATA
        } else {
            UPDATE
        };
        let mut yanked = BTreeSet::new();
        let stdout = loop {
            let locked = self.lock_entries(&yanked)?;
            let stderr = match self.probe(dependencies.clone(), locked, &arguments)? {
                Ok(stdout) => break stdout,
                Err(stderr) => stderr,
            };
            match yanked_in(&stderr) {
                Some((other, _)) if other == name && goal == Goal::Select => {
                    return Ok(Lookup::NoSuchVersion);
                }
                Some(release) if !yanked.contains(&release) => yanked.insert(release),
                _ => return absence(name, stderr),
            };
        };
        let packages: Option<Packages> = match goal {
            Goal::Download => serde_json::from_str(&stdout).ok(),
            Goal::Select => toml::from_str(&self.read("probe/Cargo.lock")?).ok(),
        };
        let mut packages = packages.into_iter().flat_map(|all| all.packages);
        let chosen =
            packages.find(|found| found.name == name && requirement.matches(&found.version));
        let is_yanked = yanked.iter().any(|(other, _)| other == name);
        let found = chosen.and_then(|resolved| read(resolved, is_yanked));
        (found.map(Lookup::Found))
            .ok_or_else(|| cannot_ask(name, "Cargo's answer does not list it"))
    }

    /// Cargo takes a yanked version only from a lock file. It ignores an entry that it does not
    /// need, so each is entered for both the chosen registry and the public one.
    fn lock_entries(&self, yanked: &BTreeSet<(String, String)>) -> Result<Vec<Table>, Diagnostic> {
        let mut entries = Vec::new();
        if yanked.is_empty() {
            return Ok(entries);
        }
        for source in self.source_ids()? {
            for (name, version) in yanked.iter().cloned() {
                let source = source.clone();
                entries.push(toml! {
                    name = name
                    version = version
                    source = source
                });
            }
        }
        Ok(entries)
    }

    /// What a lock file calls the chosen registry and the public one.
    fn source_ids(&self) -> Result<BTreeSet<String>, Diagnostic> {
        let dependencies = Table::from_iter([
            ("chosen".into(), self.dependency(&VersionReq::STAR)),
            ("public".into(), "*".into()),
        ]);
        let stdout = self.probe(
            dependencies,
            Vec::new(),
            &[&METADATA[..], &["--no-deps"]].concat(),
        )?;
        let metadata: serde_json::Value =
            serde_json::from_str(&stdout.unwrap_or_default()).unwrap_or_default();
        let dependencies = metadata["packages"][0]["dependencies"].as_array();
        let sources = dependencies
            .into_iter()
            .flatten()
            .filter_map(|dependency| dependency["source"].as_str());
        Ok(sources.map(str::to_owned).collect())
    }

    fn dependency(&self, requirement: &VersionReq) -> toml::Value {
        let version = requirement.to_string();
        let mut dependency = toml! { version = version };
        let registry = self.registry.private_name();
        dependency.extend(registry.map(|name| ("registry".into(), name.into())));
        dependency.into()
    }

    /// Runs Cargo on an empty package with these dependencies and this lock.
    fn probe(
        &self,
        dependencies: Table,
        locked: Vec<Table>,
        arguments: &[&str],
    ) -> Result<CargoOutput, Diagnostic> {
        let manifest = toml! {
            dependencies = dependencies
            [package]
            name = "_probe"
            edition = "2024"
            [workspace]
        };
        let lock = toml! {
            version = 4
            package = locked
        };
        self.write("probe/Cargo.toml", manifest.to_string())?;
        self.write("probe/Cargo.lock", lock.to_string())?;
        self.write("probe/src/lib.rs", "")?;
        cargo::run(self.command(arguments[0], "probe").args(&arguments[1..]))
    }
}

/// A bound at this version. Only an exact one keeps a pre-release, so that a range matches none.
pub(super) fn comparator(op: Op, version: &Version) -> Comparator {
    Comparator {
        op,
        major: version.major,
        minor: Some(version.minor),
        patch: Some(version.patch),
        pre: match op {
            Op::Exact => version.pre.clone(),
            _ => Prerelease::EMPTY,
        },
    }
}

/// Cargo has one exit status for all errors, so only its words tell a missing crate from a fault.
fn absence<T>(name: &str, stderr: String) -> Result<Lookup<T>, Diagnostic> {
    if stderr.contains("registry index was not found") {
        let cause = stderr.lines().last().unwrap_or_default().trim();
        Err(Diagnostic::error(cause)
            .with_hint("add the registry to `[registries]` in `.cargo/config.toml`"))
    } else if stderr.contains(&format!("no matching package named `{name}` found"))
        || stderr.contains(&format!("searched package name: `{name}`"))
    {
        Ok(Lookup::NoSuchCrate(stderr))
    } else if stderr.contains(&format!("select a version for the requirement `{name} = "))
        && !stderr.contains("is yanked")
    {
        Ok(Lookup::NoSuchVersion)
    } else {
        Err(cannot_ask(name, &stderr))
    }
}

/// The crate that Cargo cannot select, and a version of it that would do if it were not yanked.
fn yanked_in(stderr: &str) -> Option<(String, String)> {
    let (_, rest) = stderr.split_once("select a version for the requirement `")?;
    let (name, _) = rest.split_once(' ')?;
    let mut lines = rest.lines().map(str::trim);
    let version =
        lines.find_map(|line| line.strip_prefix("version ")?.strip_suffix(" is yanked"))?;
    Some((name.to_owned(), version.to_owned()))
}

fn cannot_ask(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot ask the registry for {name}:\n{cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_that_is_not_understood_never_passes_for_a_missing_version() {
        let unmatched = "error: failed to select a version for the requirement `a = \"^1\"`";
        let read = |name, stderr: &str| absence::<()>(name, stderr.to_owned());
        assert!(matches!(read("a", unmatched), Ok(Lookup::NoSuchVersion)));
        assert!(read("b", unmatched).is_err());
        assert!(read("a", "error: the network is down").is_err());
    }
}
