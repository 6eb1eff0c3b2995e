//! Changes the files beside the config together with the output, or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error};
use crate::project::config::{Config, ConfigPaths};
use crate::project::disk::{FolderLock, LoadedFile};
use crate::project::paths;

/// New contents for the lock, snapshots, release notes and the config, in the order of writing.
#[derive(Debug, Default)]
pub(crate) struct PendingWrites {
    paths: Option<ConfigPaths>,
    /// The files that the new contents depend on, as they were read.
    inputs: Vec<LoadedFile>,
    writes: Vec<(PathBuf, String)>,
    /// Every path that has been set.
    known_paths: BTreeSet<PathBuf>,
    /// Removed only once all else has succeeded.
    pub obsolete: Vec<PathBuf>,
}

/// Why nothing was written.
pub(crate) enum WriteError {
    /// This file has changed since it was read.
    Conflict(PathBuf),
    Failed(Error),
}

impl<E: Into<Error>> From<E> for WriteError {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl WriteError {
    pub fn into_error(self) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::Conflict(path) => {
                let path = path.display();
                Diagnostic::error(format!("{path} has changed since crdsmith read it"))
                    .with_hint("nothing was written, so run it again")
                    .into()
            }
        }
    }
}

impl PendingWrites {
    pub fn new(config: &Config) -> Self {
        Self {
            paths: config.paths.clone(),
            ..Self::default()
        }
    }

    /// Nothing is written unless the file is still as it was.
    pub fn rely_on(&mut self, file: LoadedFile) {
        self.inputs.push(file);
    }

    /// A file that has CRLF line ends keeps them.
    pub fn set(&mut self, path: PathBuf, mut text: String) {
        // Each of thousands of sources has a snapshot, so `writes` is searched only for a repeated path.
        if !self.known_paths.insert(path.clone()) {
            self.writes.retain(|(other, _)| *other != path);
        }
        if !has_text(&path, &text) {
            if fs::read(&path).is_ok_and(|found| found.contains(&b'\r')) {
                text = text.replace('\n', "\r\n");
            }
            self.writes.push((path, text));
        }
    }

    /// Fails if the lock would change, for `--locked`.
    pub fn check_lock_stays(&self) -> Result<(), Diagnostic> {
        let lock = self.paths.as_ref().map(ConfigPaths::lock);
        match self.paths().find(|path| Some(path) == lock.as_ref()) {
            Some(lock) => Err(Diagnostic::error(format!(
                "{} needs to change, and `--locked` forbids that",
                lock.display()
            ))
            .with_hint("run `generate` or `update` without it, and commit the lock")),
            None => Ok(()),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.writes.iter().map(|(path, _)| path.clone())
    }

    /// The folder to lock. It may be read-only, so this is `None` if there is nothing to change in it.
    pub fn folder(&self) -> Option<&Path> {
        let folder = paths::folder_of(&self.paths.as_ref()?.config);
        let has_changes = !self.writes.is_empty() || !self.obsolete.is_empty();
        (has_changes || FolderLock::is_present_in(folder)).then_some(folder)
    }

    /// Writes these files and then runs `rest`. If either fails, the files are restored.
    pub fn write_and(
        &self,
        lock: &FolderLock,
        rest: impl FnOnce() -> Result<(), Diagnostic>,
    ) -> Result<(), WriteError> {
        self.check(|_| true)?;
        self.remove_leftovers(lock);
        let mut undo = Vec::new();
        let written = self.writes.iter().try_for_each(|(path, text)| {
            // A text editor ignores the folder lock, so the file is checked again just before the write.
            self.check(|other| other == path)?;
            write(path, text, &mut undo)
                .map_err(|error| Diagnostic::io("write", path, error).into())
        });
        if let Err(error) = written.and_then(|()| Ok(rest()?)) {
            undo.into_iter().rev().for_each(Undo::apply);
            return Err(error);
        }
        for path in &self.obsolete {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    fn check(&self, is_wanted: impl Fn(&Path) -> bool) -> Result<(), WriteError> {
        for file in self.inputs.iter().filter(|file| is_wanted(&file.path)) {
            // It is no conflict if another run has written the same text as this one would.
            let is_done =
                |(path, text): &(PathBuf, String)| *path == file.path && has_text(&file.path, text);
            if !file.is_current() && !self.writes.iter().any(is_done) {
                return Err(WriteError::Conflict(file.path.clone()));
            }
        }
        Ok(())
    }

    fn remove_leftovers(&self, lock: &FolderLock) {
        let Some(paths) = self
            .paths
            .as_ref()
            .filter(|paths| lock.holds(paths::folder_of(&paths.config)))
        else {
            return;
        };
        for file in [&paths.config, &paths.lock()].map(|path| target(path)) {
            let is_leftover = |name: &str| staged_for(name).map(AsRef::as_ref) == file.file_name();
            lock.remove_leftovers(paths::folder_of(&file), is_leftover);
        }
        for (folder, extension) in [(paths.notes_folder(), ".md"), (paths.snapshots(), ".json")] {
            let is_leftover =
                |name: &str| staged_for(name).is_some_and(|file| file.ends_with(extension));
            lock.remove_leftovers(&folder, is_leftover);
        }
    }
}

/// git may check text out with CRLF.
fn has_text(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|found| found.lines().eq(text.lines()))
}

enum Undo<'a> {
    /// A file with the text that we wrote, and what it held before.
    File(&'a Path, &'a str, Option<Vec<u8>>),
    Folder(&'a Path),
}

impl Undo<'_> {
    fn apply(self) {
        let _ = match self {
            // Someone has changed the file since, and that edit stays.
            Self::File(path, ours, _) if !has_text(path, ours) => Ok(()),
            Self::File(path, _, Some(before)) => replace(path, &before),
            Self::File(path, _, None) => fs::remove_file(path),
            Self::Folder(path) => fs::remove_dir(path),
        };
    }
}

fn write<'a>(path: &'a Path, text: &'a str, undo: &mut Vec<Undo<'a>>) -> io::Result<()> {
    let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
    let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir_all(folder)?;
        undo.push(Undo::Folder(folder));
    }
    let before = match fs::read(path) {
        Ok(bytes) => Some(bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    undo.push(Undo::File(path, text, before));
    replace(path, text.as_bytes())
}

/// Resolves a symlink, so that a write replaces its target and not the link.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Replaces a file atomically, and keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = target(path);
    let staged = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let outcome = fs::write(&staged, bytes).and_then(|()| {
        if let Ok(found) = fs::metadata(&path) {
            fs::set_permissions(&staged, found.permissions())?;
        }
        fs::rename(&staged, &path)
    });
    if outcome.is_err() {
        let _ = fs::remove_file(&staged);
    }
    outcome
}

/// If `name` is a temporary file of [`replace`], the name of the file that it was to replace.
fn staged_for(name: &str) -> Option<&str> {
    let (file, process) = name.strip_suffix(".tmp")?.rsplit_once('.')?;
    process.parse::<u32>().is_ok().then_some(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_names_count_as_staged() {
        assert_eq!(staged_for("crdsmith.lock.42.tmp"), Some("crdsmith.lock"));
        for name in ["crdsmith.lock.tmp", "crdsmith.lock.old.tmp", "a.42"] {
            assert_eq!(staged_for(name), None);
        }
    }
}
