//! What the registry has and lacks, and whether the rest may go up.

use std::collections::BTreeMap;
use std::time::Duration;

use super::cargo::Cargo;
use super::package::{self, Package};
use super::published::{self, Status};
use super::rate_limit::{self, Upload};
use super::registry::Registry;
use super::{Event, Listener, Request, lineage, rules, spelling};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::release::{self, Compatibility, Draft, LockUpdate};
use crate::lifecycle::run;
use crate::project::config::{Config, Crate};
use crate::project::disk::FolderLock;
use crate::project::generate::Generated;
use crate::project::lock::{Lock, PendingWrites};

/// Each list has a crate after those that it depends on.
pub(super) struct Plan<'a> {
    config: &'a Config,
    /// The lock as it was when the plan was made.
    lock: Lock,
    /// The records of the config's crates, made before the long wait for Cargo.
    drafts: BTreeMap<String, (&'a Crate, Draft)>,
    pub cargo: Cargo,
    pub present: Vec<Package>,
    /// The names of the present packages that are yanked.
    pub yanked: Vec<String>,
    pub missing: Vec<Package>,
    /// For each missing package, whether it is a new crate or a new version.
    uploads: Vec<Upload>,
    /// Why nothing may be published.
    pub refusals: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(
        config: &'a Config,
        generated: &Generated,
        crates: &[&Crate],
        request: &Request<'_>,
    ) -> Result<Self, Error> {
        let registry = Registry::new(match request.registry {
            Some(name) => Some(name.to_owned()),
            None => Cargo::default_registry()?,
        });
        let packages = package::in_order(config, generated, crates, &registry)?;
        let lock = Lock::load(config)?;
        let (mut report, mut drafts) = (Report::default(), BTreeMap::new());
        for package in &packages {
            let own = config.find(&package.name).ok();
            for problem in rules::in_manifest(package, &registry) {
                report.push(own.iter().fold(problem, |problem, own| own.blame(problem)));
            }
            if let Some(own) = own {
                drafts.insert(own.name.clone(), (own, Draft::of(config, own, &lock)?));
            }
        }
        report.finish()?;

        let mut plan = Self {
            config,
            lock,
            drafts,
            cargo: Cargo::new(&packages, &registry, config.out())?,
            present: Vec::new(),
            yanked: Vec::new(),
            missing: Vec::new(),
            uploads: Vec::new(),
            refusals: Vec::new(),
        };
        for package in packages {
            match published::status(&plan.cargo, &package)? {
                Status::Same => plan.present.push(package),
                Status::Differs(file) => plan.refusals.push(changed(&package, &file)),
                Status::LacksValidator => plan.refusals.push(lacks_validator(&package)),
                Status::Yanked => {
                    plan.yanked.push(package.name.clone());
                    plan.present.push(package);
                }
                Status::NewCrate(stderr) => {
                    spelling::check_suggestions(&package.name, &stderr)?;
                    plan.add_missing(package, Upload::NewCrate);
                }
                Status::NewVersion => {
                    let refusal = plan.too_low(&package, request)?;
                    plan.refusals.extend(refusal);
                    plan.add_missing(package, Upload::NewVersion);
                }
            }
        }
        Ok(plan)
    }

    fn add_missing(&mut self, package: Package, upload: Upload) {
        let yanked = package.needs.iter().find(|name| self.yanked.contains(name));
        self.refusals
            .extend(yanked.map(|name| needs_yanked(&package, name)));
        let own = self.drafts.get(&package.name);
        let unchecked = own.and_then(|(own, _)| release::license::why_unchecked(own, &self.lock));
        self.refusals.extend(unchecked.map(needs_update));
        self.missing.push(package);
        self.uploads.push(upload);
    }

    /// How long the public registry's rate limits would hold up the uploads.
    pub fn expected_wait(&self) -> Duration {
        rate_limit::expected_wait(&self.uploads)
    }

    /// A new version must fit the changes since the recorded one, and follow on from the registry's.
    fn too_low(
        &self,
        package: &Package,
        request: &Request<'_>,
    ) -> Result<Option<Diagnostic>, Error> {
        let Some((own, draft)) = self.drafts.get(&package.name) else {
            return Ok(None);
        };
        if let Some(shortfall) = release::shortfall(self.config, own, draft, &self.lock)? {
            return Ok(Some(needs_update(shortfall)));
        }
        if request.assumes_compatible {
            return Ok(None);
        }
        Ok(lineage::refusal(
            &self.cargo,
            own,
            &self.lock.lineage(&own.name),
        )?)
    }

    /// Packs every missing crate, so that none is uploaded unless all can be.
    pub fn check(&self, request: &Request<'_>) -> Result<(), Error> {
        if self.missing.is_empty() {
            return Ok(());
        }
        let mut report = Report::default();
        let all = self.missing.iter().zip(&self.uploads);
        let new = Vec::from_iter(all.filter(|(_, upload)| **upload == Upload::NewCrate));
        for (package, _) in &new {
            spelling::check(&self.cargo, package, new.len())?;
        }
        for (package, size) in self.missing.iter().zip(self.cargo.pack(&self.missing)?) {
            report.note(rules::check_size(package, size));
        }
        report.finish()?;
        if request.builds {
            self.cargo.verify(&self.missing, request.is_quiet)?;
        }
        Ok(())
    }

    pub fn check_lock_stays(&self) -> Result<(), Diagnostic> {
        let mut packages = self.present.iter().chain(&self.missing);
        packages.try_for_each(|package| {
            self.records_of(package, &mut Vec::new())?
                .check_lock_stays()
        })
    }

    /// A first release may have changed since it was first generated, and `update` must start from
    /// what users have.
    fn records_of(
        &self,
        package: &Package,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PendingWrites, Diagnostic> {
        let Some((own, draft)) = self.drafts.get(&package.name) else {
            return Ok(PendingWrites::default());
        };
        let recorded = self.lock.release(&own.name);
        let compatibility = match recorded == Some(&draft.release) {
            true => Compatibility::Compatible,
            false => Compatibility::MayBreak,
        };
        let mut lock_update = LockUpdate::open(self.config)?;
        // If `update` has run meanwhile, its record is newer and stays.
        if lock_update.lock.release(&own.name) == recorded {
            lock_update.record(own, draft.clone(), compatibility, package.fingerprint());
        }
        lock_update.close(self.config, warnings)
    }

    pub fn record(&self, package: &Package, notify: Listener<'_>) -> Result<(), Error> {
        let (has_changed, warnings) = run::retry_on_conflict(|| {
            let mut warnings = Vec::new();
            let pending = self.records_of(package, &mut warnings)?;
            pending.write_and(&FolderLock::take(pending.folder())?, || Ok(()))?;
            Ok((pending.paths().next().is_some(), warnings))
        })?;
        let warnings = warnings.into_iter().map(Event::Warning);
        let mut events = warnings.chain(has_changed.then_some(Event::LockChanged));
        Ok(events.try_for_each(notify)?)
    }
}

fn needs_update(reason: String) -> Diagnostic {
    Diagnostic::error(reason).with_hint("run `update`")
}

fn needs_yanked(package: &Package, needed: &str) -> Diagnostic {
    Diagnostic::error(format!("{package} needs {needed}, whose version is yanked"))
        .with_hint("run `cargo yank --undo`, or move to another version of it")
}

fn lacks_validator(runtime: &Package) -> Diagnostic {
    Diagnostic::error(format!(
        "the registry already has {runtime}, without the feature `validate` that a crate now needs"
    ))
    .with_hint("give `runtime` another `name`, or keep `validate = false` until you move to a newer crdsmith")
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
