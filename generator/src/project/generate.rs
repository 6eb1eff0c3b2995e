//! Generates a config's crates in memory, then checks or writes them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;

use crate::codegen;
use crate::codegen::lower::share;
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::options::{Kubernetes, Layout, Product};
use crate::project::config::{Config, Crate, Failures};
use crate::project::disk::FolderLock;
use crate::project::lock::{Lock, PendingWrites, WriteError};
use crate::project::output::{self, Files, Owner, WritePlan};
use crate::project::overrides;
use crate::project::package::{self, Contents, DocsRs, Example, Models};
use crate::project::shared::{ConfigOutput, SharedFiles};
use crate::project::sources::{self, Catalogs, Pin};
use crate::workers;

/// A config's crates, in memory.
#[derive(Debug)]
pub struct Generated {
    pub(crate) output: ConfigOutput,
    /// The crates' own files. The workspace and the runtime depend on what else the output folder
    /// holds, so they are made just before writing.
    pub(crate) files: Files,
    pub(crate) pending: PendingWrites,
    pub(crate) summaries: Vec<CrateSummary>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// What a command tells the user about one crate.
#[derive(Debug)]
pub(crate) struct CrateSummary {
    pub name: String,
    pub resources: usize,
    pub types: usize,
    /// How many of them the shared layout would save.
    pub repeats: usize,
    pub example_import: Option<String>,
    pub kubernetes: Kubernetes,
    pub explanations: Vec<String>,
    /// It matters only to a crate that is published.
    pub docs_warning: Option<Diagnostic>,
    /// The globs of overrides that match in it. Set if they may also match in another crate or channel.
    matched: Option<BTreeSet<String>>,
}

/// What [`Generated::write`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Files that were new or had changed.
    pub written: usize,
    /// Files that are no longer generated.
    pub removed: usize,
    /// Files that were left alone, with their modification times.
    pub unchanged: usize,
}

impl Config {
    /// Generates the crates that [`Self::select_crates`] chose, and updates the pins in `lock`.
    /// A crate that fails goes to `failures`. It calls `on_done` after each crate.
    pub(crate) fn generate_with(
        &self,
        lock: &mut Lock,
        failures: &mut Failures,
        on_done: &(dyn Fn() + Sync),
    ) -> Result<Generated, Error> {
        let locked = lock.crates.keys().cloned().collect();
        let owner = (self.paths.as_ref())
            .map(|paths| Owner::new(&paths.config, &self.out, locked))
            .transpose()?;
        self.prefetch(self.crates.iter(), lock);
        let fetcher = self.fetcher();
        let generate = |package: &Crate| {
            let mut report = Report::default();
            let earlier = lock.earlier_of(package);
            let (catalogs, pins) = sources::load(&package.sources, &earlier, &fetcher, &mut report);
            let made = self.generate_crate(package, &catalogs, &pins, owner.as_ref(), &mut report);
            if let Some(overwrite_warning) =
                output::overwrite_warning(&self.out, &package.name, owner.as_ref())
            {
                report.push(package.blame(overwrite_warning));
            }
            on_done();
            (made, pins, report)
        };
        let results: Vec<_> = workers::run(|| self.crates.par_iter().map(generate).collect())?;

        let (mut files, mut summaries, mut report) =
            (Files::default(), Vec::new(), Report::default());
        for (package, (made, pins, problems)) in self.crates.iter().zip(results) {
            let warnings = failures.note(&package.name, problems.finish());
            if let Some((warnings, (more, summary))) = warnings.zip(made) {
                warnings
                    .into_iter()
                    .for_each(|warning| report.push(warning));
                lock.set_pins(&summary.name, pins);
                files.append(more);
                summaries.push(summary);
            }
        }
        let manifest =
            |summary: &CrateSummary| (summary.name.clone(), files.manifest(&summary.name));
        let manifests = summaries.iter().map(manifest).collect();
        let has_all_crates = self.has_all_crates && failures.count() == 0;
        self.check_shared_overrides(&summaries, has_all_crates, &mut report);
        let mut warnings = report.finish()?;
        let runtime = self.runtime.generated_name();
        warnings.extend(
            runtime.and_then(|name| output::overwrite_warning(&self.out, name, owner.as_ref())),
        );
        warnings.extend(lock.secrets_warning());
        if has_all_crates {
            warnings.extend(lock.removed_group_warnings(self));
        }
        lock.prune(has_all_crates.then_some(self));
        Ok(Generated {
            output: ConfigOutput {
                out: self.out.clone(),
                crates: manifests,
                has_all_crates,
                owner,
                runtime: self.runtime.generated_name().map(str::to_owned),
            },
            files,
            pending: PendingWrites::new(self),
            summaries,
            warnings,
        })
    }

