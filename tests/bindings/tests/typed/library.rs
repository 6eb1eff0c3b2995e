//! The library without its features leaves the same files as with them.

use std::fs;
use std::path::Path;

use crdsmith::Config;
use crdsmith_tests::Folder;

#[test]
fn a_build_script_records_the_release_and_its_snapshot() {
    let from_build_script = Folder::new();
    from_build_script.copy(&Path::new(env!("OUT_DIR")).join("project"), "");
    let lock = from_build_script.toml("crdsmith.lock");
    assert_eq!(lock["crates"]["lamp"]["release"]["version"], "0.1.0".into());

    let with_features = Folder::new();
    for input in ["crdsmith.toml", "lamp.yaml"] {
        with_features.write(input, from_build_script.read(input));
    }
    let config = Config::load(with_features.path("crdsmith.toml")).unwrap();
    config.generate().unwrap().write().unwrap();
    let [left, right] =
        [from_build_script, with_features].map(|side| side.files(|file| fs::read(file).ok()));
    assert!(left == right, "the two builds wrote different files");
}
