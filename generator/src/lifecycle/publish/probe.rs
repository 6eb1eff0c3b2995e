//! Asks the registry about a crate, through a program that has this one dependency.

use std::collections::BTreeSet;

use semver::Version;
use serde_json::Value;
use toml::{Table, toml};

use super::Cargo;
use super::cargo::Answer;
use crate::diagnostic::Diagnostic;

/// Names and versions.
pub(super) type Yanked = BTreeSet<(String, String)>;

impl Cargo {
    /// What Cargo says of a crate's versions.
    pub(super) fn list(&self, name: &str) -> Result<String, Diagnostic> {
        // Cargo lists every version that lacks a feature, before it looks at their dependencies.
        let unsatisfiable = toml! {
            version = "*"
            features = ["_crdsmith_probe"]
        };
        let (Ok(said) | Err(said)) = self.probe(name, unsatisfiable, Vec::new())?;
        Ok(said)
    }

    /// The output of `cargo metadata` with one version, and whatever is yanked of it and its dependencies.
    pub(super) fn resolve(
        &self,
        name: &str,
        version: &Version,
    ) -> Result<(Answer, Yanked), Diagnostic> {
        let (mut yanked, mut locked) = (Yanked::new(), Vec::new());
        loop {
            let requirement = format!("={version}");
            let answer = self.probe(name, toml! { version = requirement }, locked.clone())?;
            let found = answer.as_ref().err().and_then(|said| yanked_in(said));
            let Some((other, number)) = found.filter(|found| yanked.insert(found.clone())) else {
                return Ok((answer, yanked));
            };
            // Cargo takes a yanked version only from a lock file, and ignores an entry that it does not need.
            for source in self.sources()? {
                let (other, number) = (other.clone(), number.clone());
                locked.push(toml! {
                    name = other
                    version = number
                    source = source
                });
            }
        }
    }

    /// What a lock file calls the chosen registry and the public one.
    fn sources(&self) -> Result<BTreeSet<String>, Diagnostic> {
        let dependencies = Table::from_iter([
            (
                "chosen".into(),
                self.in_registry(toml! { version = "1" }).into(),
            ),
            ("public".into(), "1".into()),
        ]);
        let said = self.metadata(dependencies, Vec::new(), &["--no-deps"])?;
        let metadata: Value = serde_json::from_str(&said.unwrap_or_default()).unwrap_or_default();
        let dependencies = metadata["packages"][0]["dependencies"].as_array();
        let sources = dependencies
            .into_iter()
            .flatten()
            .filter_map(|it| it["source"].as_str());
        Ok(sources.map(str::to_owned).collect())
    }

    fn in_registry(&self, mut dependency: Table) -> Table {
        let name = self.registry.private_name();
        dependency.extend(name.map(|name| ("registry".into(), name.into())));
        dependency
    }

    fn probe(
        &self,
        name: &str,
        dependency: Table,
        locked: Vec<Table>,
    ) -> Result<Answer, Diagnostic> {
        let dependency = (name.to_owned(), self.in_registry(dependency).into());
        self.metadata(Table::from_iter([dependency]), locked, &[])
    }

    fn metadata(
        &self,
        dependencies: Table,
        locked: Vec<Table>,
        flags: &[&str],
    ) -> Result<Answer, Diagnostic> {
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
        let mut command = self.command("metadata", "probe");
        super::cargo::run(command.arg("--format-version=1").args(flags))
    }
}

/// The crate that Cargo cannot select, and a version of it that would do if it were not yanked.
fn yanked_in(said: &str) -> Option<(String, String)> {
    let (_, rest) = said.split_once("select a version for the requirement `")?;
    let (name, _) = rest.split_once(' ')?;
    let mut lines = rest.lines().map(str::trim);
    let version =
        lines.find_map(|line| line.strip_prefix("version ")?.strip_suffix(" is yanked"))?;
    Some((name.to_owned(), version.to_owned()))
}
