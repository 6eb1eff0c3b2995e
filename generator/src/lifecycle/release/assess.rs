//! Compares a crate with what its recorded version was made from.

use std::collections::BTreeSet;

use semver::Version;

use super::{Draft, extras, generator, settings, version};
use crate::codegen::markdown::code;
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::diff::{self, Bump, Carry, Diff, Terms};
use crate::project::choices::CrateChoices;
use crate::project::config::{Config, Crate};
use crate::project::lock::{Lock, Release};
use crate::project::sources::{
    self, Catalogs, Failure, LockedDownloads, Pin, Place, Snapshot, Source,
};
use crate::read::catalog::Catalog;
use crate::read::input::Input;
use crate::workers;

/// The changes since the recorded version, of which there is at least one.
pub(crate) struct Assessment {
    pub previous: Version,
    /// The lowest version that fits them.
    pub next: Version,
    pub bump: Bump,
    /// Sentences of Markdown on what the diff does not cover, each with its own bump.
    pub remarks: Vec<(Bump, String)>,
    pub diff: Option<Diff>,
    /// What the next version keeps from the earlier ones.
    pub choices: CrateChoices,
}

impl Assessment {
    fn remark(&mut self, bump: Bump, text: impl Into<String>) {
        self.bump = self.bump.max(bump);
        self.remarks.push((bump, text.into()));
    }

    /// Says that the crate's version is too low for these changes.
    pub fn shortfall(&self, package: &Crate) -> String {
        let (name, version) = (&package.name, &package.version);
        let (previous, next) = (&self.previous, &self.next);
        format!("the changes to {name} since {previous} need version {next}, but it has {version}")
    }
}

/// What the maintainer asks of an assessment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wishes {
    /// Their own verdict on a change to hand-written files.
    pub extras_bump: Option<Bump>,
    pub carry: Carry,
}

/// `pins` are for the crate's sources as they now are. `None` if nothing is recorded or has changed.
pub(crate) fn assess(
    config: &Config,
    package: &Crate,
    draft: &Draft,
    lock: &Lock,
    pins: &[Pin],
    Wishes { extras_bump, carry }: Wishes,
) -> Result<Option<Assessment>, Error> {
    let Some(old) = lock.release(&package.name) else {
        return Ok(None);
    };
    let (new, old_pins) = (&draft.release, lock.pins(&package.name));
    let mut assessment = Assessment {
        previous: old.version.clone(),
        next: old.version.clone(),
        bump: Bump::None,
        remarks: Vec::new(),
        diff: None,
        choices: old.choices.clone(),
    };
    let drops_choices = carry == Carry::Nothing && !old.choices.is_empty();
    if drops_choices {
        let text = "The types are generated afresh, without the choices that kept earlier releases working.";
        assessment.remark(Bump::Major, text);
        assessment.choices = CrateChoices::default();
    }
    let options = &package.options;
    for (key, bump) in settings::changes(&old.settings, &new.settings, options.k8s_openapi) {
        let effect = match bump {
            Bump::Major => ", which may break users",
            Bump::Minor if !settings::SEEN_BY_DIFF.contains(&key) => ", which only adds to the API",
            _ => "",
        };
        assessment.remark(bump, format!("The setting `{key}` has changed{effect}."));
    }
    if let Some((bump, text)) = extras::change(old, new) {
        assessment.remark(extras_bump.unwrap_or(bump), text);
    }
    if old.licenses.is_some() && old.licenses != new.licenses {
        assessment.remark(Bump::Patch, "The licence files have changed.");
    }
    if let Some((bump, text)) = generator::change(&old.crdsmith, &new.crdsmith) {
        assessment.remark(bump, text);
    }
    let known_pins = BTreeSet::from_iter(old_pins);
    let has_other_sources = (&old.sources, &old.snapshots) != (&new.sources, &new.snapshots)
        || pins.iter().any(|pin| !known_pins.contains(pin));
    let old_options = settings::with_old_additions(options, &old.settings, &new.settings);
    let new_impls = Vec::from_iter(draft.impls.iter().filter(|trait_impl| {
        let is_old = old
            .public_items
            .iter()
            .any(|items| items.contains_key(&trait_impl.item));
        let may_hide = !diff::methods_hidden_by(&trait_impl.trait_name).is_empty();
        may_hide && !is_old && old.extras != new.extras
    }));
    if has_other_sources || drops_choices || old_options.is_some() || !new_impls.is_empty() {
        workers::run(|| {
            let mut report = Report::default();
            let held = LockedDownloads {
                pins: pins.to_vec(),
                ..LockedDownloads::default()
            };
            let (after, _) = sources::load(&package.sources, &held, &config.fetcher(), &mut report);
            report.finish()?;
            for trait_impl in new_impls {
                if diff::hides_accessor(
                    &after,
                    package,
                    &trait_impl.type_name,
                    &trait_impl.trait_name,
                ) {
                    let text = format!("A method of {} hides an accessor.", code(&trait_impl.item));
                    assessment.remark(extras_bump.unwrap_or(Bump::Major), text);
                }
            }
            let terms = Terms {
                options: [old_options.as_ref().unwrap_or(options), options],
                choices: &old.choices,
                carry,
                filters: &[],
            };
            match has_other_sources {
                true => {
                    let before = released_catalogs(config, old, old_pins)?;
                    compare(before.as_ref(), &after, terms, &mut assessment)
                }
                false => compare(Some(&after), &after, terms, &mut assessment),
            }
            Ok::<_, Error>(())
        })??;
    }
    assessment.next = version::next(&assessment.previous, assessment.bump);
    Ok((assessment.bump != Bump::None).then_some(assessment))
}

