//! Versions of one kind that disagree, where no webhook converts between them.

use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{CrdVersion, workspace_root};
use crdsmith_tests::crds::crd_in_versions;
use serde_json::{Value, json};

use crate::{Report, diff, object, run_on_paths, string, with};

/// Each version with the schema of its spec. The first is stored.
fn kind(versions: &[(&str, &Value)]) -> Value {
    let names = Vec::from_iter(versions.iter().map(|(name, _)| *name));
    let mut crd = crd_in_versions("example.com", "Widget", &names, json!({}));
    for (position, (_, spec)) in versions.iter().enumerate() {
        crd["spec"]["versions"][position]["schema"]["openAPIV3Schema"] =
            object(json!({"spec": spec}));
    }
    crd
}

fn wire_breaks(report: &Report) -> Vec<String> {
    let changes = report.changes().iter();
    let place = |change: &Value| {
        let [resource, path] = ["resource", "path"].map(|key| change[key].as_str().unwrap());
        format!(
            "{} {path}",
            &resource["example.com/".len()..resource.find(' ').unwrap()]
        )
    };
    changes
        .filter(|change| change["breaks_wire"] == true)
        .map(place)
        .collect()
}

#[track_caller]
fn assert_breaks(old: &Value, new: &Value, expected: &[&str]) {
    let report = diff(old, new, &[]);
    assert_eq!(wire_breaks(&report), expected, "{:#}", report.0);
}

fn with_webhook(crd: &Value) -> Value {
    with(
        crd.clone(),
        "/spec/conversion",
        json!({"strategy": "Webhook"}),
    )
}

#[test]
fn a_new_version_breaks_where_it_deletes_or_refuses_what_is_stored() {
    let old = object(json!({"a": string(), "b": object(json!({"c": string()}))}));
    let changed = |pointer, value| with(old.clone(), pointer, value);
    let with_required = |spec| with(spec, "/required", json!(["d"]));
    for (new, expected) in [
        (old.clone(), &[][..]),
        (changed("/properties/d", string()), &[]),
        (changed("/properties/a/description", json!("New.")), &[]),
        (
            changed(
                "/properties/b",
                json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
            ),
            &[],
        ),
        (object(json!({"a": string()})), &["v2 spec.b"]),
        (
            changed("/properties/b/properties", json!({"d": string()})),
            &["v2 spec.b.c"],
        ),
        (changed("/required", json!(["a"])), &["v2 spec.a"]),
        (
            with_required(changed("/properties/d", string())),
            &["v2 spec.d"],
        ),
        (
            changed("/properties/a/type", json!("integer")),
            &["v2 spec.a"],
        ),
        (changed("/properties/a/enum", json!(["x"])), &["v2 spec.a"]),
    ] {
        let (before, after) = (kind(&[("v1", &old)]), kind(&[("v1", &old), ("v2", &new)]));
        assert_breaks(&before, &after, expected);
        assert_breaks(&before, &with_webhook(&after), &[]);
        let unserved = with(after.clone(), "/spec/versions/1/served", json!(false));
        assert_breaks(&before, &unserved, &[]);
        assert_breaks(&unserved, &after, expected);
        assert_breaks(&after, &after, &[]);
    }
}

#[test]
fn a_field_that_only_the_storage_version_gains_is_deleted_through_the_others() {
    let poor = object(json!({"a": string()}));
    let rich = with(poor.clone(), "/properties/b", string());
    let before = kind(&[("v1", &poor), ("v2", &poor)]);
    assert_breaks(
        &before,
        &kind(&[("v1", &rich), ("v2", &poor)]),
        &["v2 spec.b"],
    );
    assert_breaks(&before, &kind(&[("v1", &rich), ("v2", &rich)]), &[]);
    assert_breaks(
        &kind(&[("v1", &poor)]),
        &kind(&[("v2", &rich), ("v1", &poor)]),
        &["v1 spec.b"],
    );
}

#[test]
fn a_field_that_a_new_storage_version_requires_is_named() {
    let folder =
        workspace_root().join("tests/suites/diff/reports/versions-disagree-without-webhook");
    let outcome = run_on_paths(&folder.join("old.yaml"), &folder.join("new.yaml"), &[]);
    outcome
        .exits(1)
        .says("Breaks the wire:\n  example.com/v1 Depot spec.region: compared with `v1beta1`");
}

#[tokio::test]
async fn the_server_deletes_the_field_that_a_version_lacks() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let poor = object(json!({"a": string()}));
    let rich = with(poor.clone(), "/properties/b", string());
    let crd = kind(&[("v1", &rich), ("v2", &poor)]);
    assert_breaks(&kind(&[("v1", &rich)]), &crd, &["v2 spec.b"]);

    cluster.install(crd.clone()).await;
    let [v1, v2] = ["v1", "v2"].map(|name| {
        let version = CrdVersion::served(&crd).find(|version| version.name() == name);
        cluster.endpoint(version.unwrap())
    });
    let widget = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "one"},
        "spec": {"a": "old", "b": "stored"},
    });
    v1.create(&widget).await.unwrap();
    let edited = with(v2.get("one").await.unwrap(), "/spec/a", json!("new"));
    v2.replace(&edited).await.unwrap();
    assert_eq!(v1.get("one").await.unwrap()["spec"], json!({"a": "new"}));
}
