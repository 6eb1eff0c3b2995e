//! Reads and writes that survive a kill, a second run and an edit at the same time.

mod folder_lock;
mod run_bit;
mod seen;
mod staging;

use std::fs;
use std::path::Path;

use crate::diagnostic::Diagnostic;

pub(crate) use folder_lock::FolderLock;
pub(crate) use run_bit::{is_executable, make_executable};
pub(crate) use seen::Seen;
pub(crate) use staging::Staged;

fn create_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, error))
}
