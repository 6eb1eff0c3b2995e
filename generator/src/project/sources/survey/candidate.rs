//! A place in the repository that could be the source.

use std::collections::BTreeSet;

use super::checkout::Checkout;
use super::standing::Standing;
use crate::diagnostic::{Diagnostic, Error};
use crate::project::sources::entry::SourceEntry;
use crate::project::sources::globs::Globs;
use crate::project::sources::outline;
use crate::read::input::Input;

/// Of two with the same CRDs, the later is the better source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// It needs helm for each update.
    Chart,
    File,
    /// It gains the kinds of later releases.
    Folder,
    /// A plain copy elsewhere may lack its patches.
    Kustomization,
}

#[derive(Clone)]
pub(super) struct Candidate {
    /// Its file or folder. Empty for the top.
    pub place: String,
    pub form: Form,
    pub standing: Standing,
    pub contents: Contents,
    /// Those of its source, apart from `git` and `ref`.
    pub keys: SourceEntry,
    /// For a folder, the files that give its contents.
    pub files: BTreeSet<String>,
}

impl Candidate {
    pub fn new(checkout: &Checkout<'_>, place: &str, form: Form, contents: Contents) -> Self {
        let path = checkout.template(place);
        Self {
            place: place.to_owned(),
            form,
            standing: Standing::of_folder(&path),
            contents,
            keys: SourceEntry {
                path: Some(Globs::One(shown(&path).to_owned())),
                ..SourceEntry::default()
            },
            files: BTreeSet::new(),
        }
    }
}

pub(super) fn shown(place: &str) -> &str {
    if place.is_empty() { "." } else { place }
}

/// A place with CRDs that cannot be used, and why.
pub(super) struct Problem {
    pub place: String,
    pub error: Diagnostic,
}

/// The first error, without the warnings.
pub(super) fn first_error(error: Error) -> Diagnostic {
    let first = error.diagnostics().iter().find(|found| found.is_error());
    first
        .cloned()
        .unwrap_or_else(|| Diagnostic::error(error.to_string()))
}

/// Enough about some CRDs to compare them with another copy.
#[derive(Clone, Default)]
pub(super) struct Contents {
    /// Each is a group, a kind and a version.
    pub versions: BTreeSet<[String; 3]>,
    pub webhooks: usize,
    pub descriptions: usize,
}

impl Contents {
    pub fn of(inputs: &[Input]) -> Result<Self, Diagnostic> {
        let mut contents = Self::default();
        for input in inputs {
            let (listed, text) = (outline::of(input).map_err(first_error)?, input.file.text());
            let versions = listed.into_iter();
            contents.add(&Self {
                versions: versions
                    .map(|listed| [listed.group, listed.kind, listed.version])
                    .collect(),
                webhooks: text.matches("conversionReviewVersions").count(),
                descriptions: text.matches("description").count(),
            });
        }
        Ok(contents)
    }

    pub fn add(&mut self, other: &Self) {
        self.versions.extend(other.versions.iter().cloned());
        self.webhooks += other.webhooks;
        self.descriptions += other.descriptions;
    }

    /// Each with its group first.
    pub fn kinds(&self) -> BTreeSet<(&str, &str)> {
        let versions = self.versions.iter();
        versions
            .map(|[group, kind, _]| (&**group, &**kind))
            .collect()
    }
}
