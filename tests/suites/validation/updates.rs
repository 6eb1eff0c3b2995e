//! `crdsmith validate --old`.

use crdsmith_tests::crds::{crd_in_versions, object, with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

/// Its size may only grow.
fn crd() -> Value {
    let rules = json!([{"rule": "self >= oldSelf", "message": "shrinks"}]);
    let size = json!({"type": "integer", "maximum": 9, "x-kubernetes-validations": rules});
    crd_in_versions(
        "example.com",
        "Disk",
        &["v1", "v2"],
        object(json!({"size": size})),
    )
}

/// `place` is `name` or `namespace/name`.
fn disk(place: &str, size: u8) -> Value {
    let (namespace, name) = place.split_once('/').unwrap_or(("", place));
    let metadata = json!({"name": name, "namespace": namespace});
    json!({"apiVersion": "example.com/v1", "kind": "Disk", "metadata": metadata, "size": size})
}

fn update(crd: &Value, old: &[Value], new: &Value) -> Outcome {
    Folder::new()
        .with("crd.json", crd.to_string())
        .with(
            "old/all.json",
            json!({"apiVersion": "v1", "kind": "List", "items": old}).to_string(),
        )
        .with("new.json", new.to_string())
        .crdsmith("validate --schema crd.json --old old new.json")
}

#[test]
fn a_manifest_replaces_the_object_of_its_kind_namespace_and_name() {
    let other_kind = with(disk("a", 5), "/kind", json!("Tape"));
    let other_group = with(disk("a", 5), "/apiVersion", json!("example.org/v1"));
    for (old, new, status) in [
        (vec![disk("a", 5)], "a", 1),
        (vec![disk("a", 3)], "a", 0),
        (vec![disk("b", 5), other_kind, other_group], "a", 0),
        (vec![disk("x/a", 5), disk("y/a", 3)], "x/a", 1),
        (vec![disk("x/a", 5), disk("y/a", 3)], "y/a", 0),
        (vec![disk("x/a", 5)], "y/a", 0),
        (vec![disk("x/a", 5)], "a", 1),
        (vec![disk("a", 5)], "x/a", 1),
    ] {
        let run = update(&crd(), &old, &disk(new, 4));
        run.exits(status);
        assert_eq!(
            (run.stdout.contains("shrinks"), &*run.stderr),
            (status == 1, "")
        );
    }
}

#[test]
fn a_kind_without_namespaces_is_paired_by_name_alone() {
    let crd = with(crd(), "/spec/scope", json!("Cluster"));
    update(&crd, &[disk("x/a", 5)], &disk("y/a", 4))
        .exits(1)
        .says("shrinks");
}

#[test]
fn an_unchanged_fault_is_excused() {
    update(&crd(), &[disk("a", 20)], &disk("a", 20)).exits(0);
    update(&crd(), &[disk("a", 20)], &disk("a", 21)).exits(1);
}

#[test]
fn an_old_object_at_another_version_serves_unless_a_webhook_converts_it() {
    let old = [with(disk("a", 5), "/apiVersion", json!("example.com/v2"))];
    update(&crd(), &old, &disk("a", 4)).exits(1).says("shrinks");
    let converted = with(crd(), "/spec/conversion", json!({"strategy": "Webhook"}));
    update(&converted, &old, &disk("a", 4))
        .exits(1)
        .says("Not evaluated")
        .says("another version");
}

#[test]
fn a_manifest_that_could_replace_several_objects_fails_if_a_rule_needs_the_old_one() {
    let (old, new) = ([disk("x/a", 5), disk("y/a", 5)], disk("a", 4));
    update(&crd(), &old, &new)
        .exits(1)
        .says("Not evaluated")
        .says("no namespace");
    let only_in_a_message = crd().to_string().replace("oldSelf", "0");
    let only_in_a_message = only_in_a_message.replace("shrinks", "below oldSelf");
    update(&only_in_a_message.parse().unwrap(), &old, &new)
        .exits(0)
        .says("checked as a create");
}

#[test]
fn old_objects_that_cannot_be_read_hold_back_every_verdict() {
    let folder = Folder::new()
        .with("crd.json", crd().to_string())
        .with("broken.yaml", "a: [\n")
        .with("new.json", disk("a", 20).to_string());
    for old in ["broken.yaml", "missing.yaml"] {
        let run = folder.crdsmith(&format!("validate --schema crd.json --old {old} new.json"));
        assert_eq!(run.exits(2).says(old).stdout, "");
    }
}

#[test]
fn each_old_path_must_give_an_object() {
    let error = "`--old` gives no object";
    update(&crd(), &[], &disk("a", 4)).exits(2).says(error);
    let folder = Folder::new()
        .with("crd.json", crd().to_string())
        .with("a.json", disk("a", 4).to_string());
    for text in ["", "Error from server (Forbidden)", "replicas: 1"] {
        folder.write("old.yaml", text);
        let run = folder.crdsmith("validate --schema crd.json --old a.json --old old.yaml a.json");
        run.exits(2).says(error).says("old.yaml");
    }
}