    /// Reports overrides that match nothing. For a split entry that takes all of its crates.
    fn check_shared_overrides(
        &self,
        summaries: &[CrateSummary],
        has_all_crates: bool,
        report: &mut Report,
    ) {
        let mut entries = BTreeMap::new();
        for summary in summaries {
            let package = self.find(&summary.name).ok();
            let package = package.filter(|package| has_all_crates || package.part.is_none());
            if let Some((package, more)) = package.zip(summary.matched.clone()) {
                let entry = entries.entry(package.entry());
                entry
                    .or_insert((&package.options, BTreeSet::new()))
                    .1
                    .extend(more);
            }
        }
        for (options, matched) in entries.values() {
            let errors = overrides::unmatched(options, matched);
            errors.into_iter().for_each(|error| report.push(error));
        }
    }

    fn generate_crate(
        &self,
        package: &Crate,
        catalogs: &Catalogs,
        pins: &[Pin],
        owner: Option<&Owner>,
        report: &mut Report,
    ) -> Option<(Files, CrateSummary)> {
        if report.has_errors() {
            return None;
        }
        let shares_overrides = package.part.is_some() || catalogs.len() > 1;
        let (mut matched, mut models) = (shares_overrides.then(BTreeSet::new), BTreeMap::new());
        for (channel, catalog) in catalogs {
            let choices = package.choices.of(channel.as_ref());
            let options = match &mut matched {
                Some(matched) => overrides::narrowed(&package.options, catalog, &choices, matched),
                None => package.options.clone(),
            };
            let model = codegen::model(catalog, &options, &choices, Product::Crate, report);
            models.insert(channel.clone(), model);
        }
        let models = Models(models);
        if report.has_errors() {
            return None;
        }
        let contents = Contents {
            models: &models,
            pins,
            licenses: report.note(self.licenses(package))?,
            owner,
        };
        let files = report.note(package::files(self, package, contents))?;
        Some((files, summary(package, &models, matched)))
    }
}

fn summary(package: &Crate, models: &Models, matched: Option<BTreeSet<String>>) -> CrateSummary {
    CrateSummary {
        name: package.name.clone(),
        resources: models.resources().count(),
        types: models.count_types(),
        repeats: match package.options.layout {
            Layout::Nested => models.all().map(share::repeats).sum(),
            Layout::Shared => 0,
        },
        example_import: Example::of(package, models).map(|example| example.import()),
        kubernetes: models.kubernetes(),
        explanations: models
            .all()
            .flat_map(|model| model.explanations())
            .collect(),
        docs_warning: DocsRs::new(models).warning(package),
        matched,
    }
}

impl Generated {
    /// Problems that did not stop generation, such as a mistake in a schema or an `update` that is due.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that [`write`](Self::write) would create, change or remove.
    pub fn stale_files(&self) -> Result<Vec<PathBuf>, Error> {
        let shared = self.output.shared_files()?;
        let plan = workers::run(|| self.plan(&shared))??;
        let written = plan.writes.iter().map(|(path, _)| *path);
        let paths = written.chain(plan.removals.iter().map(String::as_str));
        let paths = paths.map(|path| self.output.out.join(path));
        Ok(self.pending.paths().chain(paths).collect())
    }

    /// Brings the output folder, the lock and the snapshots up to date.
    ///
    /// It never changes a file that crdsmith did not generate. It fails, and writes nothing, if the
    /// config, the lock or the release notes have changed since they were read.
    pub fn write(&self) -> Result<Written, Error> {
        self.try_write().map_err(WriteError::into_error)
    }

    pub(crate) fn try_write(&self) -> Result<Written, WriteError> {
        let lock = FolderLock::take(self.pending.folder().into_iter().chain([&*self.output.out]))?;
        let shared = self.output.shared_files()?;
        workers::run(|| {
            let plan = self.plan(&shared)?;
            self.pending.write_and(&lock, || plan.apply(&lock))?;
            Ok(Written {
                written: plan.writes.len(),
                removed: plan.removals.len(),
                unchanged: plan.unchanged,
            })
        })?
    }

    fn plan<'a>(&'a self, shared: &'a SharedFiles) -> Result<WritePlan<'a>, Error> {
        WritePlan::new(
            &self.output.out,
            [&self.files, &shared.files],
            &shared.managed,
        )
    }
}
