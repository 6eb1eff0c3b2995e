//! A crate's licence and its files follow upstream's through `update`.

use std::fs;

use crdsmith_tests::corpus::workspace_root;

use crate::project::{CONFIG, Project, widget};
use crate::publish::UPLOAD;
use crate::registry::Registry;

pub fn license(name: &str) -> String {
    fs::read_to_string(workspace_root().join(name)).unwrap()
}

/// An upstream under Apache-2.0 at v1.0.0, and what `init` makes of it.
fn started() -> (Project, Project) {
    let (upstream, project) = (Project::empty(), Project::empty());
    upstream.write("LICENSE", license("LICENSE-APACHE"));
    upstream.write("NOTICE", "Widgets, 2025\r\n");
    upstream.write("crds/widget.json", widget(&["size"]));
    upstream.release("v1.0.0");
    let init = format!("init --name widgets {}", upstream.path("").display());
    project.crdsmith(&init).exits(0);
    (upstream, project)
}

#[test]
fn changed_new_and_removed_files_are_followed_in_a_patch_release() {
    let (upstream, project) = started();
    project.crdsmith("generate").exits(0);
    upstream.write("NOTICE", "Widgets, 2026\r\n");
    upstream.release("v1.1.0");
    project.crdsmith("update --latest --dry-run").exits(0);
    assert_eq!(project.read("licenses/widgets/NOTICE"), "Widgets, 2025\n");
    let outcome = project.crdsmith("update --latest");
    outcome.exits(0).says("widgets 0.1.0 -> 0.1.1");
    assert_eq!(project.read("licenses/widgets/NOTICE"), "Widgets, 2026\n");
    assert!(project.mentions("generated/widgets/NOTICE", "2026"));

    upstream.git("mv NOTICE NOTICE.md");
    upstream.release("v1.2.0");
    project.crdsmith("update --latest").exits(0);
    assert!(project.mentions("generated/widgets/NOTICE.md", "2026"));
    for gone in ["licenses/widgets/NOTICE", "generated/widgets/NOTICE"] {
        assert!(!project.path(gone).exists(), "{gone}");
    }
    project.crdsmith("generate --check --locked").exits(0);
    project.crdsmith("update --locked").exits(0);
    assert_eq!(project.version("widgets"), "0.1.2");
}

#[test]
fn another_licence_stops_the_update_until_the_config_accepts_it() {
    for (first, table, name) in [
        ("generate", "[crates.widgets]", "widgets"),
        // With no `generate` first, there is no lock.
        ("--version", "[crates.renamed]", "renamed"),
        (
            "generate",
            "[crates.all]\nsplit = 'group'",
            "all-example-com",
        ),
    ] {
        let (upstream, project) = started();
        project.edit(CONFIG, "[crates.widgets]", table);
        project.crdsmith(first).exits(0);
        upstream.write("LICENSE", license("LICENSE-MIT"));
        upstream.release("v2.0.0");
        let files = || project.files(|path| fs::read(path).unwrap());
        let before = files();
        let outcome = project.crdsmith("update --latest");
        outcome.exits(2).says("now MIT, but the crate's is Apache");
        assert!(files() == before);

        project.edit(CONFIG, "\"Apache-2.0\"", "\"MIT\"");
        project.crdsmith("update --latest").exits(0);
        let packaged = project.read(&format!("generated/{name}/LICENSE"));
        assert!(packaged.contains(&license("LICENSE-MIT")));
    }
}

#[test]
fn unknown_terms_stop_the_update_until_the_copy_has_them() {
    let (upstream, project) = started();
    project.crdsmith("generate").exits(0);
    upstream.write("LICENSE", "Ask us first.");
    upstream.release("v2.0.0");
    // `generate` pins the new ref, which must not hide the change from `update`.
    project.edit(CONFIG, "v1.0.0", "v2.0.0");
    project.crdsmith("generate").exits(0);
    let outcome = project.crdsmith("update");
    outcome.exits(2).says("change to licenses/widgets/LICENSE");
    project.write("licenses/widgets/LICENSE", "Ask us first.");
    project.crdsmith("update").exits(0);
    assert_eq!(project.version("widgets"), "0.1.1");
}

#[test]
fn the_maintainers_own_files_stay_and_an_edit_gives_a_patch_release() {
    let (upstream, project) = started();
    project.write("LICENSE", license("LICENSE-APACHE"));
    project.edit(CONFIG, "licenses/widgets/LICENSE", "LICENSE");
    project.crdsmith("generate").exits(0);
    project.write("licenses/widgets/NOTICE", "Widgets, and our bindings");
    project.crdsmith("generate").exits(0).says("is due");

    upstream.write("LICENSE", license("LICENSE-APACHE") + "\nThe end.\n");
    upstream.write("NOTICE", "Widgets, 2026");
    upstream.release("v1.1.0");
    let outcome = project.crdsmith("update --latest");
    outcome.exits(0).says("The licence files have changed.");
    assert!(project.mentions("generated/widgets/NOTICE", "our bindings"));
    assert!(!project.mentions("", "The end."));
}

#[test]
fn a_ref_and_a_version_raised_by_hand_are_published_only_after_an_update() {
    let (upstream, mut project) = started();
    let registry = Registry::start();
    registry.introduce_to(&mut project);
    project.crdsmith("generate").exits(0);
    upstream.write("LICENSE", license("LICENSE-MIT"));
    upstream.release("v2.0.0");
    project.edit(CONFIG, "v1.0.0", "v2.0.0");
    project.edit(CONFIG, "0.1.0", "2.0.0");
    project.crdsmith("generate").exits(0).says("is due");
    let outcome = project.crdsmith(UPLOAD);
    outcome.exits(1).says("not been compared with upstream's");
    project.crdsmith("update").exits(2).says("now MIT");

    project.edit(CONFIG, "\"Apache-2.0\"", "\"MIT\"");
    project.crdsmith("update").exits(0);
    project.crdsmith(UPLOAD).exits(0);
    let published = registry.file("widgets-2.0.0", "LICENSE");
    assert!(published.contains(&license("LICENSE-MIT")));
}
