//! Works out an update in memory: new refs, pins, versions, release notes and output.

mod edit;
mod refs;

use crate::diagnostic::{Error, Report};
use crate::lifecycle::release::{self, Assessment, notes};
use crate::project::config::{Config, Crate};
use crate::project::generate::Generated;
use crate::project::lock::{Lock, Records};
use crate::project::sources::{Fetcher, Pin};

use edit::Editor;
pub(crate) use refs::Target;

/// Nothing has changed on disk until `generated` is written.
pub(crate) struct Update {
    /// As it will be.
    pub config: Config,
    pub outcomes: Vec<Outcome>,
    pub generated: Generated,
}

pub(crate) struct Outcome {
    /// With its new version and refs.
    pub package: Crate,
    pub changes: Option<Assessment>,
    pub has_moved: bool,
}

/// Updates the crates with these names, or all where there is none.
pub(crate) fn prepare(before: &Config, names: &[String], target: &Target) -> Result<Update, Error> {
    let mut editor = Editor::open(before)?;
    refs::retarget(before, &before.select(names)?, target, &mut editor)?;
    let config = editor.config()?;
    let (mut lock, mut records) = (Lock::load(&config)?, Records::default());
    let mut outcomes = Vec::new();
    for (package, old) in config.select(names)?.into_iter().zip(before.select(names)?) {
        let mut package = package.clone();
        let pins = refetch(&config, &package, lock.pins(&package.name))?;
        let changes = release::assess(&config, &package, &lock, &pins)?;
        if let Some(changes) = &changes {
            // A higher version that was set by hand stands.
            if changes.next > package.version {
                package.version = changes.next.clone();
                editor.set_version(&package.name, &package.version);
            }
            let text = notes::with_section(&package, &notes::body(&package, changes));
            records.set(config.notes_path(&package.name), text.clone());
            package.notes = Some(text);
        }
        release::record(&config, &package, &mut lock, &mut records)?;
        lock.set_pins(&package.name, pins);
        let mut sources = package.sources.iter().zip(&old.sources);
        outcomes.push(Outcome {
            has_moved: sources.any(|(new, old)| new.entry != old.entry),
            package,
            changes,
        });
    }
    let mut config = config;
    for package in &mut config.crates {
        if let Some(outcome) = outcomes.iter().find(|one| one.package.name == package.name) {
            package.clone_from(&outcome.package);
        }
    }
    editor.save(&mut records);
    release::tidy(&config, &lock, &mut records);
    let generated = config.generate_with(lock, records, &|| ())?;
    Ok(Update {
        config,
        outcomes,
        generated,
    })
}

/// A branch that has moved on without touching the schemas keeps its pin.
fn refetch(config: &Config, package: &Crate, locked: &[Pin]) -> Result<Vec<Pin>, Error> {
    let (fetcher, mut report, mut pins) = (Fetcher::new(config), Report::default(), Vec::new());
    for source in &package.sources {
        let fetched = fetcher.read(source.remotes(), &[]);
        let fetched = fetched.map_err(|failure| source.blame(failure.into_diagnostic()));
        for new in report.note(fetched).unwrap_or_default().1 {
            let is_same = |old: &&Pin| (&old.remote, &old.sha256) == (&new.remote, &new.sha256);
            pins.push(locked.iter().find(is_same).cloned().unwrap_or(new));
        }
    }
    report.finish()?;
    Ok(pins)
}
