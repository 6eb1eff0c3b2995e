//! Moves crates to their sources' new state: refs, pins, versions, release notes and output.

mod edit;
mod refs;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::release::{self, Assessment, Draft, Ledger, Step, fingerprint, notes};
use crate::lifecycle::run::{self, Mode, Run};
use crate::project::config::{Config, Crate};
use crate::project::disk::Seen;
use crate::project::lock::{Lock, Unwritten};
use crate::project::sources::Pin;

use edit::Editor;
pub(crate) use refs::Target;

pub(crate) struct Request<'a> {
    pub config: &'a Path,
    /// None for all.
    pub crates: &'a [String],
    pub target: Target,
    pub mode: Mode,
}

pub(crate) struct Outcome {
    /// With its new version and refs.
    pub package: Crate,
    pub changes: Option<Assessment>,
    pub has_moved: bool,
}

pub(crate) fn run(request: &Request<'_>) -> Result<(Vec<Outcome>, Run), Error> {
    run::until_settled(|| attempt(request))
}

fn attempt(request: &Request<'_>) -> Result<(Vec<Outcome>, Run), Unwritten> {
    let file = Seen::read(request.config)?;
    let before = Config::parse(&file)?;
    let mut ledger = Ledger::open(&before)?;
    let chosen = before.select(request.crates)?;
    let mut editor = Editor::open(&file)?;
    refs::retarget(&before, &chosen, &request.target, &mut editor)?;
    let mut config = Config {
        files: before.files.clone(),
        ..editor.config()?
    };

    let (mut outcomes, mut drafts) = (Vec::new(), Vec::new());
    for old in chosen {
        let (outcome, draft) = advance(&config, old, &mut editor, &mut ledger)?;
        for package in config.crates.iter_mut().filter(|one| one.name == old.name) {
            package.clone_from(&outcome.package);
        }
        outcomes.push(outcome);
        drafts.push(draft);
    }
    editor.save(&mut ledger.records);

    let mut generated = config.generate_with(&mut ledger.lock, &|| ())?;
    for (outcome, draft) in outcomes.iter().zip(drafts) {
        let package = &outcome.package;
        // A version that stays may be in a registry already, as it was.
        let recorded = ledger.lock.lineage(&package.name).pop();
        let recorded = recorded.filter(|one| one.version == package.version);
        let code = recorded.and_then(|one| one.code);
        let code = code.unwrap_or_else(|| fingerprint::of_generated(&generated, &package.name));
        ledger.record(package, draft, Step::over(outcome.changes.as_ref()), code);
    }
    let is_left = |one: &&Crate| outcomes.iter().all(|done| done.package.name != one.name);
    for package in config.crates.iter().filter(is_left) {
        let warning = left_behind(&config, package, &ledger.lock);
        generated.warnings.extend(warning);
    }
    Ok((
        outcomes,
        Run::finish(config, generated, ledger, request.mode)?,
    ))
}

/// Refetches one crate, and gives it the version and the notes that its changes need.
fn advance(
    config: &Config,
    old: &Crate,
    editor: &mut Editor,
    ledger: &mut Ledger,
) -> Result<(Outcome, Draft), Error> {
    let mut package = config.find(&old.name)?.clone();
    let pins = refetch(config, &package, &ledger.lock)?;
    let mut draft = Draft::of(config, &package)?;
    let changes = release::assess(config, &package, &draft, &ledger.lock, &pins)?;
    ledger.lock.set_pins(&package.name, pins);
    if let Some(changes) = &changes {
        // A higher version that was set by hand stands.
        if changes.next > package.version {
            package.version = changes.next.clone();
            draft.release.version = changes.next.clone();
            editor.set_version(&package.name, &package.version);
        }
        let text = notes::with_section(&package, &notes::body(&package, changes));
        if let Some(places) = &config.places {
            ledger
                .records
                .set(places.notes(&package.name), text.clone());
        }
        package.notes = Some(text);
    }
    let mut sources = package.sources.iter().zip(&old.sources);
    let outcome = Outcome {
        has_moved: sources.any(|(new, old)| new.entry != old.entry),
        package,
        changes,
    };
    Ok((outcome, draft))
}

fn refetch(config: &Config, package: &Crate, lock: &Lock) -> Result<Vec<Pin>, Error> {
    let (earlier, fetcher) = (lock.earlier(&package.name), config.fetcher());
    let (mut report, mut pins) = (Report::default(), Vec::new());
    for source in &package.sources {
        let fetched = report.note(source.fetch(&[], &earlier, &fetcher));
        pins.extend(fetched.into_iter().flatten().map(|(_, pin)| pin));
    }
    report.finish()?;
    Ok(pins)
}

/// The crates that were not named are regenerated too, and may share an edited source or setting.
fn left_behind(config: &Config, package: &Crate, lock: &Lock) -> Option<Diagnostic> {
    let draft = Draft::of(config, package).ok()?;
    let shortfall = release::shortfall(config, package, &draft, lock).ok()??;
    let hint = format!("run `update {}`", package.name);
    Some(package.blame(Diagnostic::warning(shortfall).with_hint(hint)))
}
