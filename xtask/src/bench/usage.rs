//! Measures the time and memory that a program takes.

use std::env;
use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wait4::Wait4;

/// What a program and its children used.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    /// Of the largest process.
    pub peak_mebibytes: f64,
    has_succeeded: bool,
}

/// A child's peak memory starts at its parent's, so a fresh, small xtask is the parent.
#[derive(clap::Args)]
pub struct Meter {
    program: OsString,
    arguments: Vec<OsString>,
}

impl Meter {
    pub fn run(&self) -> Result<()> {
        let start = Instant::now();
        let mut command = Command::new(&self.program);
        let child = command.args(&self.arguments).stdout(Stdio::null()).spawn();
        let ended = child
            .with_context(|| format!("cannot run {command:?}"))?
            .wait4()?;
        let usage = Usage {
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            wall_seconds: start.elapsed().as_secs_f64(),
            peak_mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
            has_succeeded: ended.status.success(),
        };
        println!("{}", serde_json::to_string(&usage)?);
        Ok(())
    }
}

/// The usage and the standard error, whether or not the program succeeded.
pub fn try_measure(command: &Command) -> Result<(Usage, String)> {
    let mut meter = Command::new(env::current_exe()?);
    meter
        .args(["meter", "--"])
        .arg(command.get_program())
        .args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        meter.current_dir(folder);
    }
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => meter.env(name, value),
            None => meter.env_remove(name),
        };
    }
    let output = meter.output()?;
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    let usage = serde_json::from_slice(&output.stdout).with_context(|| errors.clone())?;
    Ok((usage, errors))
}

pub fn measure(command: &Command) -> Result<Usage> {
    let (usage, errors) = try_measure(command)?;
    ensure!(usage.has_succeeded, "{command:?} failed:\n{errors:.6000}");
    Ok(usage)
}
