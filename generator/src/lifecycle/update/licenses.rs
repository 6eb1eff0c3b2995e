//! Keeps the licence files that `init` has copied in step with upstream's.

use std::collections::BTreeSet;
use std::path::PathBuf;

use toml::Spanned;

use super::edit::ConfigEditor;
use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate};
use crate::project::disk::LoadedFile;
use crate::project::lock::PendingWrites;
use crate::project::sources::survey::License;
use crate::project::sources::{Failure, Pin};

/// A copy that must be added, rewritten or removed.
pub(super) struct Renewal {
    /// As `license-files` has it.
    path: String,
    file: LoadedFile,
    /// `None` if upstream has removed the file.
    text: Option<String>,
}

/// What the copies in `folder` need when the entry's first git source moves from the pins `earlier` to `now`.
pub(super) fn renewals(
    config: &Config,
    entry: &Crate,
    folder: &str,
    earlier: &[Pin],
    now: &[Pin],
) -> Result<Vec<Renewal>, Diagnostic> {
    let mut sources = entry.sources.iter();
    let Some(source) = sources.find(|source| source.entry.git.is_some()) else {
        return Ok(Vec::new());
    };
    let is_replaced = |old: &&Pin| now.iter().all(|pin| pin.commit != old.commit);
    let old = match source.license(earlier.iter().filter(is_replaced), config.folder()) {
        Ok(None) => return Ok(Vec::new()),
        Ok(Some(old)) => old,
        // Without the earlier commit, every file that exists counts as the maintainer's own.
        Err(Failure::Gone(_)) => License::default(),
        Err(failure) => return Err(source.blame(failure.into_diagnostic())),
    };
    let new = source.license(now.iter(), config.folder());
    let new = new.map_err(|failure| source.blame(failure.into_diagnostic()))?;
    let new = new.unwrap_or_default();

    let (before, after) = (old.copies(folder), new.copies(folder));
    let mut renewals = Vec::new();
    for path in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let (old_text, new_text) = (before.get(path), after.get(path));
        if old_text == new_text {
            continue;
        }
        let file = LoadedFile::read(&config.beside(path.as_ref()))?;
        let text = file.text()?.map(|found| found.text().to_owned());
        if text.as_ref() != new_text {
            check_terms(entry, &old, &new, path).map_err(|error| source.blame(error))?;
        }
        let is_upstreams = [old_text, new_text].contains(&text.as_ref());
        if is_upstreams && is_listed(entry, path) == old_text.is_some() {
            let (path, text) = (path.clone(), new_text.cloned());
            renewals.push(Renewal { path, file, text });
        }
    }
    Ok(renewals)
}

/// A published version cannot be taken back, so a person must accept new terms.
fn check_terms(entry: &Crate, old: &License, new: &License, copy: &str) -> Result<(), Diagnostic> {
    let Some(stated) = &entry.settings.license else {
        return Ok(());
    };
    match &new.expression {
        Some(found) if found == stated || new.expression == old.expression => Ok(()),
        Some(found) => Err(Diagnostic::error(format!(
            "upstream's licence is now {found}, but the crate's is {stated}"
        ))
        .with_hint(format!(
            "to accept that, set `license = \"{found}\"` and run `update` again"
        ))),
        None => Err(Diagnostic::error(
            "upstream's licence files have changed, and crdsmith does not recognise their terms",
        )
        .with_hint(format!(
            "read them, check `license`, make the same change to {copy}, and run `update` again"
        ))),
    }
}

impl Renewal {
    /// Makes the change for this run's crates, and in the files that the run will write.
    pub fn apply(
        self,
        entry: &Crate,
        config: &mut Config,
        editor: &mut ConfigEditor,
        pending: &mut PendingWrites,
    ) {
        let (key, is_kept) = (PathBuf::from(&self.path), self.text.is_some());
        if is_listed(entry, &self.path) != is_kept {
            editor.list_license_file(&entry.name, &self.path, is_kept);
            let crates = config.crates.iter_mut();
            for package in crates.filter(|package| package.entry() == entry.name) {
                let listed = &mut package.settings.license_files;
                listed.retain(|other| *other.as_ref() != key);
                listed.extend(is_kept.then(|| Spanned::new(0..0, key.clone())));
            }
        }
        let path = self.file.path.clone();
        pending.rely_on(self.file);
        match self.text {
            Some(text) => {
                pending.set(path.clone(), text.clone());
                config.renewed_licenses.insert(path, text);
            }
            None => pending.obsolete.push(path),
        }
    }
}

fn is_listed(entry: &Crate, path: &str) -> bool {
    let mut listed = entry.settings.license_files.iter();
    listed.any(|other| other.as_ref().as_path() == path)
}
