//! The `crdsmith` binary.

use std::process::ExitCode;

/// The system's allocator takes a quarter of the time of generation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    crdsmith::cli::main()
}
