//! Chooses the sources among all places with CRDs.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::candidate::{Candidate, Contents, Form, Problem, first_error, shown};
use super::checkout::Checkout;
use super::search::Findings;
use super::standing::{Standing, is_about_crds, version_in};
use super::{folders, ownership};
use crate::diagnostic::{Diagnostic, Report};
use crate::project::sources::render::is_within;
use crate::project::sources::retry::Failure;
use crate::project::sources::tags::Tag;
use crate::read::catalog::Catalog;

#[derive(Default)]
pub(super) struct Choice {
    /// No two have a kind in common.
    pub chosen: Vec<Candidate>,
    /// The best first.
    pub others: Vec<Candidate>,
    pub problems: Vec<Problem>,
    pub passed_over: usize,
}

impl Choice {
    pub fn make(checkout: &Checkout<'_>, address: &str) -> Result<Self, Failure> {
        let mut found = Findings::of(checkout)?;
        demote_other_parts(checkout.reference, &mut found.candidates);
        let kinds = found
            .candidates
            .iter()
            .flat_map(|found| found.contents.kinds());
        let groups = kinds.map(|(group, _)| group).collect();
        let own = ownership::own_groups(checkout, address, &groups)?;
        found
            .candidates
            .sort_by_cached_key(|candidate| Reverse(rank(candidate, &own)));

        let mut choice = Self {
            problems: found.problems,
            passed_over: found.passed_over,
            ..Self::default()
        };
        for mut candidate in found.candidates {
            if !choice.wants(&candidate, &own) {
                choice.others.push(candidate);
            } else if let Err(failure) = complete(checkout, &mut candidate) {
                let (place, error) = (candidate.place, failure.into_diagnostic());
                choice.problems.push(Problem { place, error });
            } else {
                choice.chosen.push(candidate);
            }
        }
        for (form, problem) in found.unrendered {
            let inside = found
                .mentions
                .iter()
                .filter(|path| is_within(path, &problem.place));
            // A copy may well lack a kustomization's patches, but seldom differs from a chart.
            if form == Form::Kustomization || !choice.replaces(&problem.place, inside.count()) {
                let message = format!(
                    "`init` must look into `{}` to choose the CRDs: {}",
                    shown(&problem.place),
                    problem.error.message()
                );
                return Err(Diagnostic::error(message)
                    .with_hint("install it, and run `init` again")
                    .into());
            }
            choice.problems.push(problem);
        }
        match choice.chosen.is_empty() {
            true => Err(choice.nothing_found(checkout).into()),
            false => Ok(choice),
        }
    }

    /// After the best place, a repository with several components has more that are its own.
    fn wants(&self, candidate: &Candidate, own: &BTreeSet<String>) -> bool {
        let kinds = candidate.contents.kinds();
        let is_apart = |chosen: &Candidate| chosen.contents.kinds().is_disjoint(&kinds);
        self.chosen.is_empty()
            || (candidate.standing == Standing::Main
                && candidate.form != Form::File
                && is_about_crds(&candidate.place)
                && kinds.iter().all(|(group, _)| own.contains(*group))
                && self.chosen.iter().all(is_apart))
    }

    /// Whether the chosen places are outside a chart, and have a kind for each of its CRDs.
    fn replaces(&self, chart: &str, crds: usize) -> bool {
        let outside = self
            .chosen
            .iter()
            .filter(|chosen| !is_within(&chosen.place, chart));
        outside
            .map(|chosen| chosen.contents.kinds().len())
            .sum::<usize>()
            >= crds
    }

    fn nothing_found(&self, checkout: &Checkout<'_>) -> Diagnostic {
        let (address, reference) = (checkout.repository.shown(), checkout.reference);
        match self.problems.first() {
            Some(Problem { place, error }) => Diagnostic::error(format!(
                "{address} has no CRD that can be read at {reference}; `{}`: {}",
                shown(place),
                error.message()
            )),
            None => Diagnostic::error(format!("{address} has no CRD at {reference}")),
        }
        .with_hint("name another tag with `--ref`, or give the URL of a file that the project attaches to its releases")
    }
}

/// A tag such as `widget-1.2.3` releases the folder `widget`. The rest of its commit may be half finished.
fn demote_other_parts(reference: &str, candidates: &mut [Candidate]) {
    let part = Tag::parse(reference).and_then(|tag| tag.part());
    let is_released =
        |candidate: &Candidate| candidate.place.split('/').any(|name| Some(name) == part);
    if candidates.iter().any(is_released) {
        for other in candidates.iter_mut().filter(|other| !is_released(other)) {
            other.standing = other.standing.min(Standing::OtherRelease);
        }
    }
}

/// The greater is the better source. `own` are the project's groups, if any are known.
fn rank(candidate: &Candidate, own: &BTreeSet<String>) -> impl Ord + use<> {
    let Candidate {
        place, contents, ..
    } = candidate;
    let is_own = |group: &str| own.is_empty() || own.contains(group);
    let kinds = contents.kinds();
    let own_kinds = kinds.iter().filter(|(group, _)| is_own(group)).count();
    let own_versions = contents.versions.iter().filter(|[group, ..]| is_own(group));
    let release = version_in(place).filter(|_| candidate.standing == Standing::OtherRelease);
    let coverage = (own_kinds, own_versions.count(), Reverse(kinds.len()));
    // Some copies leave out the descriptions, to be small enough for `kubectl apply`.
    let fidelity = (contents.webhooks, is_described(contents));
    let convenience = (candidate.form, is_about_crds(place), Reverse(place.len()));
    (
        own_kinds > 0,
        candidate.standing,
        release,
        coverage,
        fidelity,
        convenience,
    )
}

/// A stripped copy still describes a few columns and fields of each version.
fn is_described(contents: &Contents) -> bool {
    contents.descriptions > 8 * contents.versions.len()
}

/// Finishes a candidate's keys, and checks that `generate` can read what they name.
fn complete(checkout: &Checkout<'_>, candidate: &mut Candidate) -> Result<(), Failure> {
    if candidate.form == Form::Folder {
        folders::add_linked(checkout, candidate)?;
        folders::exclude_others(checkout, candidate)?;
    }
    let mut report = Report::default();
    Catalog::read(&checkout.read(&candidate.keys)?, &mut report);
    report.finish().map_err(first_error)?;
    Ok(())
}
