//! What is copied of `path` sources.

use std::fs;

use serde_json::{Value, json};

use crate::project::{LOCK, Project, sha256, widget};

const FOLDER: &str = ".crdsmith/crdsmith";
const WARNING: &str = "git history may still hold it";

fn snapshots(project: &Project) -> Vec<String> {
    let files = fs::read_dir(project.path(FOLDER)).unwrap();
    let read = |file: std::io::Result<fs::DirEntry>| fs::read_to_string(file?.path());
    files.map(|file| read(file).unwrap()).collect()
}

fn definition(fields: &[&str]) -> Value {
    serde_json::from_str(&widget(fields)).unwrap()
}

fn secret() -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "stringData": {"password": "hunter2"}})
}

fn list(items: &[Value]) -> Value {
    json!({"apiVersion": "v1", "items": items, "kind": "List"})
}

fn generated_from(text: &str) -> Project {
    let project = Project::with_source("{ path = \"all.json\" }");
    project.write("all.json", text);
    project.crdsmith("generate").exits(0);
    project
}

/// With the snapshot that release 0.1.0 took, which has the whole document.
fn copied_whole(document: &Value) -> Project {
    let project = generated_from(&document.to_string());
    let whole = format!("[\n{document}\n]\n");
    project.edit(LOCK, &sha256(&snapshots(&project)[0]), &sha256(&whole));
    fs::remove_dir_all(project.path(FOLDER)).unwrap();
    project.write(&format!("{FOLDER}/{}.json", sha256(&whole)), whole);
    project
}

#[test]
fn a_snapshot_holds_definitions_alone() {
    let crd = definition(&["size"]);
    for text in [
        list(&[crd.clone(), secret()]).to_string(),
        list(&[secret(), list(&[secret(), crd.clone()])]).to_string(),
        json!([crd, secret()]).to_string(),
        format!("{crd}\n---\n{}", secret()),
    ] {
        let found = snapshots(&generated_from(&text));
        assert_eq!(found, [format!("[\n{crd}\n]\n")], "{text}");
    }
}

#[test]
fn a_snapshot_with_a_secret_is_replaced_with_a_warning_and_no_bump() {
    let crd = definition(&["size"]);
    for command in ["generate", "update"] {
        let project = copied_whole(&list(&[crd.clone(), secret()]));
        let outcome = project.crdsmith(command);
        outcome.exits(0).says("(Secret)").says(WARNING);
        assert_eq!(snapshots(&project), [format!("[\n{crd}\n]\n")]);

        let outcome = project.crdsmith("update");
        outcome.exits(0).says("0.1.0 is up to date");
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn a_replaced_snapshot_still_shows_an_edit_that_came_before() {
    let project = copied_whole(&list(&[definition(&["size"]), secret()]));
    project.write("all.json", widget(&["colour"]));
    project.crdsmith("generate").exits(0).says(WARNING);
    project.crdsmith("update").exits(0).says("spec.size");
    assert_eq!(project.version("widgets"), "0.2.0");
}

#[test]
fn a_snapshot_that_was_deleted_or_cleaned_by_hand_needs_no_bump() {
    for is_deleted in [true, false] {
        let project = copied_whole(&list(&[definition(&["size"]), secret()]));
        let path = format!("{FOLDER}/{}.json", sha256(&snapshots(&project)[0]));
        match is_deleted {
            true => fs::remove_file(project.path(&path)).unwrap(),
            false => project.edit(&path, "hunter2", ""),
        }
        let outcome = project.crdsmith("update");
        outcome.exits(0).says("0.1.0 is up to date");
        assert!(!snapshots(&project).concat().contains("Secret"));
    }
}

#[test]
fn a_snapshot_that_held_nothing_else_is_replaced_in_silence() {
    let project = copied_whole(&list(&[definition(&["size"])]));
    let outcome = project.crdsmith("update");
    outcome.exits(0).says("0.1.0 is up to date");
    assert_eq!(outcome.stderr, "");
}

fn dumped(fields: &[&str]) -> Value {
    let mut crd = definition(fields);
    crd["metadata"]["ownerReferences"] = json!([{"kind": "Provider", "name": "a", "uid": "1"}]);
    crd["metadata"]["annotations"] = json!({"meta.helm.sh/release-name": "a"});
    crd["status"] = json!({"storedVersions": ["v1"]});
    crd
}

#[test]
fn a_snapshot_holds_nothing_of_a_cluster() {
    let found = snapshots(&generated_from(&dumped(&["size"]).to_string()));
    assert_eq!(found, [format!("[\n{}\n]\n", definition(&["size"]))]);
}

#[test]
fn a_stored_snapshot_of_a_dump_is_rewritten_with_no_bump() {
    let crd = dumped(&["size"]);
    for (document, command) in [(&crd, "generate"), (&list(&[dumped(&["size"])]), "update")] {
        let project = copied_whole(document);
        assert_eq!(project.crdsmith(command).exits(0).stderr, "");
        let clean = format!("[\n{}\n]\n", definition(&["size"]));
        assert_eq!(snapshots(&project), [clean]);
        project.crdsmith("generate --locked --check").exits(0);
        project
            .crdsmith("update")
            .exits(0)
            .says("0.1.0 is up to date");

        project.write("all.json", widget(&["colour"]));
        project.crdsmith("update").exits(0).says("spec.size");
    }
}

#[test]
fn a_deleted_snapshot_of_a_dumped_list_needs_no_bump() {
    let project = copied_whole(&dumped(&["size"]));
    project.write("all.json", list(&[dumped(&["size"])]).to_string());
    fs::remove_dir_all(project.path(FOLDER)).unwrap();
    project
        .crdsmith("update")
        .exits(0)
        .says("0.1.0 is up to date");
}

/// Of the limits on one file, nesting is the cheapest to reach.
#[test]
fn a_snapshot_of_a_source_at_the_limits_reads_back() {
    let nested = |fields: &[&str], depth: usize| {
        let filler = "[".repeat(depth) + &"]".repeat(depth);
        widget(fields).replacen('{', &format!("{{\"filler\": {filler},"), 1)
    };
    let project = generated_from(&nested(&["size"], 255));
    project.write("all.json", nested(&["colour"], 256));
    project.crdsmith("update").exits(2).says("256");
    project.write("all.json", nested(&["colour"], 255));
    project.crdsmith("update").exits(0).says("spec.size");
}
