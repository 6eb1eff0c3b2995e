//! Changes the files beside the config together with the output, or not at all.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error};

/// New contents for the lock, snapshots, release notes and the config, in the order of writing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    writes: Vec<(PathBuf, String)>,
    /// Removed only once all else has succeeded.
    pub obsolete: Vec<PathBuf>,
}

impl Records {
    pub fn set(&mut self, path: PathBuf, text: String) {
        self.writes.retain(|(other, _)| *other != path);
        // git may check text out with CRLF.
        if !fs::read_to_string(&path).is_ok_and(|found| found.lines().eq(text.lines())) {
            self.writes.push((path, text));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.writes.iter().map(|(path, _)| path.clone())
    }

    /// Writes the records and then runs `rest`. If either fails, the records are put back.
    pub fn write_and<T>(&self, rest: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let mut undo = Vec::new();
        let written = self.writes.iter().try_for_each(|(path, text)| {
            write(path, text, &mut undo).map_err(|error| Diagnostic::io("write", path, error))
        });
        let outcome = written.map_err(Error::from).and_then(|()| rest());
        if outcome.is_ok() {
            for path in &self.obsolete {
                let _ = fs::remove_file(path);
            }
            return outcome;
        }
        for step in undo.into_iter().rev() {
            let _ = match step {
                Undo::Restore(path, bytes) => replace(&path, &bytes),
                Undo::RemoveFile(path) => fs::remove_file(path),
                Undo::RemoveFolder(path) => fs::remove_dir(path),
            };
        }
        outcome
    }
}

enum Undo {
    Restore(PathBuf, Vec<u8>),
    RemoveFile(PathBuf),
    RemoveFolder(PathBuf),
}

fn write(path: &Path, text: &str, undo: &mut Vec<Undo>) -> io::Result<()> {
    let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
    let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir_all(folder)?;
        undo.push(Undo::RemoveFolder(folder.to_owned()));
    }
    undo.push(match fs::read(path) {
        Ok(bytes) => Undo::Restore(path.to_owned(), bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Undo::RemoveFile(path.to_owned()),
        Err(error) => return Err(error),
    });
    replace(path, text.as_bytes())
}

/// The file is never half written. A link stays a link, and the permissions stay.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
