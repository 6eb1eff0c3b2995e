//! The runtime that generated crates are made for.

use std::path::{Path, PathBuf};

use semver::{Version, VersionReq};
use serde::Deserialize;

use super::{Crate, RUNTIME, canonical_name, name_of_validator};
use crate::diagnostic::Diagnostic;
use crate::project::disk::LoadedFile;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Runtime {
    /// The package's name. In code it is always `crdsmith_runtime`.
    pub name: String,
    pub location: RuntimeLocation,
}

/// Where generated crates find the runtime.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RuntimeLocation {
    /// Its source is written to the output folder, under the package's name.
    Generated,
    External {
        /// Relative to the current folder.
        path: Option<PathBuf>,
        registry: Option<String>,
    },
}

impl Default for Runtime {
    fn default() -> Self {
        Self {
            name: RUNTIME.to_owned(),
            location: RuntimeLocation::Generated,
        }
    }
}

impl Runtime {
    /// What generated code calls in the runtime is private, and may change with any release.
    pub const REQUIREMENT: &str = concat!("=", env!("CARGO_PKG_VERSION"));

    /// Its name, if it is written beside the crates.
    pub fn generated_name(&self) -> Option<&str> {
        (self.location == RuntimeLocation::Generated).then_some(&self.name)
    }

    pub(crate) fn check_apart_from(&self, package: &Crate) -> Result<(), Diagnostic> {
        let is_called = |name: &str| canonical_name(name) == canonical_name(&package.name);
        let whose = if is_called(&self.name) {
            "the runtime's name"
        } else if is_called(&name_of_validator(&self.name)) {
            "the name of the runtime's validator"
        } else {
            return Ok(());
        };
        let error = Diagnostic::error(format!("`{}` is also {whose}", package.name));
        Err(package.blame(error.with_hint("give `runtime` or the crate another name")))
    }
}

/// The generator and the runtime are released together, under one version.
pub(crate) fn own_version() -> Version {
    Version::parse(env!("CARGO_PKG_VERSION")).expect("Cargo checks a package's version")
}

pub(super) fn check_requirement(requirement: &VersionReq) -> Result<(), Diagnostic> {
    let own = own_version();
    if requirement.matches(&own) {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "`runtime` asks for version {requirement}, but this crdsmith writes crates for runtime {own}"
    ));
    Err(error.with_hint(format!(
        "set `version = \"{own}\"`, or leave only `name` to have the runtime written beside the crates"
    )))
}

/// A folder that holds no runtime yet passes, since another config may still write it.
pub(super) fn check_folder(folder: &Path) -> Result<(), Diagnostic> {
    let own = own_version();
    let Some(found) = version_in(folder).filter(|found| found.cmp_precedence(&own).is_ne()) else {
        return Ok(());
    };
    let error = Diagnostic::error(format!(
        "{} holds runtime {found}, but this crdsmith writes crates for runtime {own}",
        folder.display()
    ));
    Err(error.with_hint(
        "run this crdsmith first on the config that writes that runtime, or leave only `name` to have one written beside the crates",
    ))
}

fn version_in(folder: &Path) -> Option<Version> {
    let manifest = LoadedFile::read(&folder.join("Cargo.toml"))
        .ok()?
        .text()
        .ok()??;
    let manifest: toml::Table = manifest.text().parse().ok()?;
    Version::deserialize(manifest.get("package")?.get("version")?.clone()).ok()
}
