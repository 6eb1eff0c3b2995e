//! The crates that one run works on: the chosen ones, with a crate for each group of a split entry.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use toml::Spanned;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::project::config::{self, Config, Crate, Failures, SplitPart};
use crate::project::disk::LoadedFile;
use crate::project::extras::Extras;
use crate::project::lock::Lock;
use crate::project::sources::Source;
use crate::project::sources::entry::check_distinct_pins;
use crate::workers;

impl Config {
    /// A copy with only the crates or split entries in `names`, or with all if that is empty.
    /// Those in `failures` are left out. The pins of split entries go into `lock`.
    pub(crate) fn select_crates(
        &self,
        names: &[String],
        lock: &mut Lock,
        failures: &mut Failures,
    ) -> Result<Self, Error> {
        let mut selected = self.for_one_run();
        let entries = self.entries_for(names)?;
        for entry in &entries {
            let written = entry.settings.sources.iter().map(Spanned::get_ref);
            failures.note(
                &entry.name,
                check_distinct_pins(written).map_err(|error| entry.blame(error)),
            );
        }
        let (split, plain): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .filter(|entry| !failures.has(&entry.name))
            .partition(|entry| entry.settings.split.is_some());
        selected.prefetch(split.iter().copied(), lock);
        selected.crates = plain.into_iter().cloned().collect();
        for entry in split {
            let parts = workers::run(|| selected.parts_of(entry, lock))?;
            for part in failures.note(&entry.name, parts).into_iter().flatten() {
                let mut others = self.crates.iter().chain(&selected.crates);
                let name = config::canonical_name(&part.name);
                if others.any(|other| config::canonical_name(&other.name) == name) {
                    return Err(entry.blame(name_clash(&part)).into());
                }
                self.runtime.check_apart_from(&part)?;
                selected.crates.push(part);
            }
        }
        selected.check_names(names, failures)?;
        selected
            .crates
            .retain(|package| package.is_selected_by(names));
        let mut known = BTreeMap::new();
        for package in &mut selected.crates {
            package.choices = lock.choices(&package.name);
            package.extras = failures
                .note(&package.name, self.extras_of(package, &mut known))
                .flatten();
        }
        selected
            .crates
            .retain(|package| !failures.has(&package.name));
        selected
            .crates
            .sort_by(|left, right| left.name.cmp(&right.name));
        selected.has_all_crates = names.is_empty();
        selected.read_notes_of_parts()?;
        Ok(selected)
    }

    /// Fetches in parallel what the crates need and the cache lacks.
    pub(crate) fn prefetch<'a>(&self, crates: impl Iterator<Item = &'a Crate>, lock: &Lock) {
        let held = Vec::from_iter(
            crates.map(|package| (&package.sources[..], lock.earlier_of(package).pins)),
        );
        self.fetcher()
            .prefetch(held.iter().map(|(sources, pins)| (*sources, &pins[..])));
    }

    /// Hundreds of crates may share a folder, so `known` keeps each that has been read.
    fn extras_of(
        &self,
        package: &Crate,
        known: &mut BTreeMap<PathBuf, Result<Arc<Extras>, Diagnostic>>,
    ) -> Result<Option<Arc<Extras>>, Diagnostic> {
        let Some(folder) = &package.settings.extras else {
            return Ok(None);
        };
        let read = |path: &PathBuf| Extras::read(path, &self.out).map(Arc::new);
        let path = self.beside(folder.as_ref());
        match known.entry(path).or_insert_with_key(read).clone() {
            Ok(extras) => Ok(Some(extras)),
            Err(error) if error.file().is_none() => Err(package.blame_at(folder.span(), error)),
            Err(error) => Err(error),
        }
    }

    fn parts_of(&self, entry: &Crate, lock: &mut Lock) -> Result<Vec<Crate>, Error> {
        let (earlier, fetcher) = (lock.earlier(&entry.name), self.fetcher());
        let (mut report, mut pins) = (Report::default(), Vec::new());
        let mut groups: BTreeMap<String, Vec<Source>> = BTreeMap::new();
        for source in &entry.sources {
            if let Some((parts, more)) = report.note(source.by_group(&earlier, &fetcher)) {
                pins.extend(more);
                for (group, part) in parts {
                    groups.entry(group).or_default().push(part);
                }
            }
        }
        report.finish()?;
        lock.set_pins(&entry.name, pins);
        let part = |(group, sources): (String, _)| {
            let name = config::name_of_part(&entry.name, &group);
            // Hundreds of versions would swamp the config, so the lock holds them.
            let recorded = lock.release(&name).map(|release| &release.version);
            Crate {
                version: recorded
                    .unwrap_or(&entry.version)
                    .max(&entry.version)
                    .clone(),
                name,
                sources,
                part: Some(SplitPart {
                    entry: entry.name.clone(),
                    group,
                }),
                ..entry.clone()
            }
        };
        Ok(groups.into_iter().map(part).collect())
    }

    fn read_notes_of_parts(&mut self) -> Result<(), Diagnostic> {
        let Some(paths) = &self.paths else {
            return Ok(());
        };
        for part in self
            .crates
            .iter_mut()
            .filter(|package| package.part.is_some())
        {
            let notes = LoadedFile::read(&paths.notes(&part.name))?;
            part.notes = notes.text()?.map(|file| file.text().to_owned());
            self.files.push(notes);
        }
        Ok(())
    }
}

fn name_clash(part: &Crate) -> Diagnostic {
    let group = part.part.as_ref().map_or("", |part| &part.group);
    Diagnostic::error(format!(
        "the group `{group}` gives the crate `{}`, and another has that name",
        part.name
    ))
    .with_hint(format!(
        "add `\"!{group}\"` to the source's `groups`, and give the group an entry of its own"
    ))
}
