//! `validate`.

use std::path::{Path, PathBuf};

use crdsmith_runtime::validate::KubernetesVersion;

use super::{Host, Verdict, terminal};
use crate::check::{self, KindName, Request, Selection, Summary};
use crate::diagnostic::{Diagnostic, Error, Report, count};
use crate::project::config::Config;
use crate::read::catalog::Catalog;
use crate::workers;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if a manifest is invalid, or skipped under --deny-skipped, and with 2 if nothing was checked.

Examples:
  crdsmith validate --schema crds/ deploy/
  kustomize build overlays/prod | crdsmith validate --old live.yaml -
  crdsmith validate --deny-skipped --skip-kind Secret --exclude 'values*.yaml' deploy/"
)]
pub(super) struct Validate {
    /// YAML or JSON to check: files, folders, or - for standard input
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,

    /// CRDs or OpenAPI documents: a file, a folder, or - for standard input. May be repeated
    /// [default: the config's sources]
    #[arg(long = "schema", value_name = "PATH")]
    schemas: Vec<PathBuf>,

    /// The config whose sources are the schemas [default: crdsmith.toml]
    #[arg(long, value_name = "FILE", conflicts_with = "schemas")]
    config: Option<PathBuf>,

    /// Take only this crate's sources from the config. May be repeated
    #[arg(long = "crate", value_name = "CRATE", conflicts_with = "schemas")]
    crates: Vec<String>,

    /// Check each manifest as an update of the object of its name here. May be repeated
    #[arg(long, value_name = "PATH")]
    old: Vec<PathBuf>,

    /// Do not read the manifests whose file or folder matches. May be repeated
    #[arg(long, value_name = "GLOB", value_parser = Selection::glob)]
    exclude: Vec<globset::GlobMatcher>,

    /// Skip a kind, as Kind, group/Kind or group/version/Kind. May be repeated, or a list with commas
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    skip_kind: Vec<KindName>,

    /// Fail if a document is skipped for want of a schema
    #[arg(long)]
    deny_skipped: bool,

    /// Also check what servers after 1.34 enforce, up to this one
    #[arg(long, value_name = "VERSION", value_parser = release, default_value_t)]
    kubernetes_version: KubernetesVersion,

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

/// Also accepts the form that a server reports, such as `v1.36.2-gke.100`.
fn release(text: &str) -> Result<KubernetesVersion, &'static str> {
    let rest = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.");
    let minor = rest.and_then(|rest| rest.split(['.', '+', '-']).next()?.parse().ok());
    (minor.map(KubernetesVersion::v1)).ok_or("write a version such as 1.36")
}

impl Validate {
    pub fn run(self, host: &Host) -> Result<Verdict, Error> {
        let paths = [&self.schemas, &self.manifests, &self.old]
            .into_iter()
            .flatten();
        if paths.filter(|path| *path == Path::new("-")).count() > 1 {
            let error =
                Diagnostic::error("`-` is given twice, but standard input can be read only once");
            return Err(error.with_hint("put all but one of them in files").into());
        }
        let mut report = Report::default();
        let catalog = workers::run(|| self.catalog(host, &mut report))??.with_unrouted_kinds();
        let request = Request {
            manifests: self.manifests,
            old: self.old,
            selection: Selection {
                excluded: self.exclude,
                skipped_kinds: self.skip_kind,
                denies_skips: self.deny_skipped,
            },
            release: self.kubernetes_version,
        };
        let files = workers::run(|| check::manifests(&catalog, &request, &mut report))?;
        for file in &files {
            match self.format {
                Format::Text => file.text_lines().try_for_each(terminal::print)?,
                Format::Json => file.json_lines().try_for_each(terminal::print)?,
            }
        }
        let summary = Summary::of(&files);
        terminal::warn(&report.finish()?);
        match self.format {
            Format::Text => terminal::print(format_args!("{}\n", summary_text(&summary)))?,
            Format::Json => terminal::eprint(summary_text(&summary)),
        }
        Ok(if summary.has_errors {
            Verdict::Negative
        } else {
            Verdict::Positive
        })
    }

    fn catalog(&self, host: &Host, report: &mut Report) -> Result<Catalog, Error> {
        if !self.schemas.is_empty() {
            return Ok(Catalog::read_paths(&self.schemas, report));
        }
        let path = &host.config(self.config.as_deref());
        if self.config.is_none() && !path.exists() {
            let error =
                Diagnostic::error(format!("there is no `--schema`, and no {}", path.display()));
            return Err(error
                .with_hint("pass the CRDs with `--schema`, or name a config with `--config`")
                .into());
        }
        Config::load(path)?.catalog(&self.crates, report)
    }
}

fn summary_text(summary: &Summary) -> String {
    let Summary {
        valid,
        invalid,
        skipped,
        ..
    } = summary;
    let total = count(valid + invalid + skipped, "document");
    let counts = format!("{total}: {valid} valid, {invalid} invalid, {skipped} skipped");
    match skipped {
        0 => counts,
        _ => format!("Skipped: {}\n{counts}", summary.skipped_kinds().join(", ")),
    }
}
