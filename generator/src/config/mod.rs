//! What to generate, and where: `crdsmith.toml`, or the same given in code.

mod file;
mod names;
mod targets;

use std::path::{Path, PathBuf};

use semver::Version;

use crate::diagnostic::{Error, Origin, Report};
use crate::options::Options;
use crate::sources::Source;

pub(crate) use names::RUNTIME;
pub(crate) use targets::{K8sOpenapi, Runtime};

/// A set of crates to generate into one folder.
#[derive(Clone, Debug)]
pub struct Config {
    /// None where the config was made in code.
    pub(crate) file: Option<PathBuf>,
    pub(crate) out: PathBuf,
    pub(crate) runtime: Runtime,
    /// In order of name.
    pub(crate) crates: Vec<Crate>,
}

#[derive(Clone, Debug)]
pub(crate) struct Crate {
    pub name: String,
    pub version: Version,
    pub sources: Vec<Source>,
    pub options: Options,
    pub k8s_openapi: K8sOpenapi,
    /// Keys of the manifest's `[package]`.
    pub metadata: toml::Table,
    /// What replaced types and added derives need.
    pub dependencies: toml::Table,
    /// Its table in the config file.
    pub origin: Option<Origin>,
}

impl Config {
    /// Reads a config file. The paths in it are relative to its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref())
    }

    /// One crate, from schemas at `paths`: files, folders, or `-` for standard input.
    pub fn for_crate(
        name: &str,
        paths: &[impl AsRef<Path>],
        out: impl Into<PathBuf>,
        options: Options,
    ) -> Result<Self, Error> {
        let mut report = Report::default();
        report.note(names::check(name));
        report.finish()?;
        let only = Crate {
            name: name.to_owned(),
            version: FIRST_VERSION,
            sources: paths
                .iter()
                .map(|path| Source::local(path.as_ref()))
                .collect(),
            options,
            k8s_openapi: K8sOpenapi::default(),
            metadata: toml::Table::new(),
            dependencies: toml::Table::new(),
            origin: None,
        };
        Ok(Self {
            file: None,
            out: out.into(),
            runtime: Runtime::Beside,
            crates: vec![only],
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
}

const FIRST_VERSION: Version = Version::new(0, 1, 0);

/// Joins paths, and takes out the `folder/..` pairs that would clutter messages.
pub(crate) fn join(folder: &Path, relative: &Path) -> PathBuf {
    let mut joined = folder.to_owned();
    for part in relative.components() {
        let can_go_up = joined.file_name().is_some() && joined.is_dir() && !joined.is_symlink();
        match part {
            std::path::Component::ParentDir if can_go_up => drop(joined.pop()),
            std::path::Component::CurDir => {}
            part => joined.push(part),
        }
    }
    if joined.as_os_str().is_empty() {
        ".".into()
    } else {
        joined
    }
}
