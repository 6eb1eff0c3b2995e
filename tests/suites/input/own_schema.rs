//! Our schema of cert-manager against upstream's.

use crdsmith_tests::corpus;
use serde_json::Value;

use crate::run::{Folder, text_of};

/// Descriptions and the wording of rules are ours.
fn facts(value: &mut Value) {
    if let Value::Object(map) = value {
        map.retain(|key, value| key != "description" || value.is_object());
        if let Some(rules) = map.get_mut("x-kubernetes-validations") {
            *rules = rules.as_array().unwrap().len().into();
        }
        map.values_mut().for_each(facts);
    } else if let Value::Array(items) = value {
        items.iter_mut().for_each(facts);
    }
}

#[test]
fn our_schema_gives_the_types_and_constraints_of_upstream() {
    let Some(root) = corpus::root() else { return };
    let upstream = ["certificates", "clusterissuers", "issuers"].map(|plural| {
        root.join(format!(
            "corpus/cert-manager/crds/cert-manager.io_{plural}.yaml"
        ))
    });
    let theirs = Folder::new().print(&upstream.each_ref().map(|path| text_of(path)));
    let ours = corpus::workspace_root().join("schemas/cert-manager");
    let ours = Folder::new().print(&[text_of(&ours)]);

    assert_eq!(ours.stderr, "");
    assert!(ours.types().contains(&"pub struct IssuerAcmeSolvers {"));
    for (our_line, their_line) in ours.types().iter().zip(theirs.types()) {
        assert_eq!(*our_line, their_line);
    }
    assert_eq!(ours.types().len(), theirs.types().len());

    assert_eq!(ours.definitions().len(), 3);
    for (mut our, mut their) in ours.definitions().into_iter().zip(theirs.definitions()) {
        facts(&mut our);
        facts(&mut their);
        assert!(our["spec"] == their["spec"], "{} differs", our["metadata"]);
    }
}
