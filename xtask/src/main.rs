//! The project's tasks: the config commands on `schemas/`, and the checks that take long.

mod bench;
mod built_in;
mod corpus;
mod kopium;
mod places;
mod process;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use crdsmith::commands::{Command, Host};

/// The tasks of crdsmith's own repository
#[derive(Parser)]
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
    /// Derive the table of k8s-openapi's types from its source
    BuiltInTypes,
    #[command(hide = true)]
    Meter(bench::Meter),
}

/// The system's allocator takes a quarter of the time of generation.
#[cfg(feature = "optimised")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let host = Host::new("cargo xtask", "schemas/crdsmith.toml");
    let outcome = match host.parse::<Xtask>().task {
        Task::FromConfig(command) => return command.run(&host),
        Task::Test => test(),
        Task::Corpus(_) | Task::Bench(_) if !cfg!(feature = "optimised") => optimised(),
        Task::Corpus(task) => task.run(),
        Task::Bench(task) => task.run(),
        Task::BuiltInTypes => built_in::run(),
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

/// Runs the same task in an optimised build, where generating is 6 to 10 times quicker.
fn optimised() -> anyhow::Result<()> {
    let mut cargo = process::cargo(&std::env::current_dir()?);
    cargo.args([
        "run",
        "--release",
        "--features",
        "optimised",
        "--manifest-path",
    ]);
    cargo.arg(places::workspace().join("xtask/Cargo.toml"));
    process::show(cargo.arg("--").args(std::env::args_os().skip(1)))
}

fn test() -> anyhow::Result<()> {
    let mut cargo = process::cargo(places::workspace());
    process::show(cargo.args(["test", "--workspace", "--no-fail-fast"]))?;
    // Any crate in a user's build can turn `arbitrary_precision` on.
    process::show(process::cargo(places::workspace()).args([
        "test",
        "--package=crdsmith-runtime",
        "--package=crdsmith-validate",
        "--features=crdsmith-runtime/validate,serde_json/arbitrary_precision",
    ]))?;
    match places::shared() {
        Ok(_) => corpus::Corpus::sample().run(),
        Err(error) if std::env::var_os("CI").is_some() => Err(error),
        Err(error) => {
            eprintln!("skipped the corpus sample: {error}");
            Ok(())
        }
    }
}
