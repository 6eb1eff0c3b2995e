//! `generate`, with or without a config.

use std::path::PathBuf;

use super::common_flags::CommonFlags;
use super::options::{OptionFlags, Verbosity, require_paths};
use super::{Host, Verdict, terminal};
use crate::diagnostic::{Error, count};
use crate::lifecycle::generate::{self, Request};
use crate::lifecycle::run::{Effect, Run};
use crate::options::Options;
use crate::project::config::Config;
use crate::project::generate::{CrateSummary, Generated, Written};

/// The flags of `generate`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  crdsmith generate
  crdsmith generate --check
  crdsmith generate crds/ --out generated --name my-crds
  kubectl get crd -o yaml | crdsmith generate - --out generated --name cluster")]
#[command(mut_args = require_paths)]
pub struct Generate {
    /// CRDs or OpenAPI documents: files, folders, or - for standard input
    #[arg(value_name = "PATH", requires_all = ["out", "name"], conflicts_with = "config")]
    paths: Vec<PathBuf>,

    /// The config file [default: crdsmith.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Generate only this crate, and leave the others as they are. May be repeated
    #[arg(
        short,
        long = "package",
        value_name = "CRATE",
        conflicts_with = "paths"
    )]
    packages: Vec<String>,

    /// The folder for the crates [default: the config's `out`]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The name of the crate that is generated from the paths
    #[arg(long, value_name = "CRATE", requires = "paths")]
    name: Option<String>,

    /// Write nothing, and exit with 1 if the output is stale
    #[arg(long)]
    check: bool,

    /// Fail rather than fetch a source that is not in the cache
    #[arg(long)]
    offline: bool,

    /// Finish the other crates when one fails, and then exit with 2
    #[arg(long)]
    keep_going: bool,

    #[command(flatten)]
    common: CommonFlags,

    #[command(flatten)]
    options: OptionFlags,

    #[command(flatten)]
    verbosity: Verbosity,
}

impl Generate {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        self.common.apply_quiet();
        let progress = terminal::progress("Generating", 1);
        let request = Request {
            crates: &self.packages,
            omits_helpers: self.options.no_helpers,
            policy: self.common.policy(self.check, self.keep_going),
            on_start: &|crates| {
                progress.set_position(0);
                progress.set_length(crates as u64);
            },
            on_done: &|| progress.inc(1),
        };
        let done = generate::run(|| Ok(self.config(host)?.offline(self.offline)), &request);
        drop(progress);
        let (run, effect) = done?;
        terminal::warn(run.generated.warnings());
        for summary in &run.generated.summaries {
            self.verbosity.explain(&summary.explanations);
        }
        let verdict = match &effect {
            // The crates that failed may be stale, so nothing is called up to date.
            Effect::Stale(stale) if stale.is_empty() => {
                run.failures.finish()?;
                terminal::status("The output is up to date.\n")?;
                return Ok(Verdict::Positive);
            }
            Effect::Stale(stale) => report_stale(stale, host)?,
            Effect::Written(written) => {
                report_written(&run, written)?;
                terminal::status(usage(&run.config, &run.generated))?;
                Verdict::Positive
            }
        };
        run.failures.finish()?;
        Ok(verdict)
    }

    fn config(&self, host: &Host) -> Result<Config, Error> {
        if let (Some(name), Some(out)) = (&self.name, &self.out) {
            let options = self.options.apply_to(Options::default());
            return Config::for_crate(name, &self.paths, out, options);
        }
        let config = Config::load(host.config(self.config.as_deref()))?;
        Ok(self.out.iter().fold(config, Config::with_out))
    }
}

fn report_stale(stale: &[PathBuf], host: &Host) -> Result<Verdict, Error> {
    let names: String = stale
        .iter()
        .map(|path| format!("stale: {}\n", path.display()))
        .collect();
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let arguments = arguments
        .skip_while(|argument| argument != "generate")
        .filter(|argument| argument != "--check");
    let quoted = |argument: String| shlex::try_quote(&argument).unwrap_or_default().into_owned();
    let command: Vec<String> = [host.program.clone()]
        .into_iter()
        .chain(arguments.map(quoted))
        .collect();
    let (files, command) = (count(stale.len(), "file"), command.join(" "));
    terminal::print(format_args!(
        "{names}{files} out of date; run `{command}`\n"
    ))?;
    Ok(Verdict::Negative)
}

pub(super) fn report_written(run: &Run, outcome: &Written) -> Result<(), Error> {
    let config = &run.config;
    for summary in &run.generated.summaries {
        let folder = config.out.join(&summary.name);
        let (resources, types) = (
            count(summary.resources, "resource"),
            count(summary.types, "type"),
        );
        terminal::status(format_args!(
            "Generated {}: {resources}, {types}\n",
            folder.display()
        ))?;
        suggest_sharing(config, summary);
    }
    let (written, unchanged, removed) = (
        count(outcome.written, "file"),
        outcome.unchanged,
        outcome.removed,
    );
    Ok(terminal::status(format_args!(
        "{written} written, {unchanged} unchanged, {removed} removed\n"
    ))?)
}

fn suggest_sharing(config: &Config, summary: &CrateSummary) {
    if summary.repeats * 2 > summary.types {
        let switch = if config.paths.is_some() {
            "layout = \"shared\""
        } else {
            "--layout shared"
        };
        let CrateSummary {
            name,
            repeats,
            types,
            ..
        } = summary;
        terminal::note(format_args!(
            "note: {repeats} of the {types} types in {name} repeat another; `{switch}` defines each once, and builds faster"
        ));
    }
}

fn usage(config: &Config, generated: &Generated) -> String {
    let first = generated.summaries.first();
    let Some((package, summary)) = first
        .and_then(|summary| config.find(&summary.name).ok())
        .zip(first)
    else {
        return String::new();
    };
    let folder = toml::Value::from(config.out.join(&package.name).display().to_string());
    let (name, k8s_openapi) = (&package.name, package.options.k8s_openapi);
    let kubernetes = summary.kubernetes.feature();
    let import = summary
        .example_import
        .as_ref()
        .map(|line| format!("\nand to your code:\n\n    {line}\n"));
    format!(
        "\nTo use it, add to your Cargo.toml:\n\n    {name} = {{ path = {folder} }}\n    \
         k8s-openapi = {{ version = \"{k8s_openapi}\", features = [\"{kubernetes}\"] }}\n{}",
        import.unwrap_or_default()
    )
}
