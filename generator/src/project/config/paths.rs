//! The paths of a config's lock, release notes and snapshots.
//!
//! They are beside the config, because the output folder may be deleted.

use std::path::{Path, PathBuf};

use crate::project::paths;

#[derive(Clone, Debug)]
pub(crate) struct ConfigPaths {
    pub config: PathBuf,
}

impl ConfigPaths {
    pub fn lock(&self) -> PathBuf {
        self.config.with_extension("lock")
    }

    pub fn notes_folder(&self) -> PathBuf {
        self.beside("changelogs")
    }

    pub fn notes(&self, package: &str) -> PathBuf {
        self.notes_folder().join(format!("{package}.md"))
    }

    /// The folder is hidden, so that a source with the path `.` skips it. Each config has its own.
    pub fn snapshots(&self) -> PathBuf {
        let stem = self.config.file_stem().unwrap_or_default();
        self.beside(".crdsmith").join(stem)
    }

    /// Makes a path in the config relative to the current folder.
    pub fn beside(&self, path: impl AsRef<Path>) -> PathBuf {
        paths::join(self.config.parent().unwrap_or(Path::new("")), path.as_ref())
    }
}
