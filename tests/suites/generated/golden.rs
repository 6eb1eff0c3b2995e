//! The code of one small CRD, kept in `tests/golden` for people to read and review.

use std::collections::BTreeMap;
use std::{env, fs};

use crdsmith_tests::Folder;
use crdsmith_tests::corpus::workspace_root;
use similar::TextDiff;

/// The code of the types alone, and of each helper.
fn generate() -> BTreeMap<&'static str, String> {
    let folder = Folder::new();
    folder.copy(&workspace_root().join("tests/released/0.1.0/crds"), "crds");
    folder.generate(&["crds"]).exits(0);
    let read = |path: &str| folder.read(&format!("out/sample/src/example_com/v1/{path}.rs"));
    let own_files = ["accessors", "apply", "builders", "schemars"];
    let mut parts = BTreeMap::from(own_files.map(|name| (name, read(&format!("kettle/{name}")))));

    // These helpers are items among the types, each behind its feature.
    let is_behind =
        |item: &str, name: &str| item.starts_with(&format!("#[cfg(feature = \"{name}\")]"));
    let mut part = "types";
    for paragraph in read("kettle").split_inclusive("\n\n") {
        if !paragraph.starts_with(' ') {
            let mut helpers = ["kube", "validate"].into_iter();
            part = helpers
                .find(|name| is_behind(paragraph, name))
                .unwrap_or("types");
        }
        parts.entry(part).or_default().push_str(paragraph);
    }
    parts
}

#[test]
fn the_types_and_each_helper_match_their_golden_files() {
    let folder = workspace_root().join("tests/golden");
    let parts = generate();
    let mut differences = String::new();
    for (name, code) in &parts {
        let (name, code) = (format!("{name}.rs"), format!("{}\n", code.trim_end()));
        if env::var_os("UPDATE_GOLDEN").is_some() {
            fs::write(folder.join(&name), &code).unwrap();
        }
        let golden = fs::read_to_string(folder.join(&name)).unwrap_or_default();
        let diff = TextDiff::from_lines(&golden, &code);
        differences += &diff.unified_diff().header(&name, "generated").to_string();
    }
    assert!(
        differences.is_empty(),
        "{differences}\nif the change is meant, run this test with UPDATE_GOLDEN=1"
    );
    let files = fs::read_dir(folder).unwrap().count();
    assert_eq!(files, parts.len(), "a golden file has no generated code");
}
