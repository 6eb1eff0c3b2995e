//! What the registry has of a crate. Cargo has no command that says so, but its resolver does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use semver::Version;
use serde::Deserialize;
use toml::{Table, Value};

use super::{Cargo, Package};
use crate::diagnostic::Diagnostic;
use crate::lifecycle::release::fingerprint;
use crate::project::sources::Digest;
use crate::read::walk;

pub(super) enum Standing {
    /// With what Cargo said, which may name crates that resemble it.
    NewCrate(String),
    NewVersion,
    Same,
    /// It is the same, and nobody new can depend on it.
    Yanked,
    /// With the first file that does.
    Differs(String),
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Resolved>,
}

#[derive(Deserialize)]
struct Resolved {
    name: String,
    version: Version,
    manifest_path: PathBuf,
}

/// Checksums will not do, since a packed crate holds a `Cargo.lock` that changes by the day.
pub(super) fn standing(cargo: &Cargo, package: &Package) -> Result<Standing, Diagnostic> {
    let name = &package.name;
    match Published::look_for(cargo, name, &package.version)? {
        Ok(theirs) => Ok(match theirs.first_difference(package) {
            Some(file) => Standing::Differs(file),
            None if theirs.is_yanked => Standing::Yanked,
            None => Standing::Same,
        }),
        Err(said) if said.contains("registry index was not found") => {
            let cause = said.lines().last().unwrap_or_default().trim();
            Err(Diagnostic::error(cause)
                .with_hint("add the registry to `[registries]` in `.cargo/config.toml`"))
        }
        Err(said) if is_unknown(name, &said) => Ok(Standing::NewCrate(said)),
        Err(said) if is_unmatched(name, &said) && !said.contains("is yanked") => {
            Ok(Standing::NewVersion)
        }
        Err(said) => Err(cannot_ask(name, &said)),
    }
}

/// All but pre-releases, which promise nothing, and those that are yanked.
pub(super) fn versions(cargo: &Cargo, name: &str) -> Result<Vec<Version>, Diagnostic> {
    listed(name, &cargo.list(name)?)
}

/// The versions in an answer to [`Cargo::list`].
pub(super) fn listed(name: &str, said: &str) -> Result<Vec<Version>, Diagnostic> {
    let versions = match said.split_once("versions that meet the requirements `*` are: ") {
        Some((_, rest)) => {
            let list = rest.lines().next().unwrap_or_default().split(", ");
            list.map(|version| version.parse().ok()).collect()
        }
        None => is_unmatched(name, said).then(Vec::new),
    };
    versions.ok_or_else(|| cannot_ask(name, said))
}

/// Cargo tells of a missing crate only in prose.
pub(super) fn is_unknown(name: &str, said: &str) -> bool {
    said.contains(&format!("no matching package named `{name}` found"))
        || said.contains(&format!("searched package name: `{name}`"))
}

fn is_unmatched(name: &str, said: &str) -> bool {
    said.contains(&format!("select a version for the requirement `{name} = "))
}

fn cannot_ask(name: &str, said: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot ask the registry for {name}:\n{said}"))
}

/// One version of a crate, as Cargo has unpacked it.
pub(super) struct Published {
    folder: PathBuf,
    is_yanked: bool,
}

impl Published {
    pub fn download(cargo: &Cargo, name: &str, version: &Version) -> Result<Self, Diagnostic> {
        Self::look_for(cargo, name, version)?.map_err(|said| cannot_ask(name, &said))
    }

    /// Or else what Cargo said.
    fn look_for(
        cargo: &Cargo,
        name: &str,
        version: &Version,
    ) -> Result<Result<Self, String>, Diagnostic> {
        let (answer, yanked) = cargo.resolve(name, version)?;
        let is_yanked = yanked.iter().any(|(other, _)| other == name);
        Ok(answer.and_then(|said| {
            let metadata: Metadata =
                serde_json::from_str(&said).map_err(|error| error.to_string())?;
            let is_it =
                |one: &&Resolved| one.name == name && one.version.cmp_precedence(version).is_eq();
            let resolved = metadata.packages.iter().find(is_it);
            let folder = resolved.and_then(|one| one.manifest_path.parent());
            let folder = folder.ok_or("Cargo did not download it")?.to_owned();
            Ok(Self { folder, is_yanked })
        }))
    }

