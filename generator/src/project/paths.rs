//! Joins and normalises paths.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::Diagnostic;

/// Joins paths, and takes out the `folder/..` pairs that would clutter messages.
pub(crate) fn join(folder: &Path, relative: &Path) -> PathBuf {
    let mut joined = folder.to_owned();
    for part in relative.components() {
        let can_go_up = joined.file_name().is_some() && joined.is_dir() && !joined.is_symlink();
        match part {
            Component::ParentDir if can_go_up => drop(joined.pop()),
            Component::CurDir => {}
            part => joined.push(part),
        }
    }
    if joined.as_os_str().is_empty() {
        ".".into()
    } else {
        joined
    }
}

/// The folder that holds a file.
pub(crate) fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

pub(crate) fn absolute(path: &Path) -> Result<PathBuf, Diagnostic> {
    let absolute =
        std::path::absolute(path).map_err(|error| Diagnostic::io("resolve", path, error))?;
    Ok(join(Path::new(""), &absolute))
}

/// Like [`fs::canonicalize`], but the folder need not exist yet.
pub(super) fn canonical(folder: &Path) -> Result<PathBuf, Diagnostic> {
    let mut resolved = PathBuf::new();
    for part in absolute(&join(Path::new(""), folder))?.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
        resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
    }
    Ok(resolved)
}

/// The relative path between two absolute ones, with forward slashes on every system.
pub(super) fn relative(from: &Path, to: &Path) -> String {
    let path = pathdiff::diff_paths(to, from).unwrap_or_else(|| to.to_owned());
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_goes_up_only_through_real_folders() {
        let root = tempfile::tempdir().unwrap();
        let (root, up) = (root.path(), Path::new("../b"));
        fs::create_dir(root.join("a")).unwrap();
        assert_eq!(join(&root.join("a"), up), root.join("b"));
        assert_eq!(join(&root.join("absent"), up), root.join("absent/../b"));
        assert_eq!(join(Path::new(""), Path::new("./.")), Path::new("."));
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_has_one_spelling_before_and_after_it_is_made() {
        let root = tempfile::tempdir().unwrap();
        let root = fs::canonicalize(root.path()).unwrap();
        fs::create_dir_all(root.join("a/b")).unwrap();
        std::os::unix::fs::symlink(root.join("a/b"), root.join("link")).unwrap();
        for spelling in ["a/out", "link/../out", "a/absent/../out/."] {
            assert_eq!(canonical(&root.join(spelling)), Ok(root.join("a/out")));
        }
    }
}
