//! A file's execute permission, which only Unix has.

use std::path::Path;
#[cfg(unix)]
use std::{fs, os::unix::fs::PermissionsExt};

use crate::diagnostic::Diagnostic;

/// `None` where the system cannot say.
#[cfg(unix)]
pub(crate) fn is_executable(file: &Path) -> Option<bool> {
    Some(fs::metadata(file).ok()?.permissions().mode() & 0o100 != 0)
}

/// Lets whoever may read the file run it, as git does.
#[cfg(unix)]
pub(crate) fn make_executable(file: &Path) -> Result<(), Diagnostic> {
    let changed = fs::metadata(file).and_then(|found| {
        let mode = found.permissions().mode();
        fs::set_permissions(file, PermissionsExt::from_mode(mode | (mode & 0o444) >> 2))
    });
    changed.map_err(|error| Diagnostic::io("set the execute permission of", file, error))
}

#[cfg(not(unix))]
pub(crate) fn is_executable(_: &Path) -> Option<bool> {
    None
}

#[cfg(not(unix))]
pub(crate) fn make_executable(_: &Path) -> Result<(), Diagnostic> {
    Ok(())
}
