//! Where a crate's schemas come from.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::catalog::Catalog;
use crate::config::{self, Crate};
use crate::diagnostic::{Diagnostic, Report};
use crate::input;

/// An item of `sources`, as the config writes it.
#[derive(Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as `{ path = \"crds\" }`"
)]
pub(crate) struct SourceEntry {
    path: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    path: PathBuf,
}

impl Source {
    pub fn local(path: &Path) -> Self {
        let path = path.to_owned();
        Self { path }
    }

    pub fn from_entry(entry: SourceEntry, folder: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::local(&config::join(folder, &entry.path)))
    }
}

pub(crate) fn catalog(of: &Crate, report: &mut Report) -> Catalog {
    let paths: Vec<&Path> = of.sources.iter().map(|source| &*source.path).collect();
    Catalog::read(&input::read(&paths, report), report)
}