    pub fn fingerprint(&self) -> Digest {
        let read = |path: String| (path.clone(), self.read(&path).unwrap_or_default());
        let files: BTreeMap<String, Vec<u8>> = self.paths().map(read).collect();
        let files = files.iter().map(|(path, text)| (&**path, &**text));
        fingerprint::of(&self.manifest().unwrap_or_default(), files)
    }

    fn first_difference(&self, package: &Package) -> Option<String> {
        // The runtime may have been published from its own repository, with another manifest.
        let is_runtime = package.is_runtime;
        if !is_runtime && self.manifest().map(essence) != Some(essence(package.manifest.clone())) {
            return Some("Cargo.toml".to_owned());
        }
        let paths: BTreeSet<String> = self.paths().chain(package.files.keys().cloned()).collect();
        // A correction to old release notes goes out with the next version.
        let counts =
            |path: &String| path.ends_with(".rs") || !(is_runtime || path == "CHANGELOG.md");
        paths.into_iter().filter(counts).find(|path| {
            let (theirs, ours) = (self.read(path), package.files.get(path));
            theirs.as_deref().map(unmarked) != ours.map(|text| unmarked(text))
        })
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        fs::read(self.folder.join(path)).ok()
    }

    fn manifest(&self) -> Option<Table> {
        toml::from_slice(&self.read("Cargo.toml.orig")?).ok()
    }

    /// The paths of its files, less those that Cargo adds.
    fn paths(&self) -> impl Iterator<Item = String> {
        let files = walk::all(&self.folder)
            .build()
            .flatten()
            .filter(walk::is_file);
        let paths = files.filter_map(|file| {
            let path = file.path().strip_prefix(&self.folder).ok()?.to_str()?;
            Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
        });
        paths.filter(|path| {
            !path.starts_with(".cargo")
                && !["Cargo.lock", "Cargo.toml", "Cargo.toml.orig"].contains(&&**path)
        })
    }
}

fn is_marker(line: &str) -> bool {
    line.contains("@generated by crdsmith")
}

fn unmarked(bytes: &[u8]) -> Vec<&[u8]> {
    let Ok(text) = str::from_utf8(bytes) else {
        return vec![bytes];
    };
    text.lines()
        .skip_while(|line| is_marker(line))
        .map(str::as_bytes)
        .collect()
}

/// Without what is no content: where the dependencies lay, and which ref gave the same schemas.
fn essence(mut manifest: Table) -> Table {
    let package = manifest.get_mut("package");
    let metadata = package.and_then(|package| package.get_mut("metadata")?.as_table_mut());
    if let Some(metadata) = metadata {
        metadata.remove("crdsmith");
    }
    let dependencies = manifest
        .get_mut("dependencies")
        .and_then(Value::as_table_mut);
    for (_, dependency) in dependencies.into_iter().flatten() {
        if let Some(dependency) = dependency.as_table_mut() {
            dependency.remove("path");
        }
    }
    manifest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_is_not_understood_never_passes_for_no_versions() {
        let list = "versions that meet the requirements `*` are: ";
        let both = vec![Version::new(0, 2, 0), Version::new(0, 1, 0)];
        assert_eq!(
            listed("a", &format!("{list}0.2.0, 0.1.0\n\nmore")),
            Ok(both)
        );
        let none = "error: failed to select a version for the requirement `a = \"*\"`";
        assert_eq!(listed("a", none), Ok(Vec::new()));
        assert!(listed("a", &format!("{list}0.2.0, ...")).is_err());
        assert!(listed("a", "error: the network is down").is_err());
    }
}
