//! What to generate, and where: `crdsmith.toml`, or the same given in code.

mod choice;
mod failures;
mod file;
mod names;
mod places;
mod runtime;
mod settings;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::Version;

use crate::diagnostic::{Diagnostic, Error, Origin, Report};
use crate::options::Options;
use crate::project::disk::Seen;
use crate::project::extras::Extras;
use crate::project::paths;
use crate::project::sources::{Channel, Fetcher, Source};

pub(crate) use failures::Failures;
pub(crate) use file::unseen_character;
#[cfg(feature = "cli")]
pub(crate) use names::of_runtime as name_of_runtime;
pub(crate) use names::{
    RUNTIME, canonical as canonical_name, check as check_name, of_part as name_of_part,
    of_validator as name_of_validator,
};
pub(crate) use places::Places;
pub(crate) use runtime::{Home, Runtime, own_version};
pub(crate) use settings::Settings;

/// A set of crates to generate into one folder.
#[derive(Clone, Debug)]
pub struct Config {
    /// None where the config was made in code.
    pub(crate) places: Option<Places>,
    /// The files that it was read from: its own, and then the crates' release notes.
    pub(crate) files: Vec<Seen>,
    pub(crate) out: PathBuf,
    pub(crate) runtime: Runtime,
    /// In order of name.
    pub(crate) crates: Vec<Crate>,
    pub(crate) is_offline: bool,
    /// Whether `crates` are all of them, so that any other has left the config.
    pub(crate) is_whole: bool,
    /// Set for the length of one run.
    fetcher: Option<Arc<Fetcher>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Crate {
    pub name: String,
    pub version: Version,
    pub sources: Vec<Source>,
    pub options: Options,
    /// Its release notes.
    pub notes: Option<String>,
    /// Its other keys as they are written, with the defaults from `[package]`.
    pub settings: Settings,
    /// Its table in the config file.
    pub origin: Option<Origin>,
    pub part: Option<Part>,
    /// Read for a lineup, so that the same files are judged and copied.
    pub extras: Option<Arc<Extras>>,
}

/// What makes a crate one of those that a split entry gives.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub entry: String,
    pub group: String,
}

impl Config {
    /// Reads a config file. The paths in it are relative to its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&Seen::read(path.as_ref())?)
    }

    pub(crate) fn parse(file: &Seen) -> Result<Self, Error> {
        file::read(file)
    }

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
        };
        report.note(Runtime::default().check_apart_from(&only));
        report.finish()?;
        Ok(Self {
            places: None,
            files: Vec::new(),
            out: out.into(),
            runtime: Runtime::default(),
            crates: vec![only],
            is_offline: false,
            is_whole: true,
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
        let places = self.places.as_ref();
        places.map_or(Path::new("."), |places| paths::folder_of(&places.config))
    }

    /// A path that the config gives, from the current folder.
    pub(crate) fn beside(&self, path: &Path) -> PathBuf {
        let places = self.places.as_ref();
        places.map_or_else(|| path.to_owned(), |places| places.beside(path))
    }

    pub(crate) fn fetcher(&self) -> Arc<Fetcher> {
        let sources = self.crates.iter().flat_map(|package| &package.sources);
        let new = || Arc::new(Fetcher::new(self.folder(), self.is_offline, sources));
        self.fetcher.clone().unwrap_or_else(new)
    }

    /// A copy that reads and downloads each source once, as do its own copies.
    pub(crate) fn for_one_run(&self) -> Self {
        let fetcher = Some(self.fetcher());
        Self {
            fetcher,
            ..self.clone()
        }
    }

    /// The same run on an edited text of the config.
    pub(crate) fn continued_as(&self, edited: Self) -> Self {
        Self {
            files: self.files.clone(),
            fetcher: self.fetcher.clone(),
            ..edited
        }
    }
}

const FIRST_VERSION: Version = Version::new(0, 1, 0);

impl Crate {
    /// Points a diagnostic at the crate's table.
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        self.origin.iter().fold(problem, Diagnostic::at)
    }

    /// Points a diagnostic at one of the crate's settings.
    pub fn blame_at(&self, span: Range<usize>, problem: Diagnostic) -> Diagnostic {
        match &self.origin {
            Some(origin) => problem.at(&origin.within(span.into())),
            None => problem,
        }
    }

    /// Points a diagnostic at the first source with this `module`.
    pub fn blame_channel(&self, channel: &Channel, problem: Diagnostic) -> Diagnostic {
        let sources = self.sources.iter();
        let sources = sources.filter(|one| one.entry.module.as_ref() == Some(channel));
        sources.fold(problem, |problem, source| source.blame(problem))
    }

    /// An error for each crate that an override names, and that the manifest would lack.
    fn missing_dependencies(&self) -> Vec<Diagnostic> {
        const AT_HAND: [&str; 8] = [
            "core",
            "crate",
            "crdsmith_runtime",
            "k8s_openapi",
            "self",
            "serde_json",
            "std",
            "super",
        ];
        let is_listed = |name: &str| {
            self.settings
                .dependencies
                .keys()
                .any(|key| key.replace('-', "_") == name)
        };
        let error = |(name, origin): (&str, Option<&Origin>)| {
            let error = Diagnostic::error(format!(
                "an override names the crate `{name}`, which is no dependency"
            ))
            .with_hint(format!("add `dependencies = {{ {name} = \"VERSION\" }}`"));
            origin.into_iter().fold(error, Diagnostic::at)
        };
        let named = self.options.named_crates().into_iter();
        named
            .filter(|(name, _)| !AT_HAND.contains(name) && !is_listed(name))
            .map(error)
            .collect()
    }
}
