//! Generates a config's crates, and records each version that is generated for the first time, and says
//! where a version no longer fits its crate.

use crate::diagnostic::{Error, Report};
use crate::lifecycle::release::{self, Draft, Ledger, Step};
use crate::lifecycle::run::{self, Run, Terms};
use crate::project::config::{Config, Crate, Failures};
use crate::project::generate::Generated;

pub(crate) struct Request<'a> {
    /// Called again if the config changes during the run.
    pub load: &'a dyn Fn() -> Result<Config, Error>,
    /// For this run alone, so it is not recorded as a setting.
    pub omits_helpers: bool,
    /// None for all.
    pub crates: &'a [String],
    pub terms: Terms,
    /// Called with the number of crates, once that is known.
    pub on_start: &'a dyn Fn(usize),
    /// Called after each crate.
    pub on_done: &'a (dyn Fn() + Sync),
}

pub(crate) fn run(request: &Request<'_>) -> Result<Run, Error> {
    run::until_settled(|| {
        let config = (request.load)()?;
        let (mut ledger, mut failures) = (Ledger::open(&config)?, Failures::default());
        let config = config.lineup(request.crates, &mut ledger.lock, &mut failures)?;
        (request.on_start)(config.crates.len());
        let mut shaped = config.clone();
        if request.omits_helpers {
            for package in &mut shaped.crates {
                package.options = package.options.clone().helpers([]);
            }
        }
        let mut generated =
            shaped.generate_with(&mut ledger.lock, &mut failures, request.on_done)?;
        request.terms.bear(&failures)?;
        let done = config.crates.iter().filter(|one| !failures.has(&one.name));
        let mut due = Report::default();
        for package in done.filter(|_| config.places.is_some()) {
            if let Some(reason) = record_if_new(&config, package, &generated, &mut ledger)? {
                due.push(request.terms.update_is_due(package, &reason));
            }
        }
        generated.warnings.extend(due.finish()?);
        Run::finish(config, generated, ledger, failures, request.terms)
    })
}

/// A version that is too low for its changes, or cannot be judged, is left for `update`. Returns why.
fn record_if_new(
    config: &Config,
    package: &Crate,
    generated: &Generated,
    ledger: &mut Ledger,
) -> Result<Option<String>, Error> {
    let (name, version, lock) = (&package.name, &package.version, &ledger.lock);
    if let Some(earlier) = lock
        .version_as_part(name)
        .filter(|earlier| *earlier > version)
    {
        return Ok(Some(format!(
            "{name} had {earlier} in its split entry, but has {version}"
        )));
    }
    let draft = Draft::of(config, package)?;
    let found = match release::assess(config, package, &draft, lock, lock.pins(name), None) {
        Ok(Some(found)) if found.previous <= *version && found.next > *version => {
            return Ok(Some(found.shortfall(package)));
        }
        Ok(found) => found,
        Err(error) => return Ok(Some(release::unjudged(package, &error))),
    };
    if lock
        .release(name)
        .is_none_or(|release| release.version != *version)
    {
        let code = release::fingerprint::of_generated(generated, name);
        ledger.record(package, draft, Step::over(found.as_ref()), code);
    }
    Ok(None)
}
