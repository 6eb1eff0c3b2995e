//! Applies a plan to the output folder.

use std::fs;

use super::WritePlan;
use crate::diagnostic::Diagnostic;
use crate::project::disk::{self, FolderLock, Staged};
use crate::read::walk::COPIES;

impl WritePlan<'_> {
    pub fn apply(&self, lock: &FolderLock) -> Result<(), Diagnostic> {
        let staged = Staged::write(lock, self.out, &self.writes)?;
        // Obsolete files go first: they may block new ones, and a new list of copies omits them.
        self.remove()?;
        staged.move_into_place()?;
        let mut executables = self.executables.iter();
        executables.try_for_each(|path| disk::make_executable(&self.out.join(path)))
    }

    /// Manifests and lists of copies go last, since they are how the next run finds the others.
    fn remove(&self) -> Result<(), Diagnostic> {
        let (manifests, others): (Vec<_>, Vec<_>) = self
            .removals
            .iter()
            .partition(|path| path.ends_with("/Cargo.toml") || path.ends_with(COPIES));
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
