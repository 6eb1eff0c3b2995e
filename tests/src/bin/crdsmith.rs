//! The `crdsmith` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    crdsmith::cli::main()
}
