//! The runtime that generated crates are made for.

use std::path::{Path, PathBuf};

use semver::{Version, VersionReq};
use serde::Deserialize;

use super::{Crate, RUNTIME, canonical_name};
use crate::diagnostic::Diagnostic;
use crate::project::disk::Seen;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Runtime {
    /// Of its package. In code it is always `crdsmith_runtime`.
    pub name: String,
    pub home: Home,
}

/// Where generated crates find the runtime.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    /// Its source is written beside them, in a folder of its name.
    Beside,
    Elsewhere {
        version: Option<VersionReq>,
        /// From the current folder.
        path: Option<PathBuf>,
        registry: Option<String>,
    },
}

impl Default for Runtime {
    fn default() -> Self {
        Self {
            name: RUNTIME.to_owned(),
            home: Home::Beside,
        }
    }
}

impl Runtime {
    /// What a crate asks of a runtime that the config names by its path alone, and that may be an earlier copy.
    pub const FIRST_RELEASE: Version = Version::new(0, 1, 0);

    /// Its name, if it is written beside the crates.
    pub fn copy(&self) -> Option<&str> {
        (self.home == Home::Beside).then_some(&self.name)
    }

    pub(crate) fn check_apart_from(&self, package: &Crate) -> Result<(), Diagnostic> {
        if canonical_name(&self.name) != canonical_name(&package.name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("`{}` is also the runtime's name", package.name));
        Err(package.blame(error.with_hint("give `runtime` another `name`")))
    }

    /// If so, generated code must call nothing that came later.
    pub(super) fn may_be_first_release(&self) -> bool {
        match &self.home {
            Home::Beside => false,
            Home::Elsewhere {
                path: Some(path), ..
            } => version_in(path) == Some(Self::FIRST_RELEASE),
            // That release could not be given another name.
            Home::Elsewhere { version, .. } => {
                self.name == RUNTIME && version.iter().all(|it| it.matches(&Self::FIRST_RELEASE))
            }
        }
    }
}

fn version_in(folder: &Path) -> Option<Version> {
    let manifest = Seen::read(&folder.join("Cargo.toml")).ok()?.text().ok()??;
    let manifest: toml::Table = manifest.text().parse().ok()?;
    Version::deserialize(manifest.get("package")?.get("version")?.clone()).ok()
}
