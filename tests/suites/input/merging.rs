//! One kind in several files.

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions};
use crate::samples::{version, widget};

fn folder_of(crds: &[Value]) -> Folder {
    let add = |folder: Folder, (name, crd): (char, &Value)| {
        folder.with(&format!("{name}.json"), crd.to_string())
    };
    ('a'..).zip(crds).fold(Folder::new(), add)
}

#[test]
fn versions_merge_with_the_preferred_one_first_and_stored() {
    let folder = folder_of(&["v1alpha1", "v1", "v1beta2", "v1"].map(version));
    let outcome = folder.print(&["."]);
    assert_mentions(
        outcome.code(),
        &["pub v1alpha1:", "pub v1beta2:", "pub v1:"],
    );
    let [merged] = &outcome.definitions()[..] else {
        panic!("the kind has one definition");
    };
    let versions = merged["spec"]["versions"].as_array().unwrap().iter();
    let versions: Value = versions
        .map(|version| json!([version["name"], version["storage"]]))
        .collect();
    assert_eq!(
        versions,
        json!([["v1", true], ["v1beta2", false], ["v1alpha1", false]])
    );
}

#[test]
fn a_version_that_one_file_repeats_hides_no_other() {
    let mut twice = version("v1");
    let entry = twice["spec"]["versions"][0].clone();
    twice["spec"]["versions"] = json!([entry, entry]);
    let outcome = folder_of(&[twice, version("v2")]).print(&["."]);
    assert_mentions(outcome.code(), &["pub v1:", "pub v2:"]);
}

#[test]
fn the_order_of_the_files_changes_no_byte() {
    let mut labelled = version("v1");
    labelled["metadata"]["labels"] = json!({"release": "2"});
    let mut gadget = widget();
    gadget["spec"]["names"] = json!({"kind": "Gadget", "plural": "gadgets"});
    let folder = folder_of(&[version("v1"), labelled, version("v1beta1"), gadget]);

    let mut files = ["a.json", "b.json", "c.json", "d.json"];
    let expected = folder.print(&files);
    for _ in 0..2 {
        for _ in 0..files.len() {
            files.rotate_left(1);
            assert!(folder.print(&files).code() == expected.code(), "{files:?}");
        }
        files.reverse();
    }
}

#[test]
fn a_version_keeps_the_scope_and_plural_of_its_own_file() {
    let mut old = version("v1alpha1");
    old["spec"]["scope"] = json!("Cluster");
    old["spec"]["names"]["plural"] = json!("widgetry");
    let outcome = folder_of(&[old, version("v1")]).print(&["."]);
    assert_mentions(
        &outcome.stderr,
        &["another scope or plural", "a.json:1", "b.json:1"],
    );
    let (new, old) = outcome.code().split_once("pub mod v1alpha1 {").unwrap();
    assert_mentions(new, &["NamespaceResourceScope", "= \"widgets\";"]);
    assert_mentions(old, &["ClusterResourceScope", "= \"widgetry\";"]);
}

#[test]
fn a_conflict_names_both_files() {
    for (pointer, value) in [
        (
            "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/size/type",
            json!("number"),
        ),
        ("/spec/versions/0/served", json!(false)),
        ("/spec/versions/0/subresources", json!({"status": {}})),
        ("/spec/scope", json!("Cluster")),
        ("/spec/names/plural", json!("widgetry")),
    ] {
        let mut other = widget();
        other["spec"]["versions"][0]["subresources"] = json!({});
        *other.pointer_mut(pointer).unwrap() = value;
        let errors = folder_of(&[widget(), other]).refusal(&["a.json", "b.json"]);
        assert_mentions(
            &errors,
            &["Widget", "defined differently", "a.json:1", "b.json:1"],
        );
    }
}
