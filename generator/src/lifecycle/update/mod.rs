//! Moves crates to their sources' new state: refs, pins, versions, release notes and output.

mod edit;
mod licenses;
mod refs;
mod unlisted;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::release::{
    self, Assessment, Compatibility, Draft, LockUpdate, Review, Wishes, fingerprint, notes,
};
use crate::lifecycle::run::{self, Effect, Policy, Run};
use crate::project::config::{Config, Crate, Failures};
use crate::project::disk::LoadedFile;
use crate::project::generate::Generated;
use crate::project::lock::{Lock, WriteError};
use crate::project::sources::Pin;
use crate::workers;

use edit::ConfigEditor;
pub(crate) use refs::Target;

pub(crate) struct Request<'a> {
    pub config: &'a Path,
    /// Empty for all.
    pub crates: &'a [String],
    pub target: Target,
    pub wishes: Wishes,
    pub policy: Policy,
}

pub(crate) struct CrateUpdate {
    /// With its new version and refs.
    pub package: Crate,
    pub changes: Option<Assessment>,
    pub has_moved: bool,
}

/// What `update` prints about the crates that it was asked for.
pub(crate) struct UpdateReport {
    pub updates: Vec<CrateUpdate>,
    /// Warnings about new upstream CRD files that a source's `files` lacks.
    pub unlisted: Vec<Diagnostic>,
}

pub(crate) fn run(request: &Request<'_>) -> Result<(UpdateReport, Run, Effect), Error> {
    run::retry_on_conflict(|| attempt(request))
}

fn attempt(request: &Request<'_>) -> Result<(UpdateReport, Run, Effect), WriteError> {
    let file = LoadedFile::read(request.config)?;
    let before = Config::parse(&file)?.for_one_run();
    let mut failures = Failures::default();
    loop {
        let mut lock_update = LockUpdate::open(&before)?;
        let done = try_update(
            request,
            &before,
            ConfigEditor::open(&file)?,
            &mut lock_update,
            &mut failures,
        )?;
        request.policy.check_failures(&failures)?;
        if let Some((report, config, generated)) = done {
            let run = Run::new(config, generated, lock_update, failures)?;
            let effect = run.apply(request.policy)?;
            return Ok((report, run, effect));
        }
    }
}

/// Returns `None` if a crate has failed. The next try leaves that crate out from the start, so that
/// it keeps its ref, its version and its notes.
fn try_update(
    request: &Request<'_>,
    before: &Config,
    mut editor: ConfigEditor,
    lock_update: &mut LockUpdate,
    failures: &mut Failures,
) -> Result<Option<(UpdateReport, Config, Generated)>, Error> {
    let known = failures.count();
    let moved = refs::retarget(
        before,
        request.crates,
        &request.target,
        &mut editor,
        failures,
    )?;
    let edited = before.with_edits(editor.config()?);
    refetch_entries(&edited, request.crates, &mut lock_update.lock, failures)?;
    let mut config = edited.select_crates(&[], &mut lock_update.lock, failures)?;
    config.check_names(request.crates, failures)?;
    for entry in edited.entries_for(request.crates)? {
        if !failures.has(&entry.name) {
            let renewals = license_renewals(before, &config, entry, &lock_update.lock);
            for renewal in failures.note(&entry.name, renewals).into_iter().flatten() {
                renewal.apply(entry, &mut config, &mut editor, &mut lock_update.pending);
            }
        }
    }

    let (mut updates, mut drafts) = (Vec::new(), Vec::new());
    for position in 0..config.crates.len() {
        let package = &config.crates[position];
        if !package.is_selected_by(request.crates) {
            continue;
        }
        let updated = update_crate(
            &config,
            package.clone(),
            request.wishes,
            &mut editor,
            lock_update,
        );
        if let Some((package, changes, draft)) = failures.note(&package.name, updated) {
            config.crates[position].clone_from(&package);
            let has_moved = moved.contains(package.entry());
            updates.push(CrateUpdate {
                package,
                changes,
                has_moved,
            });
            drafts.push(draft);
        }
    }
    if failures.count() > known {
        return Ok(None);
    }
    editor.save(&mut lock_update.pending);
    // The crates that were not named are regenerated too, and may share an edited source or setting.
    let is_other = |package: &Crate| !package.is_selected_by(request.crates);
    let others = Review::of_each(&mut config, &lock_update.lock, is_other);
    let mut generated = config.generate_with(&mut lock_update.lock, failures, &|| ())?;
    if failures.count() > known {
        return Ok(None);
    }
    let unlisted = unlisted::warnings(&edited, &config, request.crates, &lock_update.lock);
    for (update, draft) in updates.iter().zip(drafts) {
        record(update, draft, &generated, lock_update);
    }
    let mut due = Report::default();
    for (name, review) in others {
        let package = config.find(&name)?;
        let reason = match review {
            Ok(review) => review.why_update_is_due(package),
            Err(error) => Some(release::comparison_failure(package, &error)),
        };
        if let Some(reason) = reason {
            due.push(request.policy.update_is_due(package, &reason));
        }
    }
    generated.warnings.extend(due.finish()?);
    Ok(Some((
        UpdateReport { updates, unlisted },
        config,
        generated,
    )))
}

