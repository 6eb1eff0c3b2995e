//! Writes many files into a folder, so that none is ever half written.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{FolderLock, create_folder};
use crate::diagnostic::Diagnostic;
use crate::read::walk;

/// Files are written here, and then moved. A run that was killed leaves it for the next to clear.
const STAGING: &str = ".crdsmith-staging";

/// Files that are all written before any is moved, so that a full disk leaves the old ones whole.
pub(crate) struct Staged<'a> {
    folder: &'a Path,
    /// Paths below `folder`, with their contents.
    files: &'a [(&'a str, &'a [u8])],
}

impl<'a> Staged<'a> {
    /// It takes the lock because two runs would otherwise share the staging folder.
    pub fn write(
        _: &'a FolderLock,
        folder: &'a Path,
        files: &'a [(&'a str, &'a [u8])],
    ) -> Result<Self, Diagnostic> {
        let staged = Self { folder, files };
        staged.clear();
        create_folder(&folder.join(STAGING))?;
        let numbered = files.par_iter().enumerate();
        numbered.try_for_each(|(position, (path, text))| {
            fs::write(staged.path(position), text)
                .map_err(|error| Diagnostic::io("write", &folder.join(path), error))
        })?;
        Ok(staged)
    }

    pub fn move_into_place(self) -> Result<(), Diagnostic> {
        for (position, (path, _)) in self.files.iter().enumerate() {
            let file = self.folder.join(path);
            create_folder(file.parent().unwrap_or(self.folder))?;
            remove_empty_folders(&file);
            // Unlike a write, this does not follow a link out of the folder.
            fs::rename(self.path(position), &file)
                .map_err(|error| Diagnostic::io("write", &file, error))?;
        }
        Ok(())
    }

    fn path(&self, position: usize) -> PathBuf {
        self.folder.join(STAGING).join(position.to_string())
    }

    fn clear(&self) {
        let _ = fs::remove_dir_all(self.folder.join(STAGING));
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// A file cannot be moved over even an empty folder.
fn remove_empty_folders(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|found| found.is_dir()) {
        for entry in Vec::from_iter(walk::all(path).build().flatten())
            .iter()
            .rev()
        {
            let _ = fs::remove_dir(entry.path());
        }
    }
}
