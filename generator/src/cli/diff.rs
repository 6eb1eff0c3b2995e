//! `diff`.

use std::path::{Path, PathBuf};

use super::{Host, Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::diff;
use crate::options::{Layout, Options, UnknownFields};
use crate::project::config::Config;
use crate::project::sources::Source;

/// The flags of `diff`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Exits with 1 if a change breaks what --fail-on names.

Examples:
  crdsmith diff v1.2/crds v1.3/crds
  crdsmith diff old.yaml new.yaml --non-exhaustive --format markdown
  git show HEAD:crd.yaml | crdsmith diff - crd.yaml --format json")]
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

    /// Where the crate's types are defined
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,

    /// What the crate does with fields that the schema does not declare
    #[arg(long, value_enum, value_name = "ACTION", default_value_t)]
    unknown_fields: UnknownFields,

    /// The crate's structs are #[non_exhaustive], so that a new field breaks no user
    #[arg(long)]
    non_exhaustive: bool,

    /// The crate's `spec` fields are plain, even where the schema lets them be absent
    #[arg(long)]
    require_spec: bool,

    /// The crate uses k8s-openapi's types wherever a schema provably is one
    #[arg(long)]
    built_in_types: bool,

    /// The crate boxes optional structs
    #[arg(long)]
    compact: bool,

    /// The crate has no builders, accessors or apply twins
    #[arg(long)]
    no_helpers: bool,

    /// Take these settings, and the overrides, from a crate of the config
    #[arg(
        long = "crate",
        value_name = "CRATE",
        conflicts_with_all = ["layout", "unknown_fields", "non_exhaustive", "require_spec", "built_in_types", "compact", "no_helpers"]
    )]
    package: Option<String>,

    /// The config file [default: crdsmith.toml, here or in a folder above]
    #[arg(long, value_name = "FILE", requires = "package")]
    config: Option<PathBuf>,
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
        let (options, sources) = self.settings(host)?;
        let (diff, warnings) = diff::compare_paths(&self.old, &self.new, &options, &sources)?;
        terminal::warn(&warnings);
        let bump = diff.bump().to_string();
        terminal::print(match self.format {
            Format::Text => diff.to_text(&bump),
            Format::Markdown => diff.to_markdown(&bump),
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

    fn settings(&self, host: &Host) -> Result<(Options, Vec<Source>), Error> {
        if let Some(name) = &self.package {
            let config = Config::load(host.config(self.config.as_deref()))?;
            let package = config.find(name)?;
            return Ok((package.options.clone(), package.sources.clone()));
        }
        let options = Options::default()
            .layout(self.layout)
            .unknown_fields(self.unknown_fields)
            .non_exhaustive(self.non_exhaustive)
            .require_spec(self.require_spec)
            .built_in_types(self.built_in_types)
            .compact(self.compact);
        if self.no_helpers {
            return Ok((options.helpers([]), Vec::new()));
        }
        Ok((options, Vec::new()))
    }
}
