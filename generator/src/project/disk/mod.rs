//! Reads and writes that survive a kill, a second run and an edit at the same time.

mod seen;
mod staging;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;

use crate::diagnostic::Diagnostic;

pub(crate) use seen::Seen;
pub(crate) use staging::write_all;

/// While it lives, no other run of crdsmith writes in some folders.
pub(crate) struct Turn(Option<Vec<File>>);

impl Turn {
    /// Creates the folders, and waits for them.
    pub fn take<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Result<Self, Diagnostic> {
        // Each is locked once, and all runs lock in the same order, so none waits for ever.
        let mut distinct = BTreeSet::new();
        for folder in folders {
            create_folder(folder)?;
            distinct.insert(fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()));
        }
        let lock = |path| File::open(path).and_then(|folder| folder.lock().map(|()| folder));
        let locks = distinct.iter().map(|path| lock(path).ok());
        Ok(Self(locks.collect()))
    }

    /// Removes the files that a killed run left in a folder.
    ///
    /// Not every system can lock a folder, and there they may be those of a live run.
    pub fn sweep(&self, folder: &Path, is_leftover: impl Fn(&str) -> bool) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.filter(|_| self.0.is_some()) {
            if entry.file_name().to_str().is_some_and(&is_leftover) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn create_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, error))
}
