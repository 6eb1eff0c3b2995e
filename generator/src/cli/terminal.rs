//! Results go to standard output; progress and diagnostics to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::diagnostic::Diagnostic;

static IS_QUIET: AtomicBool = AtomicBool::new(false);

pub(crate) fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Ordering::Relaxed);
}

fn is_quiet() -> bool {
    IS_QUIET.load(Ordering::Relaxed)
}

/// Says on standard output what was done, unless `--quiet` was given.
pub(crate) fn status(text: impl Display) -> Result<(), Diagnostic> {
    if is_quiet() { Ok(()) } else { print(text) }
}

/// Prints a line on standard error, unless `--quiet` was given.
pub(crate) fn note(message: impl Display) {
    if !is_quiet() {
        eprint(message);
    }
}

/// Prints a result. A closed pipe, as after `head`, is no error.
pub(crate) fn print(text: impl Display) -> Result<(), Diagnostic> {
    let mut stdout = io::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::error(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub(crate) fn eprint(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn warn(warnings: &[Diagnostic]) {
    for warning in warnings {
        eprint(format_args!("{warning}\n"));
    }
}

/// It is drawn only on a terminal, and cleared when dropped.
pub(crate) fn progress(message: &'static str, steps: usize) -> ProgressBar {
    if is_quiet() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(message);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