fn record(update: &CrateUpdate, draft: Draft, generated: &Generated, lock_update: &mut LockUpdate) {
    let package = &update.package;
    // An unchanged version may be published already, so it keeps its recorded fingerprint.
    let recorded = lock_update.lock.lineage(&package.name).pop();
    let recorded = recorded.filter(|last| last.version == package.version);
    let code = recorded.and_then(|last| last.code);
    let code = code.unwrap_or_else(|| fingerprint::of_generated(generated, &package.name));
    lock_update.record(
        package,
        draft,
        Compatibility::of(update.changes.as_ref()),
        code,
    );
}

/// Downloads in parallel what upstream has now and what the recorded versions had. A split entry
/// gets its pins here, since they decide which crates it gives.
fn refetch_entries(
    config: &Config,
    names: &[String],
    lock: &mut Lock,
    failures: &mut Failures,
) -> Result<(), Error> {
    let mut entries = config.entries_for(names)?;
    entries.retain(|entry| !failures.has(&entry.name));
    let fetcher = config.fetcher();
    fetcher.prefetch(entries.iter().map(|entry| (&entry.sources[..], &[][..])));
    let released = entries.iter().filter_map(|entry| {
        let sources = lock.release(&entry.name)?.sources(config.folder()).ok()?;
        Some((sources, lock.pins(&entry.name)))
    });
    let released = Vec::from_iter(released);
    fetcher.prefetch(released.iter().map(|(sources, pins)| (&sources[..], *pins)));
    for entry in entries
        .iter()
        .filter(|entry| entry.settings.split.is_some())
    {
        if let Some(pins) = failures.note(&entry.name, refetch(config, entry, lock)) {
            lock.set_pins(&entry.name, pins);
        }
    }
    Ok(())
}

fn license_renewals(
    before: &Config,
    config: &Config,
    entry: &Crate,
    lock: &Lock,
) -> Result<Vec<licenses::Renewal>, Error> {
    let Some(folder) = entry.folder_of_license_copies() else {
        return Ok(Vec::new());
    };
    let crates = (config.crates.iter()).filter(|package| package.entry() == entry.name);
    let mut earlier = Vec::from_iter(crates.flat_map(|package| lock.pins(&package.name)).cloned());
    // Straight after `init`, only the config names the ref that the copies came from.
    if earlier.is_empty() {
        earlier = refetch(config, before.find(&entry.name)?, lock)?;
    }
    let now = refetch(config, entry, lock)?;
    Ok(licenses::renewals(config, entry, folder, &earlier, &now)?)
}

/// Refetches one crate, and gives it the version and the notes that its changes need.
fn update_crate(
    config: &Config,
    mut package: Crate,
    wishes: Wishes,
    editor: &mut ConfigEditor,
    lock_update: &mut LockUpdate,
) -> Result<(Crate, Option<Assessment>, Draft), Error> {
    let pins = refetch(config, &package, &lock_update.lock)?;
    let mut draft = Draft::of(config, &package, &lock_update.lock)?;
    let changes = release::assess(config, &package, &draft, &lock_update.lock, &pins, wishes)?;
    let old_notes = (changes.as_ref())
        .map(|_| notes::recorded(config, &package, &lock_update.lock))
        .transpose()?;
    lock_update.lock.set_pins(&package.name, pins);
    let needed = changes.as_ref().map(|changes| &changes.next);
    let needed = needed.or(lock_update.lock.version_as_part(&package.name));
    // A higher version that was set by hand is kept.
    if let Some(needed) = needed.filter(|needed| **needed > package.version) {
        package.version = needed.clone();
        draft.release.version = needed.clone();
        if package.part.is_none() {
            editor.set_version(&package.name, needed);
        }
    }
    if let Some((changes, old)) = changes.as_ref().zip(old_notes) {
        package.choices = changes.choices.clone();
        let text = notes::with_section(&old, &package.version, &notes::body(&package, changes));
        if let Some(paths) = &config.paths {
            lock_update
                .pending
                .set(paths.notes(&package.name), text.clone());
        }
        package.notes = Some(text);
    }
    Ok((package, changes, draft))
}

fn refetch(config: &Config, package: &Crate, lock: &Lock) -> Result<Vec<Pin>, Error> {
    let (earlier, fetcher) = (lock.earlier_of(package), config.fetcher());
    let (mut report, mut pins) = (Report::default(), Vec::new());
    for source in &package.sources {
        let fetched = report.note(workers::run(|| source.fetch(&[], &earlier, &fetcher))?);
        pins.extend(fetched.into_iter().flatten().map(|(_, pin)| pin));
    }
    report.finish()?;
    Ok(pins)
}
