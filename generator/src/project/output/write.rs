//! Carries out a plan, so that no file is ever half written.

use std::fs::{self, File};
use std::path::Path;

use rayon::prelude::*;

use super::Plan;
use crate::diagnostic::Diagnostic;

/// Files are written here, and then moved. A run that was killed leaves it for the next to clear.
const STAGING: &str = ".crdsmith-staging";

impl Plan<'_> {
    pub fn carry_out(&self) -> Result<(), Diagnostic> {
        let staging = self.out.join(STAGING);
        if self.writes.is_empty() && self.removals.is_empty() && !staging.exists() {
            return Ok(());
        }
        create_folder(self.out)?;
        // Two runs would share the staging folder. Not every system can lock a folder.
        let _lock = File::open(self.out).and_then(|folder| folder.lock().map(|()| folder));
        let _ = fs::remove_dir_all(&staging);
        create_folder(&staging)?;
        let outcome = self.write(&staging).and_then(|()| self.remove());
        let _ = fs::remove_dir_all(&staging);
        outcome
    }

    /// All are staged before any is moved, so that a full disk leaves the old output whole.
    fn write(&self, staging: &Path) -> Result<(), Diagnostic> {
        let staged = |position: usize| staging.join(position.to_string());
        self.writes
            .par_iter()
            .enumerate()
            .try_for_each(|(position, (path, text))| {
                fs::write(staged(position), text)
                    .map_err(|error| Diagnostic::io("write", &self.out.join(path), error))
            })?;
        self.writes
            .iter()
            .enumerate()
            .try_for_each(|(position, (path, _))| {
                let file = self.out.join(path);
                create_folder(file.parent().unwrap_or(self.out))?;
                fs::rename(staged(position), &file)
                    .map_err(|error| Diagnostic::io("write", &file, error))
            })
    }

    /// Manifests go last, since they are how the next run finds a crate.
    fn remove(&self) -> Result<(), Diagnostic> {
        let (manifests, others): (Vec<_>, Vec<_>) = self
            .removals
            .iter()
            .partition(|path| path.ends_with("/Cargo.toml"));
        for path in others.into_iter().chain(manifests) {
            let file = self.out.join(path);
            fs::remove_file(&file).map_err(|error| Diagnostic::io("remove", &file, error))?;
            let folders = file.ancestors().skip(1).take(path.matches('/').count());
            // This fails, as it should, at the first folder that still holds something.
            let _ = folders.into_iter().try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

fn create_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, error))
}
