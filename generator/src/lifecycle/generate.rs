//! The driver of generation, for the library and for the command.
//!
//! It generates a config's crates, records each version that it sees for the first time, and warns
//! of a version that is too low for its crate's changes.

use crate::diagnostic::{Error, Report};
use crate::lifecycle::release::{self, Compatibility, LockUpdate, Review};
use crate::lifecycle::run::{self, Effect, Policy, Run};
use crate::project::config::{Config, Crate, Failures};
use crate::project::generate::Generated;
use crate::project::lock::Lock;

pub(crate) struct Request<'a> {
    /// Empty for all.
    pub crates: &'a [String],
    /// This holds for one run, so it is not recorded as a setting.
    pub omits_helpers: bool,
    pub policy: Policy,
    /// Called with the number of crates, once that is known.
    pub on_start: &'a dyn Fn(usize),
    /// Called after each crate.
    pub on_done: &'a (dyn Fn() + Sync),
}

impl Config {
    /// Generates every crate, as `crdsmith generate` does.
    ///
    /// Nothing but the download cache is written until [`Generated::write`].
    pub fn generate(&self) -> Result<Generated, Error> {
        let request = Request {
            crates: &[],
            omits_helpers: false,
            policy: Policy::default(),
            on_start: &|_| (),
            on_done: &|| (),
        };
        Ok(prepare(self, &request)?.generated)
    }

    /// The crates and their output, with no new release: `publish` records only what it uploads.
    pub(crate) fn generate_unrecorded(&self) -> Result<(Self, Generated), Error> {
        let (mut lock, mut failures) = (Lock::load(self)?, Failures::default());
        let mut selected = self.select_crates(&[], &mut lock, &mut failures)?;
        Review::of_each(&mut selected, &lock, |_| true);
        let mut generated = selected.generate_with(&mut lock, &mut failures, &|| ())?;
        failures.check()?;
        lock.save(&mut generated.pending)?;
        Ok((selected, generated))
    }
}

/// Generates, and then writes or checks. `load` is called again if the config changes meanwhile.
pub(crate) fn run(
    load: impl Fn() -> Result<Config, Error>,
    request: &Request<'_>,
) -> Result<(Run, Effect), Error> {
    run::retry_on_conflict(|| {
        let run = prepare(&load()?, request)?;
        let effect = run.apply(request.policy)?;
        Ok((run, effect))
    })
}

/// Works out the crates, the lock and the snapshots in memory.
fn prepare(config: &Config, request: &Request<'_>) -> Result<Run, Error> {
    let (mut lock_update, mut failures) = (LockUpdate::open(config)?, Failures::default());
    let mut config = config.select_crates(request.crates, &mut lock_update.lock, &mut failures)?;
    (request.on_start)(config.crates.len());
    // A config that was made in code has no lock to record a release in.
    let has_lock = config.paths.is_some();
    let mut reviews = Review::of_each(&mut config, &lock_update.lock, |_| has_lock);
    let mut with_flags = config.clone();
    if request.omits_helpers {
        for package in &mut with_flags.crates {
            package.options = package.options.clone().helpers([]);
        }
    }
    let mut generated =
        with_flags.generate_with(&mut lock_update.lock, &mut failures, request.on_done)?;
    request.policy.check_failures(&failures)?;

    reviews.retain(|name, _| !failures.has(name));
    let mut due = Report::default();
    for (name, review) in reviews {
        let package = config.find(&name)?;
        if let Some(reason) = record_if_new(package, review?, &generated, &mut lock_update) {
            due.push(request.policy.update_is_due(package, &reason));
        }
    }
    generated.warnings.extend(due.finish()?);
    Ok(Run::new(config, generated, lock_update, failures)?)
}

/// Records the crate's version if the lock lacks it. A version that is too low for its changes, or
/// cannot be compared, is left for `update`, and the reason is returned.
fn record_if_new(
    package: &Crate,
    review: Review,
    generated: &Generated,
    lock_update: &mut LockUpdate,
) -> Option<String> {
    let (name, version, lock) = (&package.name, &package.version, &lock_update.lock);
    if let Some(earlier) = lock
        .version_as_part(name)
        .filter(|earlier| *earlier > version)
    {
        return Some(format!(
            "{name} had {earlier} in its split entry, but has {version}"
        ));
    }
    let reason = review.why_update_is_due(package);
    if let Some(reason) = reason.or_else(|| release::license::why_unchecked(package, lock)) {
        return Some(reason);
    }
    if let Some(draft) = review.unrecorded {
        let code = release::fingerprint::of_generated(generated, name);
        let compatibility = Compatibility::of(review.changes.ok().flatten().as_ref());
        lock_update.record(package, draft, compatibility, code);
    }
    None
}
