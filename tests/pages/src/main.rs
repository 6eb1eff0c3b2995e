//! Each program of the pages that links the generator, in one binary. `PAGE_PROGRAM` chooses one.

use std::env;
use std::process::ExitCode;

use crdsmith::commands::Host;

/// Runs the `main` of a file that the build script took from a page.
macro_rules! run {
    ($path:literal) => {{
        mod program {
            include!(concat!(env!("OUT_DIR"), "/", $path));

            pub fn run() -> impl std::process::Termination {
                main()
            }
        }
        std::process::Termination::report(program::run())
    }};
}

fn main() -> ExitCode {
    match env::var("PAGE_PROGRAM").unwrap_or_default().as_str() {
        "crdsmith" => crdsmith::cli::main(),
        "a-build-script" => run!("a-build-script/build.rs"),
        "an-xtask" => run!("an-xtask/xtask/src/main.rs"),
        "tasks-of-your-own" => run!("tasks-of-your-own/xtask/src/main.rs"),
        "the-types" => run!("operator/build.rs"),
        // No page has a config in another place.
        "another-host" => Host::new("just crds", "schemas/types.toml").main(),
        other => panic!("the pages have no program `{other}`"),
    }
}
