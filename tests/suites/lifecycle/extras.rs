//! Hand-written files in a generated crate.

use std::fs;

use crate::project::{CONFIG, Project, widget};
use crate::publish::{self, UPLOAD};

const SETTINGS: &str = "extras = 'own'
features = { default = ['loud'], loud = [] }
dev-dependencies.serde_json = '1'
helpers";

const METHOD: &str = "\u{feff}//! Ours.\r
impl crate::example_com::v1::widget::WidgetSpec {\r
    pub fn is_big(&self) -> bool { self.size.as_deref() == Some(crate::words::sizes::BIG) }\r
}\r
";

const TEST: &str = r#"#[test]
fn is_big() {
    let text = include_str!("big.json");
    let spec: widgets::example_com::v1::widget::WidgetSpec = serde_json::from_str(text).unwrap();
    assert!(spec.is_big() && cfg!(feature = "loud"));
}"#;

const BYTES: [u8; 4] = [0xff, 0, b'\r', b'\n'];

fn add_extras(project: &Project) {
    project.edit(CONFIG, "helpers", SETTINGS);
    project.write("own/README.md", "# Our own words\n");
    project.write("own/src/methods.rs", METHOD);
    project.write("own/src/words/sizes.rs", "pub const BIG: &str = \"big\";");
    project.write(
        "own/examples/big.rs",
        "fn main() { print!(\"{}\", widgets::words::sizes::BIG) }",
    );
    project.write("own/tests/big.rs", TEST);
    project.write("own/tests/big.json", r#"{"size": "big"}"#);
    project.write("own/tests/logo.bin", BYTES);
    project.write("own/src/.methods.rs.swp", BYTES);
}

fn project() -> Project {
    let project = Project::with_source("{ path = 'widget.yaml' }");
    project.write("widget.yaml", widget(&["size"]));
    add_extras(&project);
    project
}

#[test]
fn modules_tests_and_examples_work_in_the_crate() {
    let project = project();
    project.crdsmith("generate").exits(0);
    let outcome = project.cargo("generated", "test -p widgets --test big");
    outcome.exits(0).says("1 passed");
    let outcome = project.cargo("generated", "run --example big");
    assert_eq!(outcome.exits(0).stdout, "big");
    let readme = project.read("generated/widgets/README.md");
    assert!(readme.ends_with("-->\n# Our own words\n"), "{readme}");
    let copy = fs::read(project.path("generated/widgets/tests/logo.bin"));
    assert_eq!(copy.unwrap(), BYTES);
}

#[test]
fn an_edit_is_stale_and_then_a_patch_and_a_removed_file_goes() {
    let project = project();
    project.crdsmith("generate").exits(0);
    project.write("generated/widgets/tests/mine.json", "{}");
    project.write("own/src/methods.rs", METHOD.replace('\r', ""));
    project.crdsmith("update").exits(0).says("up to date");
    for (file, version) in [("src/words/sizes.rs", "0.1.1"), ("tests/big.json", "0.1.2")] {
        project.edit(&format!("own/{file}"), "big", "huge");
        project.crdsmith("generate --check").exits(1).says(file);
        project
            .crdsmith("update")
            .exits(0)
            .says("not their public items");
        assert_eq!(project.version("widgets"), version);
    }
    fs::remove_dir_all(project.path("own/tests")).unwrap();
    project.crdsmith("generate").exits(0).says("4 removed");
    project.write("own/tests/mine.json", "[]");
    project
        .crdsmith("generate")
        .exits(2)
        .says("will not overwrite");
    assert_eq!(project.read("generated/widgets/tests/mine.json"), "{}");
}

#[test]
fn a_clash_with_what_is_generated_is_an_error_that_names_the_file() {
    for (file, said) in [
        ("src/lib.rs", "`lib` clashes"),
        ("src/runtime.rs", "`runtime` clashes"),
        ("src/rustfmt.rs", "`rustfmt` clashes"),
        ("src/example_com/more.rs", "`example_com` clashes"),
        ("src/my-types.rs", "cannot be a module's name"),
        ("examples/Cargo.toml", "`dev-dependencies`"),
        ("CHANGELOG.md", "changelogs/"),
    ] {
        let project = project();
        project.write(&format!("own/{file}"), "");
        let outcome = project.crdsmith("generate");
        outcome.exits(2).says(said).says(&format!("own/{file:.7}"));
    }
    for (from, to, said) in [
        ("loud = []", "widget = []", "feature `widget` clashes"),
        ("'own'", "'absent'", "no such folder"),
        ("'own'", "'.'", "lies within `extras`"),
    ] {
        let project = project();
        project.edit(CONFIG, from, to);
        let outcome = project.crdsmith("generate");
        outcome.exits(2).says(said).says("crdsmith.toml:");
    }
}

#[test]
fn the_files_are_published_and_held_to_their_version() {
    let (registry, project) = publish::generated();
    add_extras(&project);
    project.write(".gitignore", "kubeconfig\n");
    project.write("own/tests/kubeconfig", "token: s3cret");
    project.write("own/tests/run.sh", "");
    project.run("chmod", "", "+x own/tests/run.sh").exits(0);
    project.crdsmith("update").exits(0);
    project.crdsmith(UPLOAD).exits(0);
    let listing = registry.listing("widgets-0.1.1");
    let is_script = |line: &str| line.starts_with("-rwx") && line.ends_with("run.sh");
    assert!(
        listing.lines().any(is_script) && !listing.contains("kubeconfig"),
        "{listing}"
    );
    let fixture = registry.file("widgets-0.1.1", "tests/big.json");
    assert_eq!(fixture, project.read("own/tests/big.json"));
    project.crdsmith(UPLOAD).exits(0).says("Skipped widgets");
    project.write("own/tests/logo.bin", [0xfe, 0, b'\r', b'\n']);
    project.crdsmith("generate").exits(0);
    project
        .crdsmith(UPLOAD)
        .exits(1)
        .says("`tests/logo.bin` differs");
    fs::remove_file(project.path("own/tests/logo.bin")).unwrap();
    project.crdsmith("generate").exits(0);
    project.crdsmith(UPLOAD).exits(1).says("logo.bin` differs");
}
