//! `publish` over the versions that a registry has already.

use std::fs;

use crate::project::{CONFIG, LOCK, Project, widget};
use crate::publish::{UPLOAD, generated};
use crate::registry::Registry;

pub fn publish_by_hand(project: &Project, version: &str) {
    let manifest =
        format!("[package]\nname = 'widgets'\nversion = '{version}'\nedition = '2024'\n");
    project.write("by-hand/Cargo.toml", manifest);
    project.write("by-hand/src/lib.rs", "pub struct Other;\n");
    let arguments = "publish --registry loopback --no-verify";
    project.cargo("by-hand", arguments).exits(0);
}

fn set_version(project: &Project, version: &str) {
    let current = format!("\"{}\"", project.version("widgets"));
    project.edit(CONFIG, &current, &format!("\"{version}\""));
    project.crdsmith("generate").exits(0);
}

#[track_caller]
fn assert_refused(registry: &Registry, project: &Project, theirs: &str, right: &str) {
    let before = (registry.crates(), project.tree());
    let outcome = project.crdsmith(UPLOAD);
    outcome
        .exits(1)
        .says(&format!(
            "the registry has widgets {theirs}, which the lock"
        ))
        .says(&format!("set `version` to {right}"))
        .says("--assume-compatible");
    assert_eq!((registry.crates(), project.tree()), before);
}

#[test]
fn a_hand_written_crate_is_followed_by_a_new_series_unless_overruled() {
    let (registry, project) = generated();
    publish_by_hand(&project, "0.21.2");
    // The lock records the first of these, but not with the registry's code.
    set_version(&project, "0.21.2");
    for version in ["0.21.3", "0.21.0"] {
        set_version(&project, version);
        assert_refused(&registry, &project, "0.21.2", "0.22.0");
    }
    set_version(&project, "0.22.0");
    project.crdsmith(&format!("{UPLOAD} --dry-run")).exits(0);

    set_version(&project, "0.21.3");
    let outcome = project.crdsmith(&format!("{UPLOAD} --assume-compatible"));
    outcome.exits(0).says("Published widgets 0.21.3");
    set_version(&project, "0.21.4");
    project.crdsmith(&format!("{UPLOAD} --dry-run")).exits(0);
}

#[test]
fn the_lock_accounts_for_a_version_across_updates_but_not_once_deleted() {
    let (registry, project) = generated();
    project.crdsmith(UPLOAD).exits(0);
    for description in ["One.", "Two."] {
        let described = format!("\"description\": \"{description}\", \"type\": \"string\"");
        let crd = widget(&["size"]).replace("\"type\": \"string\"", &described);
        project.write("widget.yaml", crd);
        project.crdsmith("update").exits(0);
    }
    let outcome = project.crdsmith(&format!("{UPLOAD} --dry-run"));
    outcome.exits(0).says("Would publish widgets 0.1.2");

    fs::remove_file(project.path(LOCK)).unwrap();
    project.write("widget.yaml", widget(&["colour"]));
    // A new lock that passes through the published number does not know its code.
    for version in ["0.1.0", "0.1.1"] {
        set_version(&project, version);
    }
    assert_refused(&registry, &project, "0.1.0", "0.2.0");
}
