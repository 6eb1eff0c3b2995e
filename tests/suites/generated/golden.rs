//! The generated Issuer, kept in the repository for people to read and review.

use std::fs;

use crdsmith::Config;
use crdsmith_tests::corpus::workspace_root;

#[test]
fn the_issuer_matches_its_golden_file() {
    let out = tempfile::tempdir().unwrap();
    let config = Config::load(workspace_root().join("schemas/crdsmith.toml")).unwrap();
    config
        .with_out(out.path())
        .generate()
        .unwrap()
        .write()
        .unwrap();
    let generated = fs::read_to_string(
        out.path()
            .join("cert-manager-crds/src/cert_manager_io/v1/issuer.rs"),
    )
    .unwrap();

    let golden = workspace_root().join("tests/golden/issuer.rs");
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&golden, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(golden).unwrap() == generated,
        "the output changed; run this test with UPDATE_GOLDEN=1, and review the difference"
    );
}
