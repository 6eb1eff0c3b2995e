//! The command line of the `crdsmith` binary.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::host::DEFAULT_CONFIG;
use super::verdict::EXIT_STATUSES;
use super::{Command, Host, Verdict, exit_code, import, print, terminal, validate};
use crate::diagnostic::Error;

/// Turns Kubernetes CRDs into Rust crates that lose nothing and build quickly
#[derive(Parser)]
#[command(
    name = "crdsmith",
    version,
    after_help = EXIT_STATUSES
)]
struct Cli {
    #[command(subcommand)]
    command: AnyCommand,

    /// Print only results, warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    FromConfig(Command),
    /// Print one module on standard output, to paste or include!
    Print(print::Print),
    /// Check manifests against their CRDs, offline, as the API server would
    Validate(validate::Validate),
    /// Save CRDs or OpenAPI documents from a cluster
    Import(import::Import),
    /// Print the completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let (cli, host) = (Cli::parse(), Host::new("crdsmith", DEFAULT_CONFIG));
    terminal::set_quiet(cli.quiet);
    exit_code(match cli.command {
        AnyCommand::FromConfig(command) => return command.run(&host),
        AnyCommand::Print(command) => command.run(),
        AnyCommand::Validate(command) => command.run(&host),
        AnyCommand::Import(command) => command.run(),
        AnyCommand::Completions { shell } => completions(shell),
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Verdict, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "crdsmith", &mut script);
    terminal::print(String::from_utf8_lossy(&script))?;
    Ok(Verdict::Positive)
}
