//! The command line of an xtask, whose help names that program and its config.

use std::process::ExitCode;

use clap::{Arg, Parser, Subcommand};

use super::host::DEFAULT_CONFIG;
use super::verdict::EXIT_STATUSES;
use super::{Command, Host, terminal};

/// Generates, updates and publishes this repository's crates of Kubernetes types
#[derive(Parser)]
#[command(after_help = EXIT_STATUSES)]
struct Xtask {
    #[command(subcommand)]
    command: Command,

    /// Print only results, warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl Host {
    /// Runs the command that the process's arguments name. It is all that an xtask's `main` needs.
    pub fn main(&self) -> ExitCode {
        let xtask: Xtask = self.parse();
        terminal::set_quiet(xtask.quiet);
        xtask.command.run(self)
    }

    /// Reads the process's arguments, as [`Parser::parse`] does, for a parser that has each
    /// [`Command`] as a subcommand. Their help then names this program and its config.
    pub fn parse<P: Parser>(&self) -> P {
        let parser = P::command().bin_name(&self.program);
        let mut parser = parser.mut_subcommands(|command| {
            if Command::has_subcommand(command.get_name()) {
                self.with_own_help(command)
            } else {
                command
            }
        });
        P::from_arg_matches_mut(&mut parser.get_matches_mut())
            .unwrap_or_else(|error| error.format(&mut parser).exit())
    }

    fn with_own_help(&self, mut command: clap::Command) -> clap::Command {
        if let Some(examples) = command.get_after_help().map(ToString::to_string) {
            let program = format!(" {} ", self.program);
            command = command.after_help(examples.replace(" crdsmith ", &program));
        }
        let config = self.default_config.to_string_lossy();
        command.mut_args(|flag: Arg| match flag.get_help().map(ToString::to_string) {
            Some(help) => flag.help(help.replace(DEFAULT_CONFIG, &config)),
            None => flag,
        })
    }
}
