//! The files around a local chart or kustomization.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use super::bundle::{Files, leads_outside};
use crate::diagnostic::Diagnostic;
use crate::project::paths;
use crate::project::sources::git;
use crate::project::sources::retry::Failure;

pub(in crate::project::sources) struct Disk {
    /// The folder's repository, or else the nearest folder that also holds the config.
    top: PathBuf,
    folder: PathBuf,
    /// What crdsmith writes, which must not count as a change to a chart that surrounds it.
    own: Vec<PathBuf>,
    tracked: OnceCell<Vec<PathBuf>>,
}

impl Disk {
    pub fn around(folder: &Path, of_config: &Path, own: &[PathBuf]) -> Result<Self, Diagnostic> {
        let (folder, of_config) = (paths::canonical(folder)?, paths::canonical(of_config)?);
        let above = || folder.ancestors();
        let top = (above().find(|above| above.join(".git").exists()))
            .or_else(|| above().find(|above| of_config.starts_with(above)));
        Ok(Self {
            top: top.unwrap_or(&folder).to_owned(),
            own: own.iter().flat_map(|path| paths::canonical(path)).collect(),
            folder,
            tracked: OnceCell::new(),
        })
    }

    /// The source's path from the top.
    pub fn folder(&self) -> String {
        paths::relative(&self.top, &self.folder)
    }

    /// A link may leave the source's folder only for what the repository tracks, so that it cannot
    /// reach a private file.
    fn locate(&self, path: &str) -> Result<Option<PathBuf>, Diagnostic> {
        let written = self.top.join(path);
        let Ok(real) = fs::canonicalize(&written) else {
            return Ok(None);
        };
        let is_tracked = |below: &Path| {
            let tracked = self.tracked.get_or_init(|| git::tracked_files(&self.top));
            tracked.iter().any(|file| file.starts_with(below))
        };
        if real == written
            || real.starts_with(&self.folder)
            || real.strip_prefix(&self.top).is_ok_and(is_tracked)
        {
            return Ok(Some(real).filter(|real| !self.own.contains(real)));
        }
        Err(leads_outside(path))
    }
}

impl Files for Disk {
    fn file(&self, path: &str) -> Result<Option<Vec<u8>>, Failure> {
        let read =
            |path: PathBuf| fs::read(&path).map_err(|error| Diagnostic::io("read", &path, error));
        let file = self.locate(path)?.filter(|path| path.is_file());
        Ok(file.map(read).transpose()?)
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, Failure> {
        let Some(folder) = self.locate(folder)?.filter(|path| path.is_dir()) else {
            return Ok(Vec::new());
        };
        let entries =
            fs::read_dir(&folder).map_err(|error| Diagnostic::io("read", &folder, error))?;
        let names = entries.flatten().map(|entry| entry.file_name());
        Ok(names.flat_map(|name| name.into_string()).collect())
    }
}
