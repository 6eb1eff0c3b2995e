//! One crate of a config.

use std::ops::Range;
use std::sync::Arc;

use semver::Version;

use super::settings::Settings;
use crate::diagnostic::{Diagnostic, Origin};
use crate::options::Options;
use crate::project::choices::CrateChoices;
use crate::project::extras::Extras;
use crate::project::sources::{Channel, Source, SourceEntry};

pub(super) const FIRST_VERSION: Version = Version::new(0, 1, 0);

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
    pub part: Option<SplitPart>,
    /// Its hand-written files. A run reads them once, so that it copies the files that it compared.
    pub extras: Option<Arc<Extras>>,
    /// What it keeps from earlier releases. A run takes these from the lock.
    pub choices: CrateChoices,
}

/// The split entry and the API group that a crate comes from.
#[derive(Clone, Debug)]
pub(crate) struct SplitPart {
    pub entry: String,
    pub group: String,
}

impl Crate {
    /// The name of its table in the config.
    pub fn entry(&self) -> &str {
        self.part.as_ref().map_or(&self.name, |part| &part.entry)
    }

    /// Its sources as the lock holds them, without secrets.
    pub fn source_entries(&self) -> impl Iterator<Item = &SourceEntry> {
        self.sources.iter().map(|source| &source.entry)
    }

    /// Whether `names` has the crate or its split entry. An empty list selects every crate.
    pub fn is_selected_by(&self, names: &[String]) -> bool {
        names.is_empty()
            || names
                .iter()
                .any(|name| *name == self.name || name == self.entry())
    }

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
        let sources = sources.filter(|source| source.entry.module.as_ref() == Some(channel));
        sources.fold(problem, |problem, source| source.blame(problem))
    }

    /// An error for each crate that an override names, and that the manifest would lack.
    pub(super) fn missing_dependencies(&self) -> Vec<Diagnostic> {
        const ALWAYS_AVAILABLE: [&str; 8] = [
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
            .filter(|(name, _)| !ALWAYS_AVAILABLE.contains(name) && !is_listed(name))
            .map(error)
            .collect()
    }
}
