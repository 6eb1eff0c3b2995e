//! Generates a config's crates in memory, then checks or writes them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::codegen;
use crate::codegen::lower::share::Shapes;
use crate::codegen::model::{Model, Role};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::options::{Layout, Product};
use crate::project::config::{Config, Crate, RUNTIME, Runtime};
use crate::project::lock::{Lock, Records};
use crate::project::output::{Files, Plan, owned_crates};
use crate::project::package;
use crate::project::sources;
use crate::project::sources::{Fetcher, Pin};
use crate::read::catalog::Catalog;
use crate::workers;

/// A config's crates, in memory.
#[derive(Debug)]
pub struct Generated {
    out: PathBuf,
    pub(crate) files: Files,
    /// Where our files go when they are no longer generated, also for crates that have left the config.
    folders: BTreeSet<String>,
    records: Records,
    #[cfg_attr(not(feature = "commands"), allow(dead_code))]
    pub(crate) summaries: Vec<Summary>,
    warnings: Vec<Diagnostic>,
}

/// What a command tells the user about one crate.
#[derive(Debug)]
#[cfg_attr(not(feature = "commands"), allow(dead_code))]
pub(crate) struct Summary {
    pub name: String,
    pub resources: usize,
    pub types: usize,
    /// How many of them the shared layout would save.
    pub repeats: usize,
    pub example_import: Option<String>,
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
    /// Generates every crate. Nothing but the download cache is written until [`Generated::write`].
    pub fn generate(&self) -> Result<Generated, Error> {
        self.generate_with(Lock::load(self)?, Records::default(), &|| ())
    }

    /// `records` are written with the output, and `on_done` is called after each crate.
    pub(crate) fn generate_with(
        &self,
        mut lock: Lock,
        mut records: Records,
        on_done: &(dyn Fn() + Sync),
    ) -> Result<Generated, Error> {
        let fetcher = Fetcher::new(self);
        let one = |package: &Crate| {
            let mut report = Report::default();
            let known = lock.pins(&package.name);
            let (catalog, pins) = sources::load(&package.sources, known, &fetcher, &mut report);
            let made = self.generate_crate(package, &catalog, &pins, &mut report);
            on_done();
            (made, pins, report)
        };
        let results: Vec<_> = workers::run(|| self.crates.par_iter().map(one).collect())?;

        let (mut files, mut summaries, mut report) =
            (Files::default(), Vec::new(), Report::default());
        for (made, pins, problems) in results {
            report.absorb(problems);
            if let Some((more, summary)) = made {
                lock.set_pins(&summary.name, pins);
                files.append(more);
                summaries.push(summary);
            }
        }
        let warnings = report.finish()?;
        lock.save(self, &mut records)?;
        let folders = self.add_workspace(&mut files);
        Ok(Generated {
            out: self.out.clone(),
            files,
            folders,
            records,
            summaries,
            warnings,
        })
    }

    fn generate_crate(
        &self,
        package: &Crate,
        catalog: &Catalog,
        pins: &[Pin],
        report: &mut Report,
    ) -> Option<(Files, Summary)> {
        if report.has_errors() {
            return None;
        }
        let model = codegen::model(catalog, &package.options, Product::Crate, report);
        if report.has_errors() {
            return None;
        }
        let mut files = report.note(package::files(self, package, &model, pins))?;
        if let Some(config) = self.file_name() {
            files.claim_for(&package.name, config);
        }
        Some((files, summary(package, &model)))
    }

    /// Crates that another run put in the same folder stay members. Returns the paths to tidy.
    fn add_workspace(&self, files: &mut Files) -> BTreeSet<String> {
        let mut members: BTreeSet<String> =
            self.crates.iter().map(|one| one.name.clone()).collect();
        let mut folders = members.clone();
        let mut has_other_crates = false;
        for (name, is_from_this_config) in owned_crates(&self.out, self.file_name()) {
            if is_from_this_config {
                folders.insert(name);
            } else if name != RUNTIME {
                has_other_crates |= members.insert(name);
            }
        }
        if self.runtime == Runtime::Beside || (has_other_crates && self.out.join(RUNTIME).exists())
        {
            files.append(package::runtime::files(&members));
            members.insert(RUNTIME.to_owned());
        }
        folders.insert(RUNTIME.to_owned());
        let members: Vec<&str> = members.iter().map(String::as_str).collect();
        let mut workspace = package::workspace::files(members.iter().copied());
        folders.extend(workspace.iter().map(|(path, _)| path.to_owned()));
        workspace.yield_to_user(&self.out, &members);
        files.append(workspace);
        folders
    }

    fn file_name(&self) -> Option<&str> {
        self.file.as_ref()?.file_name()?.to_str()
    }
}

fn summary(package: &Crate, model: &Model) -> Summary {
    let is_twin = |module: usize| matches!(model.modules[module].role, Role::Apply { .. });
    Summary {
        name: package.name.clone(),
        resources: model.resources().count(),
        types: model
            .ids()
            .filter(|&id| !is_twin(id.module) && model[id].body.is_defined())
            .count(),
        repeats: match package.options.layout {
            Layout::Nested => Shapes::find(model).repeats(),
            Layout::Shared => 0,
        },
        example_import: package::example_import(package, model),
    }
}

impl Generated {
    /// Mistakes in the schemas that did not stop generation.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that [`write`](Self::write) would create, change or remove.
    pub fn stale_files(&self) -> Result<Vec<PathBuf>, Error> {
        let plan = workers::run(|| self.plan())??;
        let written = plan.writes.iter().map(|(path, _)| *path);
        let paths = written.chain(plan.removals.iter().map(String::as_str));
        let paths = paths.map(|path| self.out.join(path));
        Ok(self.records.paths().chain(paths).collect())
    }

    /// Brings the output folder and the lock up to date.
    ///
    /// It never changes a file that crdsmith did not generate.
    pub fn write(&self) -> Result<Written, Error> {
        workers::run(|| {
            let plan = self.plan()?;
            self.records.write_and(|| Ok(plan.carry_out()?))?;
            Ok(Written {
                written: plan.writes.len(),
                removed: plan.removals.len(),
                unchanged: plan.unchanged,
            })
        })?
    }

    fn plan(&self) -> Result<Plan<'_>, Error> {
        Plan::new(&self.out, &self.files, &self.folders)
    }
}
