//! `diff`.

use std::path::{Path, PathBuf};

use super::{Host, Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::lifecycle::diff;
use crate::options::{Layout, Options, UnknownFields};
use crate::project::config::Config;
use crate::read::catalog::Catalog;
use crate::read::input;
use crate::workers;

/// The flags of `diff`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Exits with 1 if a change breaks Rust users or the wire.

Examples:
  crdsmith diff v1.2/crds v1.3/crds
  crdsmith diff old.yaml new.yaml --non-exhaustive --format markdown
  git show HEAD:crd.yaml | crdsmith diff - crd.yaml --format json")]
pub struct Diff {
    /// The earlier CRDs or OpenAPI v3 documents: a file, a folder, or - for standard input
    old: PathBuf,

    /// The later ones
    new: PathBuf,

    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Where the crate's types are defined
    #[arg(long, value_enum, default_value = "nested")]
    layout: Layout,

    /// What the crate does with fields that the schema does not declare
    #[arg(long, value_enum, value_name = "ACTION", default_value = "drop")]
    unknown_fields: UnknownFields,

    /// The crate's structs are #[non_exhaustive], so that a new field breaks no user
    #[arg(long)]
    non_exhaustive: bool,

    /// The crate's `spec` fields are plain, even where the schema lets them be absent
    #[arg(long)]
    require_spec: bool,

    /// The crate has no builders, accessors or apply twins
    #[arg(long)]
    no_helpers: bool,

    /// Take these settings, and the overrides, from a crate of the config
    #[arg(
        long = "crate",
        value_name = "CRATE",
        conflicts_with_all = ["layout", "unknown_fields", "non_exhaustive", "require_spec", "no_helpers"]
    )]
    package: Option<String>,

    /// The config file [default: crdsmith.toml]
    #[arg(long, value_name = "FILE", requires = "package")]
    config: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

impl Diff {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        if [&self.old, &self.new]
            .iter()
            .all(|path| *path == Path::new("-"))
        {
            let error = Diagnostic::error("OLD and NEW are both standard input");
            return Err(error.with_hint("save one of them to a file").into());
        }
        let options = self.options(host)?;
        let mut report = Report::default();
        let [old, new] = workers::run(|| {
            [&self.old, &self.new].map(|path| {
                // With a report of its own, an empty side is an error whatever the other's faults.
                let mut own = Report::default();
                let catalog = Catalog::read(&input::read(&[path], &mut own), &mut own);
                report.absorb(own);
                catalog
            })
        })?;
        terminal::warn(&report.finish()?);

        let diff = diff::compare(&old, &new, &options);
        terminal::print(match self.format {
            Format::Text => diff.to_text(),
            Format::Markdown => diff.to_markdown(),
            Format::Json => {
                serde_json::to_string_pretty(&diff.to_json())
                    .map_err(|error| Diagnostic::error(format!("cannot write JSON: {error}")))?
                    + "\n"
            }
        })?;
        Ok(if diff.is_breaking() {
            Verdict::Negative
        } else {
            Verdict::Positive
        })
    }

    fn options(&self, host: &Host) -> Result<Options, Error> {
        if let Some(name) = &self.package {
            let crates = Config::load(host.config(self.config.as_deref()))?.crates;
            let names: Vec<&str> = crates.iter().map(|one| one.name.as_str()).collect();
            let package = crates.iter().find(|one| one.name == *name).ok_or_else(|| {
                Diagnostic::error(format!("the config has no crate `{name}`"))
                    .with_hint(format!("it has {}", names.join(", ")))
            })?;
            return Ok(package.options.clone());
        }
        let options = Options::default()
            .layout(self.layout)
            .unknown_fields(self.unknown_fields)
            .non_exhaustive(self.non_exhaustive)
            .require_spec(self.require_spec);
        if self.no_helpers {
            return Ok(options.helpers([]));
        }
        Ok(options)
    }
}
