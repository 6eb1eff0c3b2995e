//! The command line: a file for each command, which takes flags and prints a report.

mod common_flags;
mod diff;
mod generate;
mod host;
mod init;
mod options;
mod publish;
mod terminal;
mod update;
mod verdict;
mod xtask;

// An xtask embeds the commands above. Only the binary has these.
#[cfg(feature = "cli")]
mod binary;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod print;
#[cfg(feature = "cli")]
mod validate;

use std::process::ExitCode;

#[cfg(feature = "cli")]
pub use binary::main;
use common_flags::mode;
pub use host::Host;
use verdict::{Verdict, exit_code};

/// A command with its flags. Embed it in your own parser as a clap subcommand.
#[derive(Debug, clap::Subcommand)]
// Otherwise the comment above would open the help of a parser that has none.
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub enum Command {
    /// Write a starter config
    Init(init::Init),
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
            Self::Init(command) => command.run(host),
            Self::Generate(command) => command.run(host),
            Self::Diff(command) => command.run(host),
            Self::Update(command) => command.run(host),
            Self::Publish(command) => command.run(host),
        })
    }
}
