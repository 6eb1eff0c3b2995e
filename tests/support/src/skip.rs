//! Reports a test that cannot run here.

use std::io::Write;

/// Says that the current test is skipped, and why. In CI, where nothing may be missing, fails it.
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    assert!(
        std::env::var_os("CI").is_none(),
        "{test} cannot run: {reason}"
    );
    // The test harness hides `eprintln!` for a passing test, but not a direct write.
    let line = format!("SKIPPED {test}: {reason}\n");
    std::io::stderr()
        .write_all(line.as_bytes())
        .expect("standard error is writable");
}
