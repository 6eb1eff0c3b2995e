//! Keeps two runs from writing in one folder at the same time.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::create_folder;
use crate::diagnostic::Diagnostic;

/// Not every system can lock a folder, so this file in it is locked. It is removed afterwards.
const FILE: &str = ".crdsmith-folder-lock";

/// Until it is dropped, no other run of crdsmith writes in its folders.
pub(crate) struct FolderLock(Vec<(PathBuf, Handle)>);

impl FolderLock {
    /// Creates the folders, and waits until it can lock them.
    pub fn take<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Result<Self, Diagnostic> {
        // Each is locked once, and all runs lock in the same order, so they cannot deadlock.
        let mut distinct = BTreeSet::new();
        for folder in folders {
            create_folder(folder)?;
            distinct.insert(fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()));
        }
        let mut held = Self(Vec::new());
        for path in distinct.iter().map(|folder| folder.join(FILE)) {
            let handle = lock(&path).map_err(|error| {
                Diagnostic::io("lock", &path, error)
                    .with_hint("use a folder that you can write to, on a file system with locks")
            })?;
            held.0.push((path, handle));
        }
        Ok(held)
    }

    pub fn holds(&self, folder: &Path) -> bool {
        let file = fs::canonicalize(folder).unwrap_or_default().join(FILE);
        self.0.iter().any(|(path, _)| *path == file)
    }

    /// Whether a run holds the folder, or was killed while it did.
    pub fn is_present_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// Removes the files that a killed run left in a folder.
    pub fn remove_leftovers(&self, folder: &Path, is_leftover: impl Fn(&str) -> bool) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(&is_leftover) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // The files are closed, and so unlocked, only after this.
        for (path, _) in &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

fn lock(path: &Path) -> io::Result<Handle> {
    loop {
        let mut options = File::options();
        let file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.lock()?;
        let held = Handle::from_file(file)?;
        // The run that we waited for has removed its file, and a third may hold a new one.
        match Handle::from_path(path) {
            Ok(current) if current == held => return Ok(held),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Ok(_) | Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_update_is_lost_and_no_file_stays() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, counter) = (folder.path(), folder.path().join("counter"));
        let add = || {
            let _lock = FolderLock::take([folder]).unwrap();
            let before = fs::read_to_string(&counter).unwrap_or_default();
            std::thread::yield_now();
            fs::write(&counter, before + "x").unwrap();
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..25).for_each(|_| add()));
            }
        });
        assert_eq!(fs::read(&counter).unwrap().len(), 200);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}
