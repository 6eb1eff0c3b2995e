//! The project's tasks: the config commands on `schemas/`, and the checks that take long.

mod bench;
mod corpus;
mod kopium;
mod places;
mod process;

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
    /// Run every test, and a fixed sample of the corpus
    Test,
    /// Generate and check the public catalogue and the ten upstream projects
    Corpus(corpus::Corpus),
    /// Measure builds, reading, writing and generation against kopium
    Bench(bench::Bench),
    #[command(hide = true)]
    Meter(bench::Meter),
}

/// The system's allocator takes a quarter of the time of generation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let config = places::workspace().join("schemas/crdsmith.toml");
    let here = std::env::current_dir().unwrap_or_default();
    let host = Host::new("cargo xtask", config.strip_prefix(here).unwrap_or(&config));
    let outcome = match Xtask::parse().task {
        Task::FromConfig(command) => return command.run(&host),
        Task::Test => test(),
        Task::Corpus(task) => task.run(),
        Task::Bench(task) => task.run(),
        Task::Meter(task) => task.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let is_labelled = error.is::<crdsmith::Error>();
            eprintln!("{}{error:#}", if is_labelled { "" } else { "error: " });
            ExitCode::FAILURE
        }
    }
}

fn test() -> anyhow::Result<()> {
    let mut cargo = process::cargo(places::workspace());
    process::show(cargo.args(["test", "--workspace", "--no-fail-fast"]))?;
    match places::shared() {
        Ok(_) => corpus::Corpus::sample().run(),
        Err(error) if std::env::var_os("CI").is_some() => Err(error),
        Err(error) => {
            eprintln!("skipped the corpus sample: {error}");
            Ok(())
        }
    }
}
