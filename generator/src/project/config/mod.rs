//! What to generate, and where: `crdsmith.toml`, or the same given in code.

mod file;
mod names;
mod targets;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use semver::Version;

use crate::diagnostic::{Diagnostic, Error, Origin, Report};
use crate::options::Options;
use crate::project::sources::Source;

pub(crate) use names::{
    RUNTIME, VALIDATOR_FOLDER, canonical as canonical_name, check as check_name,
};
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
    pub(crate) is_offline: bool,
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
    /// Files to copy into the crate, from the current folder.
    pub license_files: Vec<PathBuf>,
    /// Its release notes.
    pub notes: Option<String>,
    /// Its keys as they are written, with those of `[package]`.
    #[cfg_attr(not(feature = "commands"), allow(dead_code))]
    pub settings: toml::Table,
    /// Its table in the config file.
    pub origin: Option<Origin>,
}

impl Config {
    /// Reads a config file. The paths in it are relative to its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| {
            Diagnostic::io("read", path, error)
                .with_hint("write a config with `crdsmith init`, or name one with `--config`")
        })?;
        Self::parse(path, file)
    }

    /// Reads a config as if it stood at `path`.
    pub(crate) fn parse(path: &Path, text: impl Read) -> Result<Self, Error> {
        file::read(path, text)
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
            license_files: Vec::new(),
            notes: None,
            settings: toml::Table::new(),
            origin: None,
        };
        Ok(Self {
            file: None,
            out: out.into(),
            runtime: Runtime::Beside,
            crates: vec![only],
            is_offline: false,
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
        let folder = self.file.as_deref().and_then(Path::parent);
        let folder = folder.filter(|folder| *folder != Path::new(""));
        folder.unwrap_or(Path::new("."))
    }
}

#[cfg(feature = "commands")]
impl Config {
    pub(crate) fn beside(&self, path: &str) -> PathBuf {
        let folder = self.file.as_deref().and_then(Path::parent);
        join(folder.unwrap_or(Path::new("")), path.as_ref())
    }

    pub(crate) fn notes_path(&self, name: &str) -> PathBuf {
        self.beside(&notes_file(name))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Crate> {
        self.crates.iter().find(|package| package.name == name)
    }

    /// The crates with these names, or all where there is none.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<&Crate>, Diagnostic> {
        if let Some(unknown) = names.iter().find(|name| self.find(name).is_none()) {
            let known: Vec<&str> = self.crates.iter().map(|one| one.name.as_str()).collect();
            let error = Diagnostic::error(format!("the config has no crate `{unknown}`"));
            return Err(error.with_hint(format!("it has {}", known.join(", "))));
        }
        let is_chosen = |package: &&Crate| names.is_empty() || names.contains(&package.name);
        Ok(self.crates.iter().filter(is_chosen).collect())
    }
}

/// Release notes lie beside the config, since the output folder may be deleted.
fn notes_file(name: &str) -> String {
    format!("changelogs/{name}.md")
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

impl Crate {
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
            self.dependencies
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
