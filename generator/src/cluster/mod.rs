//! Saves schemas from an API server.

mod connection;
mod crds;
mod kubeconfig;
mod openapi;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Error};
use crate::project::disk::{FolderLock, Staged};
use crate::workers;
use connection::Cluster;

/// The text of each file, by a name that is made of [`is_plain_name`]s.
type Files = BTreeMap<String, String>;

/// What to save, and from which cluster.
pub(crate) struct Request<'a> {
    pub format: Format,
    /// Empty for all.
    pub names: &'a [String],
    pub kubeconfig: Option<&'a Path>,
    pub context: Option<&'a str>,
    /// How long to wait for each answer.
    pub timeout: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Crds,
    OpenApi,
}

/// Returns the paths of the files.
pub(crate) fn import(request: &Request<'_>, out: &Path) -> Result<Vec<PathBuf>, Error> {
    let files = workers::run(|| fetch(request))??;
    save(&files, out)?;
    Ok(files.keys().map(|name| out.join(name)).collect())
}

fn fetch(request: &Request<'_>) -> Result<Files, Error> {
    let cluster = Cluster::connect(request.kubeconfig, request.context, request.timeout)?;
    match request.format {
        Format::Crds => crds::fetch(&cluster, request.names),
        Format::OpenApi => openapi::fetch(&cluster, request.names),
    }
}

/// Whether a name is like Kubernetes' own, and so is safe in a file's name and in a URL.
fn is_plain_name(name: &str) -> bool {
    let is_letter_or_digit = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    name.starts_with(is_letter_or_digit)
        && name
            .chars()
            .all(|c| is_letter_or_digit(c) || matches!(c, '-' | '.'))
}

fn save(files: &Files, out: &Path) -> Result<(), Diagnostic> {
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (&**name, text.as_bytes()))
        .collect();
    let lock = FolderLock::take([out])?;
    workers::run(|| Staged::write(&lock, out, &files)?.move_into_place())?
}
