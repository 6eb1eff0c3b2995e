//! The code of some small CRDs, kept in `tests/golden` for people to read and review.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crdsmith_tests::Folder;
use crdsmith_tests::corpus::workspace_root;
use similar::TextDiff;

/// The Rust files below a folder, by their paths from it.
fn rust_files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = ignore::Walk::new(folder)
        .flatten()
        .map(|entry| entry.into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let entry = |file: PathBuf| {
        let text = fs::read_to_string(&file).unwrap();
        (file.strip_prefix(folder).unwrap().to_owned(), text)
    };
    files.map(entry).collect()
}

#[test]
fn the_generated_code_matches_its_golden_files_and_compiles() {
    let golden = workspace_root().join("tests/golden");
    let folder = Folder::new();
    folder.copy(&golden, "");
    folder.crdsmith("generate").exits(0);

    let mut differences = String::new();
    for name in folder.toml("crdsmith.toml")["crates"]
        .as_table()
        .unwrap()
        .keys()
    {
        let source = golden.join(name.trim_start_matches("golden-")).join("src");
        let generated = rust_files(&folder.path(&format!("generated/{name}/src")));
        assert!(!generated.is_empty(), "{name} has no code");
        if env::var_os("UPDATE_GOLDEN").is_some() {
            let _ = fs::remove_dir_all(&source);
            for (path, code) in &generated {
                fs::create_dir_all(source.join(path).parent().unwrap()).unwrap();
                fs::write(source.join(path), code).unwrap();
            }
        }
        let expected = rust_files(&source);
        for path in BTreeSet::from_iter(expected.keys().chain(generated.keys())) {
            let [old, new] =
                [&expected, &generated].map(|files| files.get(path).map_or("", |text| text));
            let file = source.join(path).display().to_string();
            let diff = TextDiff::from_lines(old, new);
            differences += &diff.unified_diff().header(&file, "generated").to_string();
        }
    }
    assert!(
        differences.is_empty(),
        "{differences}\nif the change is meant, run this test with UPDATE_GOLDEN=1"
    );
    crate::cargo(&folder.path("generated"), "clippy --all-features");
}
