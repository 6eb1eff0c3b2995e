//! Judges manifests as the API server would.

mod built_in;
mod earlier;
mod findings;
mod go_types;
mod judge;
mod lines;
mod meant_fields;
mod objects;
mod selection;
mod slips;
mod tally;
mod targets;

use std::path::PathBuf;

use crdsmith_runtime::validate::KubernetesVersion;
use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Report};
use crate::read::catalog::Catalog;
use crate::read::input::Input;
use crate::read::syntax;
use earlier::Earlier;
use findings::Finding;
use judge::Judge;

pub(crate) use findings::CheckedFile;
pub(crate) use selection::{KindName, Selection};
pub(crate) use tally::Tally;

/// Each object may have a thousand errors. Past this many in a file, each keeps only its first.
const MOST_FAULTS: usize = 100_000;

pub(crate) struct Request {
    pub manifests: Vec<PathBuf>,
    /// The objects that the manifests replace.
    pub old: Vec<PathBuf>,
    pub selection: Selection,
    pub release: KubernetesVersion,
}

/// A broken manifest goes into `report`, and does not hold back the verdicts on the others.
/// An error that is there already, or one in the old objects, does.
pub(crate) fn manifests(
    catalog: &Catalog,
    request: &Request,
    report: &mut Report,
) -> Vec<CheckedFile> {
    let earlier = Earlier::read(&request.old, &request.selection, catalog, report);
    let can_judge = !report.has_errors();
    let inputs = request.selection.read(&request.manifests, report);
    if !can_judge {
        (inputs.into_iter()).for_each(|(_, input)| _ = report.note(input));
        return Vec::new();
    }
    let judge = Judge::new(catalog, &earlier, request);
    let check = |(name, input): (String, Result<Input, Diagnostic>)| {
        let mut report = Report::default();
        let content = input.and_then(|input| check_file(&judge, catalog, &input, &mut report));
        if let Err(error) = &content {
            report.push(error.clone());
        }
        (CheckedFile { name, content }, report)
    };
    let (files, reports): (Vec<_>, Vec<_>) = inputs.into_par_iter().map(check).unzip();
    reports.into_iter().for_each(|one| report.absorb(one));
    if let Some(error) = Tally::of(&files)
        .nothing_checked()
        .filter(|_| !report.has_errors())
    {
        report.push(error);
    }
    files
}

fn check_file(
    judge: &Judge,
    catalog: &Catalog,
    input: &Input,
    report: &mut Report,
) -> Result<Vec<Finding>, Diagnostic> {
    // This is what a failed command leaves in a pipe.
    if input.is_named && input.file.text().trim().is_empty() {
        return Err(Diagnostic::error("the file is empty").of(&input.file));
    }
    let (mut findings, mut faults) = (Vec::new(), 0);
    let documents = syntax::load(&input.file)?;
    objects::check_count(&documents, catalog).map_err(|error| error.of(&input.file))?;
    for document in documents {
        let mut is_used = false;
        objects::visit(&document.json, catalog, &mut |object| {
            if let Some(mut finding) = judge.check(object, input, report) {
                is_used |= finding.skip.is_none();
                if faults > MOST_FAULTS {
                    finding.errors.truncate(1);
                    finding.errors.shrink_to_fit();
                }
                faults += finding.errors.len();
                findings.push(finding);
            }
        });
        for warning in document.surprises.warnings(is_used) {
            report.push(warning);
        }
    }
    Ok(findings)
}
