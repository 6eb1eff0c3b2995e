//! What to generate, and where: `crdsmith.toml`, or the same given in code.

mod crates;
mod failures;
mod file;
mod lookup;
mod names;
mod paths;
mod runtime;
mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Error, Report};
use crate::options::Options;
use crate::project::disk::LoadedFile;
use crate::project::paths::folder_of;
use crate::project::sources::{Fetcher, ProjectPaths, Source};

use crates::FIRST_VERSION;
pub(crate) use crates::{Crate, SplitPart};
pub(crate) use failures::Failures;
pub(crate) use file::invisible_character_hint;
#[cfg(feature = "commands")]
pub(crate) use names::of_runtime as runtime_name_for;
pub(crate) use names::{
    RUNTIME, canonical as canonical_name, check as check_name, of_part as name_of_part,
    of_validator as name_of_validator,
};
pub(crate) use paths::ConfigPaths;
pub(crate) use runtime::{Runtime, RuntimeLocation, own_version};
pub(crate) use settings::Settings;

/// A set of crates to generate into one folder.
#[derive(Clone, Debug)]
pub struct Config {
    /// `None` if the config was made in code.
    pub(crate) paths: Option<ConfigPaths>,
    /// The files that it was read from: its own, and then the crates' release notes.
    pub(crate) files: Vec<LoadedFile>,
    pub(crate) out: PathBuf,
    pub(crate) runtime: Runtime,
    /// In order of name.
    pub(crate) crates: Vec<Crate>,
    pub(crate) is_offline: bool,
    /// False if a run selected some crates. Only if true can a missing crate be taken as removed.
    pub(crate) has_all_crates: bool,
    /// The new text of each licence file that this run will write.
    pub(crate) renewed_licenses: BTreeMap<PathBuf, String>,
    /// Set by [`Self::for_one_run`], so that a run reads each source once.
    fetcher: Option<Arc<Fetcher>>,
}

impl Config {
    /// One crate, from schemas at `paths`: files, folders, or `-` for standard input.
    pub fn for_crate(
        name: &str,
        paths: &[impl AsRef<Path>],
        out: impl Into<PathBuf>,
        options: Options,
    ) -> Result<Self, Error> {
        let mut report = Report::default();
        report.note(check_name(name));
        let only = Crate {
            name: name.to_owned(),
            version: FIRST_VERSION,
            sources: paths
                .iter()
                .map(|path| Source::local(path.as_ref()))
                .collect(),
            options,
            notes: None,
            settings: Settings::default(),
            origin: None,
            part: None,
            extras: None,
            choices: Default::default(),
        };
        report.note(Runtime::default().check_apart_from(&only));
        report.finish()?;
        Ok(Self {
            paths: None,
            files: Vec::new(),
            out: out.into(),
            runtime: Runtime::default(),
            crates: vec![only],
            is_offline: false,
            has_all_crates: true,
            renewed_licenses: BTreeMap::new(),
            fetcher: None,
        })
    }

    /// Chooses another output folder.
    pub fn with_out(mut self, out: impl Into<PathBuf>) -> Self {
        self.out = out.into();
        self
    }

    /// The folder that holds the crates.
    pub fn out(&self) -> &Path {
        &self.out
    }

    /// Makes it an error to need a source that is not in the download cache.
    pub fn offline(mut self, enabled: bool) -> Self {
        self.is_offline = enabled;
        self
    }

    /// The folder that the config's paths are relative to.
    pub(crate) fn folder(&self) -> &Path {
        let paths = self.paths.as_ref();
        paths.map_or(Path::new("."), |paths| folder_of(&paths.config))
    }

    /// Makes a path in the config relative to the current folder.
    pub(crate) fn beside(&self, path: &Path) -> PathBuf {
        let paths = self.paths.as_ref();
        paths.map_or_else(|| path.to_owned(), |paths| paths.beside(path))
    }

    pub(crate) fn fetcher(&self) -> Arc<Fetcher> {
        let sources = self.crates.iter().flat_map(|package| &package.sources);
        let new = || Arc::new(Fetcher::new(self.project_paths(), self.is_offline, sources));
        self.fetcher.clone().unwrap_or_else(new)
    }

    fn project_paths(&self) -> ProjectPaths {
        let paths = self.paths.iter();
        let own =
            paths.flat_map(|paths| [paths.config.clone(), paths.lock(), paths.notes_folder()]);
        ProjectPaths {
            folder: self.folder().to_owned(),
            snapshots: self.paths.as_ref().map(ConfigPaths::snapshots),
            own: own.chain([self.out.clone()]).collect(),
        }
    }

    /// A copy that reads and downloads each source once. Its clones share those results.
    pub(crate) fn for_one_run(&self) -> Self {
        let fetcher = Some(self.fetcher());
        Self {
            fetcher,
            ..self.clone()
        }
    }

    /// Goes on with an edited config, keeping this run's loaded files and downloads.
    pub(crate) fn with_edits(&self, edited: Self) -> Self {
        Self {
            files: self.files.clone(),
            fetcher: self.fetcher.clone(),
            ..edited
        }
    }
}
