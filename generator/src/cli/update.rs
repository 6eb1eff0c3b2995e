//! `update`.

use std::path::PathBuf;

use super::common_flags::CommonFlags;
use super::{Host, Verdict, generate, terminal};
use crate::diagnostic::{Error, count};
use crate::lifecycle::diff::{Bump, Carry};
use crate::lifecycle::release::{Wishes, notes};
use crate::lifecycle::run::Effect;
use crate::lifecycle::update::{self, CrateUpdate, Request, Target};

/// The flags of `update`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  crdsmith update
  crdsmith update my-crds --to v1.5.0
  crdsmith update --latest --format markdown > pull-request.md")]
pub struct Update {
    /// The crates to update [default: all]
    #[arg(value_name = "CRATE")]
    crates: Vec<String>,

    /// Move the sources to this tag, branch or commit
    #[arg(long, value_name = "REF")]
    to: Option<String>,

    /// Move each source that is at a release's tag to the newest release
    #[arg(long, conflicts_with = "to")]
    latest: bool,

    /// Count a change to hand-written files as this, whatever crdsmith finds in them
    #[arg(long, value_enum, value_name = "BUMP")]
    extras_bump: Option<Bump>,

    /// Drop the choices that keep earlier releases working, as one breaking release
    #[arg(long)]
    fresh: bool,

    /// Report, and change nothing
    #[arg(long)]
    dry_run: bool,

    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// The config file [default: crdsmith.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Finish the other crates when one fails, and then exit with 2
    #[arg(long)]
    keep_going: bool,

    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    /// The release notes alone, for a pull request
    Markdown,
}

impl Update {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        self.common.apply_quiet();
        let request = Request {
            config: &host.config(self.config.as_deref()),
            crates: &self.crates,
            target: match self.to {
                Some(reference) => Target::Ref(reference),
                None if self.latest => Target::Latest,
                None => Target::Same,
            },
            wishes: Wishes {
                extras_bump: self.extras_bump,
                carry: Carry::unless(self.fresh),
            },
            policy: self.common.policy(self.dry_run, self.keep_going),
        };
        let progress = terminal::progress("Updating", 1);
        let done = update::run(&request);
        drop(progress);
        let (report, run, effect) = done?;
        terminal::warn(run.generated.warnings());
        terminal::warn(&report.unlisted);
        for update in &report.updates {
            match (self.format, &update.changes) {
                (Format::Text, None) => terminal::status(text(update))?,
                (Format::Text, Some(_)) => terminal::print(text(update))?,
                (Format::Markdown, _) => terminal::print(markdown(update))?,
            }
            let (name, kept) = (&update.package.name, update.package.choices.count());
            if update.changes.is_some() && kept > 0 {
                let kept = count(kept, "choice");
                terminal::note(format_args!(
                    "note: {name} keeps {kept} of earlier releases; `update --fresh` drops all, as a major release"
                ));
            }
        }
        match (&effect, self.format) {
            (Effect::Stale(stale), _) => {
                let files = count(stale.len(), "file");
                terminal::note(format_args!("note: a dry run; {files} would change"));
            }
            (Effect::Written(written), Format::Text) => generate::report_written(&run, written)?,
            (Effect::Written(_), Format::Markdown) => {}
        }
        if self.format == Format::Markdown {
            for warning in &report.unlisted {
                terminal::print(format_args!("**Warning:** {}\n\n", warning.message()))?;
            }
        }
        run.failures.finish()?;
        Ok(Verdict::Positive)
    }
}

fn text(update: &CrateUpdate) -> String {
    let (name, version) = (&update.package.name, &update.package.version);
    let Some(changes) = &update.changes else {
        return match update.has_moved {
            true => format!("{name} stays at {version}: the new ref has the same schemas\n"),
            false => format!("{name} {version} is up to date\n"),
        };
    };
    let mut lines = vec![format!("{name} {} -> {version}", changes.previous)];
    lines.extend(changes.remarks.iter().map(|(_, text)| text.clone()));
    lines.push(match &changes.diff {
        Some(diff) => diff.to_text(changes.bump),
        None => format!("Bump: {}.", changes.bump),
    });
    format!("{}\n\n", lines.join("\n").trim_end())
}

fn markdown(update: &CrateUpdate) -> String {
    let (name, version) = (&update.package.name, &update.package.version);
    match &update.changes {
        Some(changes) => {
            let body = notes::body(&update.package, changes);
            format!("## {name} {} to {version}\n\n{body}\n", changes.previous)
        }
        None if update.has_moved => {
            format!("## {name} {version}\n\nThe new ref has the same schemas.\n\n")
        }
        None => String::new(),
    }
}
