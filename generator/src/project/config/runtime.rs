//! The runtime that generated crates are made for.

use std::path::{Path, PathBuf};

use semver::{Version, VersionReq};
use serde::Deserialize;

use crate::project::disk::Seen;

/// Where generated crates find `crdsmith-runtime`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Runtime {
    /// Its source is written beside them.
    #[default]
    Beside,
    Elsewhere {
        version: Option<VersionReq>,
        /// From the current folder.
        path: Option<PathBuf>,
        registry: Option<String>,
    },
}

impl Runtime {
    /// What a crate asks of a runtime that the config names by its path alone, and that may be an earlier copy.
    pub const FIRST_RELEASE: Version = Version::new(0, 1, 0);

    /// If so, generated code must call nothing that came later.
    pub(super) fn may_be_first_release(&self) -> bool {
        match self {
            Self::Beside => false,
            Self::Elsewhere {
                path: Some(path), ..
            } => version_in(path) == Some(Self::FIRST_RELEASE),
            Self::Elsewhere { version, .. } => {
                version.iter().all(|it| it.matches(&Self::FIRST_RELEASE))
            }
        }
    }
}

fn version_in(folder: &Path) -> Option<Version> {
    let manifest = Seen::read(&folder.join("Cargo.toml")).ok()?.text().ok()??;
    let manifest: toml::Table = manifest.text().parse().ok()?;
    Version::deserialize(manifest.get("package")?.get("version")?.clone()).ok()
}
