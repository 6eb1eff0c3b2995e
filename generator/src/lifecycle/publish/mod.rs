//! Publishes generated crates through Cargo, which keeps the registries and their credentials.
//!
//! Nothing is remembered between runs. The registry is asked what it has, so a run that was
//! interrupted is resumed by starting it again.

mod cargo;
mod lineage;
mod package;
mod plan;
mod published;
mod rate_limit;
mod registry;
mod resolver;
mod rules;
mod spelling;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::run::Mode;
use crate::project::config::{Config, Failures};

use cargo::Cargo;
use package::Package;
use plan::Plan;

pub(crate) struct Request<'a> {
    /// Empty for all.
    pub crates: &'a [String],
    /// None for Cargo's default.
    pub registry: Option<&'a str>,
    pub mode: Mode,
    pub builds: bool,
    /// Whether the lock must have every crate as it is published.
    pub is_locked: bool,
    pub is_quiet: bool,
    /// Whether to pass over an earlier version in the registry that the lock does not account for.
    pub assumes_compatible: bool,
}

/// The progress of a run.
pub(crate) enum Event<'a> {
    Skipped(&'a Package),
    /// It is skipped too, since a version can go up only once.
    Yanked(&'a Package),
    /// What the public registry's rate limits add to the run.
    ExpectedWait(Duration),
    WouldPublish(&'a Package),
    Uploading(&'a Package),
    /// The registry limits its rate.
    Waiting(&'a Package, Duration),
    Published(&'a Package),
    LockChanged,
    Warning(Diagnostic),
}

type Listener<'a> = &'a dyn Fn(Event<'_>) -> Result<(), Diagnostic>;

pub(crate) enum Outcome {
    Done,
    /// Nothing was uploaded, since these files are out of date.
    Stale(Vec<PathBuf>),
    /// Nothing was uploaded, since a version does not fit its content.
    Refused(Vec<Diagnostic>),
}

pub(crate) fn run(
    config: &Config,
    request: &Request<'_>,
    notify: Listener<'_>,
) -> Result<Outcome, Error> {
    config.entries_for(request.crates)?;
    let (config, generated) = config.generate_unrecorded()?;
    config.check_names(request.crates, &Failures::default())?;
    let crates = Vec::from_iter(
        config
            .crates
            .iter()
            .filter(|package| package.is_selected_by(request.crates)),
    );
    let stale = generated.stale_files()?;
    if !stale.is_empty() {
        return Ok(Outcome::Stale(stale));
    }
    let plan = Plan::new(&config, &generated, &crates, request)?;
    if !plan.refusals.is_empty() {
        return Ok(Outcome::Refused(plan.refusals));
    }
    if request.is_locked {
        plan.check_lock_stays()?;
    }
    for package in &plan.present {
        notify(match plan.yanked.contains(&package.name) {
            true => Event::Yanked(package),
            false => Event::Skipped(package),
        })?;
    }
    plan.check(request)?;
    for summary in &generated.summaries {
        if plan
            .missing
            .iter()
            .any(|package| package.name == summary.name)
        {
            let warning = summary.docs_warning.clone();
            warning.map(Event::Warning).map(notify).transpose()?;
        }
    }
    if let Mode::Check = request.mode {
        for package in &plan.missing {
            notify(Event::WouldPublish(package))?;
        }
        if !plan.missing.is_empty() {
            notify(Event::ExpectedWait(plan.expected_wait()))?;
        }
        return Ok(Outcome::Done);
    }
    if !plan.expected_wait().is_zero() {
        notify(Event::ExpectedWait(plan.expected_wait()))?;
    }
    // The run that uploaded these may have been killed before it recorded them.
    for package in &plan.present {
        plan.record(package, notify)?;
    }
    for package in &plan.missing {
        upload(&plan.cargo, package, notify)?;
        plan.record(package, notify)?;
    }
    Ok(Outcome::Done)
}

fn upload(cargo: &Cargo, package: &Package, notify: Listener<'_>) -> Result<(), Diagnostic> {
    const MAX_WAITS: usize = 10;
    notify(Event::Uploading(package))?;
    let mut waits = 0;
    while let Err(stderr) = cargo.publish(package)? {
        let wait = rate_limit::wait(&stderr, SystemTime::now()).filter(|_| waits < MAX_WAITS);
        let wait = wait.ok_or_else(|| {
            Diagnostic::error(format!("cannot publish {package}:\n{stderr}"))
                .with_hint("run `publish` again to resume; it skips what has been published")
        })?;
        notify(Event::Waiting(package, wait))?;
        std::thread::sleep(wait);
        waits += 1;
    }
    notify(Event::Published(package))
}
