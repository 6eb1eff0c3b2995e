//! Generates a config's crates, and records each version that is generated for the first time.

use crate::diagnostic::{Diagnostic, Error};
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
        for package in done.filter(|_| config.places.is_some()) {
            let warning = record_if_new(&config, package, &generated, &mut ledger)?;
            generated.warnings.extend(warning);
        }
        Run::finish(config, generated, ledger, failures, request.terms)
    })
}

/// A version that is too low for its changes, or cannot be judged, stays unrecorded for `update`.
fn record_if_new(
    config: &Config,
    package: &Crate,
    generated: &Generated,
    ledger: &mut Ledger,
) -> Result<Option<Diagnostic>, Error> {
    let (name, version) = (&package.name, &package.version);
    let released = ledger.lock.release(name);
    if released.is_some_and(|release| release.version == *version) {
        return Ok(None);
    }
    let draft = Draft::of(config, package)?;
    let pins = ledger.lock.pins(name);
    let problem = match release::assess(config, package, &draft, &ledger.lock, pins) {
        Ok(Some(found)) if found.previous < *version && found.next > *version => {
            found.shortfall(package)
        }
        Ok(found) => {
            let code = release::fingerprint::of_generated(generated, name);
            ledger.record(package, draft, Step::over(found.as_ref()), code);
            return Ok(None);
        }
        Err(error) => {
            let cause = error.diagnostics().last().map_or("", Diagnostic::message);
            format!("{name} {version} cannot be compared with the recorded version: {cause}")
        }
    };
    let warning = Diagnostic::warning(problem).with_hint("run `update`");
    Ok(Some(package.blame(warning)))
}
