//! `validate`.

mod findings;
mod judge;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::commands::{Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::input::{self, Input};
use crate::yaml;
use findings::{Finding, Tally};
use judge::Judge;

#[derive(clap::Args)]
pub(super) struct Validate {
    /// CRDs or OpenAPI v3 documents: a file, a folder, or - for standard input. May be repeated
    #[arg(long = "schema", value_name = "PATH", required = true)]
    schemas: Vec<PathBuf>,

    /// YAML or JSON to check: files, folders, or - for standard input
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,

    /// How to print the verdicts
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each error, and a count
    Text,
    /// A line of JSON for each document
    Json,
}

impl Validate {
    pub fn run(self) -> Result<Verdict, Error> {
        let paths = self.schemas.iter().chain(&self.manifests);
        if paths.filter(|path| *path == Path::new("-")).count() > 1 {
            let error =
                Diagnostic::error("`-` is given twice, but standard input can be read only once");
            return Err(error
                .with_hint("put the schemas or the manifests in a file")
                .into());
        }
        let mut report = Report::default();
        let catalog = Catalog::read(&input::read(&self.schemas, &mut report), &mut report);
        let has_schemas = !report.has_errors();
        let inputs = input::read(&self.manifests, &mut report);

        // A broken file does not hold back the verdicts on the others.
        let mut tally = Tally::default();
        if has_schemas {
            let judge = Judge::new(&catalog);
            let results: Vec<_> = inputs
                .par_iter()
                .map(|input| check_file(&judge, input))
                .collect();
            for (input, (findings, problems)) in inputs.iter().zip(results) {
                report.absorb(problems);
                for (index, finding) in findings.iter().enumerate() {
                    tally.add(finding);
                    terminal::print(match self.format {
                        Format::Text => finding.to_text(&input.name),
                        Format::Json => finding.to_json(&input.name, index),
                    })?;
                }
            }
        }
        if !report.has_errors() {
            tally
                .doubt()
                .into_iter()
                .for_each(|doubt| report.push(doubt));
        }
        terminal::warn(&report.finish()?);
        match self.format {
            Format::Text => terminal::print(format_args!("{tally}\n"))?,
            Format::Json => terminal::tell(&tally),
        }
        Ok(tally.verdict())
    }
}

fn check_file(judge: &Judge, input: &Input) -> (Vec<Finding>, Report) {
    let (mut findings, mut report) = (Vec::new(), Report::default());
    for document in report
        .note(yaml::load(&input.name, &input.text))
        .into_iter()
        .flatten()
    {
        let found_before = findings.len();
        for object in judge.objects_in(&document.json) {
            findings.extend(judge.check(object, input, &mut report));
        }
        if findings[found_before..]
            .iter()
            .any(|finding| !finding.is_skipped)
        {
            document
                .warnings
                .into_iter()
                .for_each(|warning| report.push(warning));
        }
    }
    (findings, report)
}
