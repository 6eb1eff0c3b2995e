//! Checks manifests as the API server would.

mod built_in;
mod checker;
mod go_types;
mod lines;
mod objects;
mod old_objects;
mod results;
mod selection;
mod suggestions;
mod summary;
mod targets;
mod typos;

use std::path::PathBuf;

use crdsmith_runtime::validate::KubernetesVersion;
use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Report};
use crate::read::catalog::Catalog;
use crate::read::input::Input;
use crate::read::syntax;
use checker::Checker;
use old_objects::OldObjects;
use results::ObjectResult;

pub(crate) use results::CheckedFile;
pub(crate) use selection::{KindName, Selection};
pub(crate) use summary::Summary;

/// An object can have a thousand errors. Once a file has this many, each further object keeps only its first.
const MAX_ERRORS_PER_FILE: usize = 100_000;

pub(crate) struct Request {
    pub manifests: Vec<PathBuf>,
    /// The objects that the manifests replace.
    pub old: Vec<PathBuf>,
    pub selection: Selection,
    pub release: KubernetesVersion,
}

/// An unreadable manifest is added to `report`, and the others are still checked. Nothing is checked if
/// `report` already has an error, or if the old objects cannot be read.
pub(crate) fn manifests(
    catalog: &Catalog,
    request: &Request,
    report: &mut Report,
) -> Vec<CheckedFile> {
    let old_objects = OldObjects::read(&request.old, &request.selection, catalog, report);
    let can_check = !report.has_errors();
    let inputs = request.selection.read(&request.manifests, report);
    if !can_check {
        (inputs.into_iter()).for_each(|(_, input)| _ = report.note(input));
        return Vec::new();
    }
    let checker = Checker::new(catalog, &old_objects, request);
    let check = |(name, input): (String, Result<Input, Diagnostic>)| {
        let mut report = Report::default();
        let content = input.and_then(|input| check_file(&checker, catalog, &input, &mut report));
        if let Err(error) = &content {
            report.push(error.clone());
        }
        (CheckedFile { name, content }, report)
    };
    let (files, reports): (Vec<_>, Vec<_>) = inputs.into_par_iter().map(check).unzip();
    for file_report in reports {
        report.absorb(file_report);
    }
    if let Some(error) = Summary::of(&files)
        .nothing_checked()
        .filter(|_| !report.has_errors())
    {
        report.push(error);
    }
    files
}

fn check_file(
    checker: &Checker,
    catalog: &Catalog,
    input: &Input,
    report: &mut Report,
) -> Result<Vec<ObjectResult>, Diagnostic> {
    // A failed command earlier in a pipe leaves empty input, which must not pass.
    if input.is_named && input.file.text().trim().is_empty() {
        return Err(Diagnostic::error("the file is empty").with_file(&input.file));
    }
    let (mut results, mut error_count) = (Vec::new(), 0);
    let documents = syntax::load(&input.file)?;
    objects::check_count(&documents, catalog).map_err(|error| error.with_file(&input.file))?;
    for document in documents {
        let mut is_used = false;
        objects::visit(&document.json, catalog, &mut |object| {
            if let Some(mut result) = checker.check(object, input, report) {
                is_used |= result.skip.is_none();
                if error_count > MAX_ERRORS_PER_FILE {
                    result.errors.truncate(1);
                    result.errors.shrink_to_fit();
                }
                error_count += result.errors.len();
                results.push(result);
            }
        });
        for warning in document.lints.warnings(is_used) {
            report.push(warning);
        }
    }
    Ok(results)
}
