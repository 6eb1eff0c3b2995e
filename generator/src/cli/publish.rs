//! `publish`.

use std::path::PathBuf;
use std::time::Duration;

use super::common_flags::CommonFlags;
use super::{Host, Verdict, mode, terminal};
use crate::diagnostic::{Diagnostic, Error, count};
use crate::lifecycle::publish::{self, Event, Outcome, Request};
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

    /// Publish over an earlier compatible version that the lock does not account for
    #[arg(long)]
    assume_compatible: bool,

    /// The config file [default: crdsmith.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    common: CommonFlags,
}

impl Publish {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        self.common.apply_quiet();
        let config = Config::load(host.config(self.config.as_deref()))?;
        let request = Request {
            crates: &self.crates,
            registry: self.registry.as_deref(),
            mode: mode(self.dry_run),
            builds: !self.no_verify,
            is_locked: self.common.locked,
            is_quiet: self.common.quiet,
            assumes_compatible: self.assume_compatible,
        };
        match publish::run(&config, &request, &report)? {
            Outcome::Done => return Ok(Verdict::Positive),
            Outcome::Refused(refusals) => terminal::warn(&refusals),
            Outcome::Stale(stale) => {
                let (files, first) = (count(stale.len(), "file"), stale[0].display());
                let message = format!("the output is stale: {files}, such as {first}");
                let hint = format!("run `{0} update` or `{0} generate`", host.program);
                terminal::eprint(Diagnostic::error(message).with_hint(hint));
            }
        }
        Ok(Verdict::Negative)
    }
}

fn report(event: Event<'_>) -> Result<(), Diagnostic> {
    match event {
        Event::Skipped(package) => {
            terminal::status(format_args!("Skipped {package}: already published\n"))?
        }
        Event::Yanked(package) => terminal::print(format_args!(
            "Skipped {package}: it is yanked, so raise `version` to publish it again\n"
        ))?,
        Event::ExpectedWait(wait) => terminal::print(format_args!(
            "At the public registry's rate limits, this takes {}\n",
            in_words(wait)
        ))?,
        Event::WouldPublish(package) => terminal::print(format_args!("Would publish {package}\n"))?,
        Event::Published(package) => terminal::status(format_args!("Published {package}\n"))?,
        Event::Uploading(package) => terminal::note(format_args!("Uploading {package}")),
        Event::Waiting(package, wait) => terminal::note(format_args!(
            "note: the registry limits its rate; {package} waits {} s",
            wait.as_secs()
        )),
        Event::LockChanged => {
            terminal::eprint("note: the lock now records what was published; commit it")
        }
        Event::Warning(warning) => terminal::warn(&[warning]),
    }
    Ok(())
}

fn in_words(wait: Duration) -> String {
    match wait.as_secs().div_ceil(60) as usize {
        0 => "no extra time".to_owned(),
        minutes @ ..120 => format!("about {}", count(minutes, "minute")),
        minutes => format!("about {}", count((minutes + 30) / 60, "hour")),
    }
}
