//! Generates a config's crates, and records each version that is generated for the first time.

use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::release::{self, Draft, Ledger, Step};
use crate::lifecycle::run::{self, Mode, Run};
use crate::project::config::{Config, Crate};
use crate::project::generate::Generated;

pub(crate) struct Request<'a> {
    /// Called again if the config changes during the run.
    pub load: &'a dyn Fn() -> Result<Config, Error>,
    /// For this run alone, so it is not recorded as a setting.
    pub omits_helpers: bool,
    pub mode: Mode,
    /// Called after each crate.
    pub on_done: &'a (dyn Fn() + Sync),
}

pub(crate) fn run(request: &Request<'_>) -> Result<Run, Error> {
    run::until_settled(|| {
        let config = (request.load)()?;
        let mut ledger = Ledger::open(&config)?;
        let mut shaped = config.clone();
        if request.omits_helpers {
            for package in &mut shaped.crates {
                package.options = package.options.clone().helpers([]);
            }
        }
        let mut generated = shaped.generate_with(&mut ledger.lock, request.on_done)?;
        for package in config.crates.iter().filter(|_| config.places.is_some()) {
            let warning = record_if_new(&config, package, &generated, &mut ledger)?;
            generated.warnings.extend(warning);
        }
        Run::finish(config, generated, ledger, request.mode)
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
