//! Reads and writes that survive a kill, a second run and an edit at the same time.

mod executable;
mod folder_lock;
mod loaded_file;
mod staging;

use std::fs;
use std::path::Path;

use crate::diagnostic::Diagnostic;

pub(crate) use executable::{is_executable, make_executable};
pub(crate) use folder_lock::FolderLock;
pub(crate) use loaded_file::LoadedFile;
pub(crate) use staging::Staged;

fn create_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, error))
}
