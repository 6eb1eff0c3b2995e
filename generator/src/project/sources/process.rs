//! Runs another program, within the time that a transfer may take.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::retry::transfer_timeout;
use crate::diagnostic::Diagnostic;

/// Returns `None` if the program took too long, and was killed. `scratch` is a temporary folder.
pub(super) fn run(command: &mut Command, scratch: &Path) -> io::Result<Option<Output>> {
    // The output goes to files, because a full pipe would block the program while we wait.
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| scratch.join(name));
    let mut child = command
        .stdin(Stdio::null())
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .spawn()?;
    let deadline = Instant::now() + transfer_timeout();
    while Instant::now() <= deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(Output {
                status,
                stdout: fs::read(stdout)?,
                stderr: fs::read(stderr)?,
            }));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let _ = child.kill().and_then(|()| child.wait());
    Ok(None)
}

pub(super) fn scratch() -> Result<TempDir, Diagnostic> {
    TempDir::new().map_err(|error| Diagnostic::io("write to", &std::env::temp_dir(), error))
}
