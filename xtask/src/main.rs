//! The project's tasks: the config commands on `schemas/`, and the checks that take long.

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use crdsmith::commands::{Command, Host};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Xtask {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    FromConfig(Command),
}

fn workspace_root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

fn main() -> ExitCode {
    let config = workspace_root().join("schemas/crdsmith.toml");
    let here = std::env::current_dir().unwrap_or_default();
    let host = Host::new("cargo xtask", config.strip_prefix(here).unwrap_or(&config));
    match Xtask::parse().task {
        Task::FromConfig(command) => command.run(&host),
    }
}
