//! The command line: a file for each command, which takes flags and prints a report.

mod diff;
mod generate;
mod manner;
mod options;
mod publish;
mod terminal;
mod update;

// An xtask embeds the commands above. Only the binary has these.
#[cfg(feature = "cli")]
mod binary;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod init;
#[cfg(feature = "cli")]
mod print;
#[cfg(feature = "cli")]
mod validate;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::diagnostic::Error;
use crate::lifecycle::run::Mode;

#[cfg(feature = "cli")]
pub use binary::main;

/// The program in which the commands run.
#[derive(Clone, Debug)]
pub struct Host {
    /// How a user calls it, for messages that say what to run.
    pub(crate) program: String,
    default_config: PathBuf,
}

impl Host {
    /// `program` is how a user calls it, such as `cargo xtask`.
    pub fn new(program: impl Into<String>, default_config: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            default_config: default_config.into(),
        }
    }

    /// The default is looked for in the current folder and then in those above it, as by Cargo.
    pub(crate) fn config(&self, given: Option<&Path>) -> PathBuf {
        let here = std::env::current_dir().unwrap_or_default();
        let found = || {
            let mut folders = here.ancestors();
            let steps = folders.position(|one| one.join(&self.default_config).exists());
            let up = PathBuf::from_iter(std::iter::repeat_n("..", steps.unwrap_or(0)));
            up.join(&self.default_config)
        };
        given.map_or_else(found, Path::to_owned)
    }
}

/// A command with its flags. Embed it in your own parser as a clap subcommand.
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Generate every crate in the config, or one crate from the given paths
    Generate(generate::Generate),
    /// Refetch the sources, report the changes, raise versions and regenerate
    Update(update::Update),
    /// Publish the crates that the registry does not have yet
    Publish(publish::Publish),
    /// Compare two sets of schemas: what breaks Rust users, what breaks the wire, and the bump
    Diff(diff::Diff),
}

impl Command {
    /// Runs the command, and prints its results and diagnostics.
    pub fn run(self, host: &Host) -> ExitCode {
        exit_code(match self {
            Self::Generate(command) => command.run(host),
            Self::Diff(command) => command.run(host),
            Self::Update(command) => command.run(host),
            Self::Publish(command) => command.run(host),
        })
    }
}

fn mode(changes_nothing: bool) -> Mode {
    if changes_nothing {
        Mode::Check
    } else {
        Mode::Write
    }
}

/// How a command ended that met no bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Positive,
    /// Stale output, a breaking change or an invalid manifest.
    Negative,
}

pub(crate) fn exit_code(outcome: Result<Verdict, Error>) -> ExitCode {
    match outcome {
        Ok(Verdict::Positive) => ExitCode::SUCCESS,
        Ok(Verdict::Negative) => ExitCode::from(1),
        Err(error) => {
            terminal::tell(error);
            ExitCode::from(2)
        }
    }
}
