//! `validate`.

use std::path::{Path, PathBuf};

use super::{Verdict, terminal};
use crate::check::{self, Tally};
use crate::diagnostic::{Diagnostic, Error, Report};

#[derive(clap::Args)]
pub(super) struct Validate {
    /// CRDs or OpenAPI documents: a file, a folder, or - for standard input. May be repeated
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
        let files = check::manifests(&self.schemas, &self.manifests, &mut report);
        for file in &files {
            for (index, finding) in file.findings.iter().enumerate() {
                terminal::print(match self.format {
                    Format::Text => finding.to_text(&file.name),
                    Format::Json => finding.to_json(&file.name, index),
                })?;
            }
        }
        let tally = Tally::of(&files);
        terminal::warn(&report.finish()?);
        match self.format {
            Format::Text => terminal::print(format_args!("{}\n", summary(&tally)))?,
            Format::Json => terminal::tell(summary(&tally)),
        }
        Ok(match tally.invalid {
            0 => Verdict::Positive,
            _ => Verdict::Negative,
        })
    }
}

fn summary(tally: &Tally) -> String {
    let Tally {
        valid,
        invalid,
        skipped,
    } = tally;
    let total = terminal::count(valid + invalid + skipped, "document");
    format!("{total}: {valid} valid, {invalid} invalid, {skipped} skipped")
}
