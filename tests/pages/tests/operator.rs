//! The operator of `docs/operator.md`, with the page's own test and server.

use std::path::PathBuf;
use std::sync::OnceLock;

include!(concat!(env!("OUT_DIR"), "/operator/src/main.rs"));

static PROGRAMS: OnceLock<[PathBuf; 2]> = OnceLock::new();

/// Stands in for the reader's `PATH`.
fn path_of(program: &str) -> &PathBuf {
    let mut programs = PROGRAMS.get().into_iter().flatten();
    let found = programs.find(|path| path.file_stem() == Some(program.as_ref()));
    found.expect(program)
}

#[tokio::test]
async fn the_test_of_the_page_passes() -> anyhow::Result<()> {
    let Some(programs) = crdsmith_tests::cluster::server_programs() else {
        return Ok(());
    };
    PROGRAMS.get_or_init(|| programs);
    tests::a_greeting_gets_its_config_map().await
}
