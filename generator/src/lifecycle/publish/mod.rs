//! Publishes generated crates through Cargo, which keeps the registries and their credentials.
//!
//! Nothing is remembered between runs. The registry is asked what it has, so a run that was
//! interrupted is resumed by starting it again.

mod cargo;
mod limits;
mod package;
mod published;
mod rate_limit;

use std::time::SystemTime;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::release;
use crate::project::config::{Config, Crate};
use crate::project::generate::Generated;
use crate::project::lock::{Lock, Records};

use cargo::Cargo;
pub(crate) use package::Package;
use published::Standing;

/// What the registry has and lacks. Each list has a crate after those that it depends on.
pub(crate) struct Plan<'a> {
    config: &'a Config,
    cargo: Cargo,
    pub present: Vec<Package>,
    pub missing: Vec<Package>,
    /// Why nothing may be published.
    pub refusals: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(
        config: &'a Config,
        generated: &Generated,
        crates: &[&Crate],
        registry: Option<&str>,
    ) -> Result<Self, Error> {
        let packages = package::in_order(config, generated, crates, registry)?;
        let mut report = Report::default();
        for package in &packages {
            let origin = config
                .find(&package.name)
                .and_then(|one| one.origin.as_ref());
            for problem in limits::in_manifest(package) {
                report.push(origin.into_iter().fold(problem, Diagnostic::at));
            }
        }
        report.finish()?;

        let mut plan = Self {
            config,
            cargo: Cargo::new(&packages, registry, config.out())?,
            present: Vec::new(),
            missing: Vec::new(),
            refusals: Vec::new(),
        };
        for package in packages {
            match published::standing(&plan.cargo, &package)? {
                Standing::Same => plan.present.push(package),
                Standing::Differs(file) => plan.refusals.push(changed(&package, &file)),
                Standing::NewCrate => plan.missing.push(package),
                Standing::NewVersion => {
                    plan.refusals.extend(too_low(config, &package)?);
                    plan.missing.push(package);
                }
            }
        }
        Ok(plan)
    }

    /// Packs every missing crate, so that none is uploaded unless all can be.
    pub fn check(&self, builds: bool) -> Result<(), Error> {
        if self.missing.is_empty() {
            return Ok(());
        }
        let mut report = Report::default();
        for (package, size) in self.missing.iter().zip(self.cargo.pack(&self.missing)?) {
            report.note(limits::check_size(package, size));
        }
        report.finish()?;
        if builds {
            self.cargo.build(&self.missing)?;
        }
        Ok(())
    }

    /// Uploads one crate. `tell` hears of each wait.
    pub fn upload(&self, package: &Package, tell: &dyn Fn(String)) -> Result<(), Diagnostic> {
        const MOST_WAITS: usize = 10;
        let mut waits = 0;
        while let Err(said) = self.cargo.publish(package)? {
            let wait = rate_limit::wait(&said, SystemTime::now()).filter(|_| waits < MOST_WAITS);
            let Some(wait) = wait else {
                return Err(
                    Diagnostic::error(format!("cannot publish {package}:\n{said}")).with_hint(
                        "run `publish` again to resume; it skips what has been published",
                    ),
                );
            };
            let seconds = wait.as_secs();
            tell(format!(
                "the registry limits its rate; {package} waits {seconds} s"
            ));
            std::thread::sleep(wait);
            waits += 1;
        }
        Ok(())
    }

    /// A first release may have changed since it was first generated, and `update` must start from
    /// what users have.
    pub fn record(&self, package: &Package) -> Result<bool, Error> {
        let Some(package) = self.config.find(&package.name) else {
            return Ok(false);
        };
        let (mut lock, mut records) = (Lock::load(self.config)?, Records::default());
        let pins = lock.pins(&package.name).to_vec();
        release::record(self.config, package, &mut lock, &mut records)?;
        let remotes = package.sources.iter().flat_map(|source| source.remotes());
        let remotes: Vec<_> = remotes.collect();
        let pins = pins
            .into_iter()
            .filter(|pin| remotes.contains(&&pin.remote));
        lock.set_pins(&package.name, pins.collect());
        release::tidy(self.config, &lock, &mut records);
        lock.save(self.config, &mut records)?;
        records.write_and(|| Ok(records.paths().next().is_some()))
    }
}

fn changed(package: &Package, file: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the registry already has {package}, and its `{file}` differs"
    ))
    .with_hint(if package.is_runtime {
        "use the crdsmith that published it, or name the published version under `runtime`"
    } else {
        "run `update`, or raise `version` in the config and run `generate`"
    })
}

/// A version that the registry lacks must still fit the changes since the recorded one.
fn too_low(config: &Config, package: &Package) -> Result<Option<Diagnostic>, Error> {
    let Some(package) = config.find(&package.name) else {
        return Ok(None);
    };
    let lock = Lock::load(config)?;
    let found = release::assess(config, package, &lock, lock.pins(&package.name))?;
    let found = found.filter(|found| found.next > package.version);
    Ok(found.map(|found| Diagnostic::error(found.shortfall(package)).with_hint("run `update`")))
}