/// Says so if the version in the config is too low for the changes since the recorded one.
pub(crate) fn shortfall(
    config: &Config,
    package: &Crate,
    draft: &Draft,
    lock: &Lock,
) -> Result<Option<String>, Error> {
    let assessment = assess(
        config,
        package,
        draft,
        lock,
        lock.pins(&package.name),
        Wishes::default(),
    )?;
    let assessment = assessment.filter(|assessment| assessment.next > package.version);
    Ok(assessment.map(|assessment| assessment.shortfall(package)))
}

/// Says why the changes since the recorded version are not known.
pub(crate) fn comparison_failure(package: &Crate, error: &Error) -> String {
    let (name, version) = (&package.name, &package.version);
    let cause = error.diagnostics().last().map_or("", Diagnostic::message);
    format!("{name} {version} cannot be compared with the recorded version: {cause}")
}

fn compare(
    before: Option<&Catalogs>,
    after: &Catalogs,
    terms: Terms<'_>,
    assessment: &mut Assessment,
) {
    let Some(before) = before else {
        let text = "The schemas of the previous version are lost, so any change may break users.";
        return assessment.remark(Bump::Major, text);
    };
    let diff = diff::compare(before, after, terms);
    assessment.choices = diff.choices.clone();
    if diff.bump() != Bump::None {
        assessment.bump = assessment.bump.max(diff.bump());
        assessment.diff = Some(diff);
    } else if !embed_the_same(before, after) {
        // A registry takes new content only under a new version.
        assessment.remark(
            Bump::Patch,
            "The embedded CRDs have changed, but not the API.",
        );
    }
}

fn embed_the_same(left: &Catalogs, right: &Catalogs) -> bool {
    let embedded = |catalog: &Catalog| {
        let kinds = catalog.crds(&mut Report::default()).into_iter();
        let others = catalog
            .components
            .iter()
            .map(|component| component.schema.json.clone());
        kinds.chain(others).collect::<Vec<_>>()
    };
    left.values().map(embedded).eq(right.values().map(embedded))
}

/// `None` if the schemas are lost for good. A network fault is an error instead.
pub(super) fn released_catalogs(
    config: &Config,
    release: &Release,
    pins: &[Pin],
) -> Result<Option<Catalogs>, Error> {
    let sources = release.sources(config.folder())?;
    let mut files = Vec::new();
    for source in &sources {
        let Some(inputs) = released_files(config, release, source, pins)? else {
            return Ok(None);
        };
        files.push((source, inputs));
    }
    let mut report = Report::allowing_omissions();
    let catalogs = sources::catalogs(files, &mut report);
    Ok(report.finish().ok().map(|_| catalogs))
}

fn released_files(
    config: &Config,
    release: &Release,
    source: &Source,
    pins: &[Pin],
) -> Result<Option<Vec<Input>>, Diagnostic> {
    let Place::Remote(remotes) = &source.place else {
        let snapshot = || {
            let (paths, key) = (config.paths.as_ref()?, source.entry.snapshot_key()?);
            Snapshot::find(
                paths,
                release.snapshots.get(&key)?,
                source,
                &config.fetcher(),
            )
        };
        return Ok(snapshot().map(|snapshot| snapshot.inputs("a snapshot")));
    };
    let mut inputs = Vec::new();
    for remote in remotes {
        let pin = pins.iter().find(|pin| pin.remote == *remote);
        match pin.map(|pin| config.fetcher().pinned(source, pin)) {
            Some(Ok(more)) => inputs.extend(more),
            None | Some(Err(Failure::Gone(_))) => return Ok(None),
            Some(Err(failure)) => return Err(failure.into_diagnostic()),
        }
    }
    Ok(Some(inputs))
}
