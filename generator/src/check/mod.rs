//! Judges manifests as the API server would.

mod findings;
mod judge;
mod nulls;

use std::path::PathBuf;

use rayon::prelude::*;

use crate::diagnostic::Report;
use crate::read::catalog::Catalog;
use crate::read::input::{self, Input};
use crate::read::syntax;
use findings::Finding;
use judge::Judge;

pub(crate) use findings::{CheckedFile, Tally};

/// A broken file goes into `report`, and does not hold back the verdicts on the others.
pub(crate) fn manifests(
    schemas: &[PathBuf],
    manifests: &[PathBuf],
    report: &mut Report,
) -> Vec<CheckedFile> {
    let catalog = Catalog::read(&input::read(schemas, report), report);
    let has_schemas = !report.has_errors();
    let inputs = input::read(manifests, report);
    if !has_schemas {
        return Vec::new();
    }
    let judge = Judge::new(&catalog);
    let results: Vec<_> = inputs
        .par_iter()
        .map(|input| check_file(&judge, input))
        .collect();
    let mut files = Vec::new();
    for (input, (findings, problems)) in inputs.into_iter().zip(results) {
        report.absorb(problems);
        files.push(CheckedFile {
            name: input.file.name().to_owned(),
            findings,
        });
    }
    if let Some(doubt) = Tally::of(&files).doubt().filter(|_| !report.has_errors()) {
        report.push(doubt);
    }
    files
}

fn check_file(judge: &Judge, input: &Input) -> (Vec<Finding>, Report) {
    let (mut findings, mut report) = (Vec::new(), Report::default());
    for document in report.note(syntax::load(&input.file)).into_iter().flatten() {
        let found_before = findings.len();
        for object in judge.objects_in(&document.json) {
            findings.extend(judge.check(object, input, &mut report));
        }
        let is_used = findings[found_before..].iter().any(|one| !one.is_skipped);
        for warning in document.surprises.warnings(is_used) {
            report.push(warning);
        }
    }
    (findings, report)
}
