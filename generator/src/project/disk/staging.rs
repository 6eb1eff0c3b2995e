//! Writes many files into a folder, so that none is ever half written.

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::{Turn, create_folder};
use crate::diagnostic::Diagnostic;

/// Files are written here, and then moved. A run that was killed leaves it for the next to clear.
const STAGING: &str = ".crdsmith-staging";

/// `files` are paths below `folder`, with their contents. Two runs would share the staging folder, hence the turn.
pub(crate) fn write_all(
    _: &Turn,
    folder: &Path,
    files: &[(&str, &[u8])],
) -> Result<(), Diagnostic> {
    let staging = folder.join(STAGING);
    let _ = fs::remove_dir_all(&staging);
    if files.is_empty() {
        return Ok(());
    }
    create_folder(&staging)?;
    let outcome = write_through(&staging, folder, files);
    let _ = fs::remove_dir_all(&staging);
    outcome
}

/// All are staged before any is moved, so that a full disk leaves the old files whole.
fn write_through(staging: &Path, folder: &Path, files: &[(&str, &[u8])]) -> Result<(), Diagnostic> {
    let staged = |position: usize| staging.join(position.to_string());
    let numbered = files.par_iter().enumerate();
    numbered.try_for_each(|(position, (path, text))| {
        fs::write(staged(position), text)
            .map_err(|error| Diagnostic::io("write", &folder.join(path), error))
    })?;
    for (position, (path, _)) in files.iter().enumerate() {
        let file = folder.join(path);
        create_folder(file.parent().unwrap_or(folder))?;
        // Unlike a write, this does not follow a link out of the folder.
        fs::rename(staged(position), &file)
            .map_err(|error| Diagnostic::io("write", &file, error))?;
    }
    Ok(())
}
