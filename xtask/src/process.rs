//! Runs other programs, and measures them.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::places;

pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder);
    // Build scripts watch these, which describe the xtask, and would run again for each change.
    let describes_xtask =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(describes_xtask)) {
        command.env_remove(name);
    }
    command
}

/// Cargo for generated crates, which share their dependencies with those that the tests build.
pub fn nested_cargo(folder: &Path) -> Command {
    let mut command = cargo(folder);
    command.env("CARGO_TARGET_DIR", places::scratch("nested"));
    command
}

/// Runs a program with its output on the terminal.
pub fn show(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// A program's standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{errors:.6000}"
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What a program and its children used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    /// Of the largest process.
    pub peak_mebibytes: f64,
}

/// The usage, and whether the program succeeded.
pub fn try_measure(command: &mut Command) -> Result<(Usage, bool)> {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot run {command:?}"))?;
    let ended = child.wait4()?;
    let usage = Usage {
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
    };
    Ok((usage, ended.status.success()))
}

pub fn measure(command: &mut Command) -> Result<Usage> {
    let log = places::scratch(&format!("measured-{}.log", std::process::id()));
    let (usage, succeeded) = try_measure(command.stderr(File::create(&log)?))?;
    let errors = fs::read_to_string(&log)?;
    fs::remove_file(log)?;
    ensure!(succeeded, "{command:?} failed:\n{errors:.6000}");
    Ok(usage)
}

pub fn progress(message: &'static str, steps: usize) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
    indicatif::ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()))
        .with_message(message)
}
