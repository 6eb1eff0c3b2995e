//! Copies of `path` sources, which have no upstream to fetch an old version from.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::diagnostic::{Error, Report};
use crate::project::config::Config;
use crate::project::lock::{Lock, Records};
use crate::project::sources::Digest;
use crate::read::catalog::Catalog;
use crate::read::input::{self, Input};
use crate::read::json::Json;
use crate::read::syntax;
use crate::workers;

/// It is hidden, so that a source of `.` does not read it. Each config has its own.
fn folder(config: &Config) -> PathBuf {
    let stem = config.file.as_deref().and_then(Path::file_stem);
    config.beside(".crdsmith").join(stem.unwrap_or_default())
}

fn file(config: &Config, digest: &Digest) -> PathBuf {
    folder(config).join(format!("{}.json", digest.as_str()))
}

/// A JSON array with a line for each document, whatever its file's name, comments and style.
pub(super) fn take(config: &Config, source: &Path, records: &mut Records) -> Result<Digest, Error> {
    let mut report = Report::default();
    let inputs = input::read(&[source], &mut report);
    let found: Vec<_> = workers::run(|| inputs.par_iter().map(definitions).collect())?;
    let found = found.into_iter().filter_map(|texts| report.note(texts));
    let mut documents: Vec<String> = found.flatten().collect();
    report.finish()?;
    documents.sort();
    documents.dedup();
    let text = format!("[\n{}\n]\n", documents.join(",\n"));
    let digest = Digest::of(text.as_bytes());
    records.set(file(config, &digest), text);
    Ok(digest)
}

/// The other documents in a folder, such as secrets, must not be copied.
fn definitions(input: &Input) -> Result<Vec<String>, Error> {
    let definition = |json: Json| {
        // This spares most documents a second reading.
        let is_crd = json.text("kind") == Some("CustomResourceDefinition");
        Some(json.to_string()).filter(|text| is_crd || defines_schemas(text))
    };
    let documents = syntax::load(&input.file)?.into_iter();
    Ok(documents.filter_map(|one| definition(one.json)).collect())
}

fn defines_schemas(document: &str) -> bool {
    let mut report = Report::default();
    let input = Input::read(String::new(), document.as_bytes(), false);
    let catalog = Catalog::read(report.note(input).as_slice(), &mut report);
    !catalog.kinds.is_empty() || !catalog.components.is_empty()
}

/// `None` if the snapshot is missing or has been altered.
pub(super) fn read(config: &Config, digest: &Digest) -> Option<Input> {
    let path = file(config, digest);
    let text = fs::read_to_string(&path).ok()?.replace("\r\n", "\n");
    let input = Input::read(path.display().to_string(), text.as_bytes(), false).ok()?;
    (Digest::of(text.as_bytes()) == *digest).then_some(input)
}

/// Marks the snapshots that no release needs for removal.
pub(crate) fn tidy(config: &Config, lock: &Lock, records: &mut Records) {
    if config.file.is_none() {
        return;
    }
    let release = |name| lock.crates.get(name)?.release.as_ref();
    let releases = config.crates.iter().filter_map(|one| release(&one.name));
    let needed: Vec<&Digest> = releases.flat_map(|one| one.snapshots.values()).collect();
    let is_obsolete = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Digest::try_from(stem.into_owned()).is_ok_and(|digest| !needed.contains(&&digest))
    };
    let files = fs::read_dir(folder(config)).into_iter().flatten().flatten();
    records.obsolete = files.map(|one| one.path()).filter(is_obsolete).collect();
}
