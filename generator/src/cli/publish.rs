//! `publish`.

use std::path::PathBuf;

use super::terminal::{self, count};
use super::{Host, Verdict};
use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::publish::Plan;
use crate::project::config::Config;

/// The flags of `publish`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  crdsmith publish --dry-run
  crdsmith publish my-crds --registry company")]
pub struct Publish {
    /// The crates to publish [default: all]
    #[arg(value_name = "CRATE")]
    crates: Vec<String>,

    /// A registry in Cargo's configuration [default: Cargo's default]
    #[arg(long, value_name = "NAME")]
    registry: Option<String>,

    /// Run every check, and upload nothing
    #[arg(long)]
    dry_run: bool,

    /// Do not build the crates first
    #[arg(long)]
    no_verify: bool,

    /// The config file [default: crdsmith.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Publish {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        let config = Config::load(host.config(self.config.as_deref()))?;
        let crates = config.select(&self.crates)?;
        let generated = config.generate()?;
        let stale = generated.stale_files()?;
        if let Some(first) = stale.first() {
            let (files, first) = (count(stale.len(), "file"), first.display());
            let error = Diagnostic::error(format!("the output is stale: {files}, such as {first}"));
            let hint = format!("run `{0} update` or `{0} generate`", host.program);
            terminal::tell(error.with_hint(hint));
            return Ok(Verdict::Negative);
        }
        let registry = self
            .registry
            .or_else(|| std::env::var("CARGO_REGISTRY_DEFAULT").ok());
        let plan = Plan::new(&config, &generated, &crates, registry.as_deref())?;
        if !plan.refusals.is_empty() {
            terminal::warn(&plan.refusals);
            return Ok(Verdict::Negative);
        }
        for package in &plan.present {
            terminal::print(format_args!("Skipped {package}: already published\n"))?;
        }
        plan.check(!self.no_verify)?;
        for package in &plan.missing {
            if self.dry_run {
                terminal::print(format_args!("Would publish {package}\n"))?;
                continue;
            }
            terminal::tell(format_args!("Uploading {package}"));
            plan.upload(package, &|text| {
                terminal::tell(format_args!("note: {text}"))
            })?;
            terminal::print(format_args!("Published {package}\n"))?;
            if plan.record(package)? {
                terminal::tell("note: the lock now records what was published; commit it");
            }
        }
        Ok(Verdict::Positive)
    }
}
