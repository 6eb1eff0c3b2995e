//! `diff`.

use std::path::{Path, PathBuf};

use super::options::OptionFlags;
use super::{Host, Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::diff::{self, Carry, ComparedCrate};
use crate::options::Options;
use crate::project::config::{Config, Crate};
use crate::project::lock::Lock;

/// The flags of `diff`.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The crate's settings come from the config, if there is one, and flags override them.
Exits with 1 if a change breaks what --fail-on names.

Examples:
  crdsmith diff v1.2/crds v1.3/crds
  crdsmith diff old.yaml new.yaml --non-exhaustive --format markdown
  git show HEAD:crd.yaml | crdsmith diff - crd.yaml --format json"
)]
pub struct Diff {
    /// The earlier CRDs or OpenAPI documents: a file, a folder, or - for standard input
    old: PathBuf,

    /// The later ones
    new: PathBuf,

    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Which breaks give the exit status 1
    #[arg(long, value_enum, value_name = "BREAKS", default_value = "any")]
    fail_on: Breaks,

    /// Keep none of the old crate's choices, as `update --fresh`, `print` and a build.rs do
    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    options: OptionFlags,

    /// The crate of the config that the schemas are for [default: the one that fares worst]
    #[arg(long = "crate", value_name = "CRATE")]
    package: Option<String>,

    /// The config file [default: crdsmith.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read no config, for schemas that have nothing to do with it
    #[arg(long, conflicts_with_all = ["package", "config"])]
    no_config: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Breaks {
    /// Of stored objects and requests
    Wire,
    /// Of code that uses the crate
    Rust,
    /// Of either
    Any,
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
        let subjects = self.subjects(host)?;
        let (subject, diff, warnings) =
            diff::compare_paths([&self.old, &self.new], &subjects, Carry::unless(self.fresh))?;
        terminal::warn(&warnings);
        if let Some(name) = subject.name.as_ref().filter(|_| !subject.is_named) {
            terminal::note(format_args!(
                "note: judged with the settings of the crate `{name}`"
            ));
        }
        terminal::print(match self.format {
            Format::Text => diff.to_text(diff.bump()),
            Format::Markdown => diff.to_markdown(),
            Format::Json => {
                serde_json::to_string_pretty(&diff.to_json())
                    .map_err(|error| Diagnostic::error(format!("cannot write JSON: {error}")))?
                    + "\n"
            }
        })?;
        let fails = match self.fail_on {
            Breaks::Wire => diff.breaks_wire(),
            Breaks::Rust => diff.breaks_rust(),
            Breaks::Any => diff.breaks_wire() || diff.breaks_rust(),
        };
        Ok(if fails {
            Verdict::Negative
        } else {
            Verdict::Positive
        })
    }

    fn subjects(&self, host: &Host) -> Result<Vec<ComparedCrate>, Error> {
        let file = host.config(self.config.as_deref());
        let is_asked_for = self.package.is_some() || self.config.is_some();
        if self.no_config || !(is_asked_for || file.exists()) {
            let options = self.options.apply_to(Options::default());
            return Ok(vec![ComparedCrate {
                options,
                ..ComparedCrate::default()
            }]);
        }
        let config = Config::load(file)?;
        let crates = match &self.package {
            Some(name) => vec![config.find(name)?],
            None => config.candidates_for(&[&self.old, &self.new]),
        };
        let lock = Lock::load(&config)?;
        let subject = |package: &Crate| ComparedCrate {
            name: Some(package.name.clone()),
            options: self.options.apply_to(package.options.clone()),
            choices: lock.choices(&package.name),
            sources: package.sources.clone(),
            is_named: self.package.is_some(),
        };
        Ok(crates.into_iter().map(subject).collect())
    }
}
