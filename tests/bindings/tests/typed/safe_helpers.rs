//! What the server would store after a program has used a helper.

use crdsmith_runtime::conditions::{Condition, Conditions, met};
use crdsmith_runtime::jiff::Timestamp;
use crdsmith_runtime::{Strict, convert, convert_version, patch};
use crdsmith_tests::cluster::Cluster;
use k8s_openapi::api::core::v1::{HTTPGetAction, Probe};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::Api;
use kube::api::{Patch, PatchParams};
use kube::core::PartialObjectMeta;
use serde_json::{Value, json};

use crate::generated::ferries::example_com::v1::crane;
use crate::generated::ferries::example_com::v1::ferry::{Ferry, FerrySpec, apply};
use crate::generated::ferries::example_com::v2;
use crate::generated::reports::{self, Crane, Hook, Tank, Zone};
use crate::{assert_round_trip, read, refusal, report, written};

fn stored_crane() -> Value {
    report("extract-after-version-change/served.json")
}

#[tokio::test]
async fn a_twin_of_a_built_in_struct_leaves_another_managers_field_alone() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(written(&Ferry::crd())).await;
    let api = Api::<Ferry>::default_namespaced(cluster.client());
    let mut first = apply::Ferry::new("a", Default::default());
    first.spec_mut().liveness_probe_mut().http_get_mut().port = Some(IntOrString::Int(8080));
    let mut second = apply::Ferry::new("a", Default::default());
    second.spec_mut().liveness_probe_mut().http_get_mut().path = Some("/health".into());
    for (manager, twin) in [("first", first), ("second", second)] {
        let params = PatchParams::apply(manager).force();
        api.patch("a", &params, &Patch::Apply(twin)).await.unwrap();
    }
    let stored = api.get("a").await.unwrap();
    let probe = json!({"httpGet": {"path": "/health", "port": 8080, "scheme": "HTTP"}});
    assert_eq!(written(&stored)["spec"]["livenessProbe"], probe);

    let mut status = apply::Ferry::extract_status(&stored, "first").unwrap();
    status.set_condition(Condition::new("Ready", true, "Moored", ""));
    assert!(written(&status)["metadata"].get("generation").is_none());
    let params = PatchParams::apply("first");
    let stored = api
        .patch_status("a", &params, &Patch::Apply(status))
        .await
        .unwrap();
    assert_eq!(
        stored.condition("Ready").unwrap().observed_generation,
        Some(2)
    );
}

#[test]
fn a_built_in_struct_converts_to_its_twin() {
    let probe = Probe {
        http_get: Some(HTTPGetAction {
            port: IntOrString::Int(80),
            ..Default::default()
        }),
        ..Default::default()
    };
    assert_eq!(
        written(&apply::FerryLivenessProbe::from(probe.clone())),
        written(&probe)
    );
}

#[test]
fn a_built_in_struct_needs_what_the_crd_requires_at_that_place() {
    let selector = |fields| json!({"secretKeyRef": fields});
    assert!(
        refusal::<FerrySpec>(selector(json!({"name": "a"})))
            .starts_with("secretKeyRef.key: missing")
    );
    let spec: FerrySpec = read(selector(json!({"key": "a"})));
    let _: &k8s_openapi::api::core::v1::SecretKeySelector = spec.secret_key_ref().unwrap();
    let spare = json!({"spare": selector(json!({"key": "a"}))});
    assert!(refusal::<FerrySpec>(spare).starts_with("spare.secretKeyRef.name: missing"));
}

#[test]
fn strict_and_validate_name_a_built_in_field_that_the_crd_lacks() {
    let probe = json!({"timeoutSeconds": 1, "httpGet": {"port": 1, "host": "a"}});
    let spec = json!({"livenessProbe": probe, "readinessProbe": {"timeoutSeconds": 1}});
    let paths = [
        "spec.livenessProbe.httpGet.host",
        "spec.livenessProbe.timeoutSeconds",
    ];
    let manifest = json!({"metadata": {"name": "a"}, "spec": spec});
    let expected = format!("unknown fields `{}`", paths.join("`, `"));
    assert_eq!(refusal::<Strict<Ferry>>(manifest.clone()), expected);
    assert_eq!(refusal::<Strict<apply::Ferry>>(manifest.clone()), expected);

    let ferry: Ferry = read(manifest);
    let errors = ferry.validate().unwrap_err();
    assert_eq!(
        Vec::from_iter(errors.iter().map(|error| &*error.field)),
        paths
    );
    assert!(
        ferry
            .validate_update(&Ferry::new("a", FerrySpec::default()))
            .is_err()
    );
    // The server has stored them, so its CRD is newer.
    ferry.validate_update(&ferry).unwrap();
}

#[test]
fn a_status_is_checked_with_its_rules() {
    let old = Ferry::new("a", FerrySpec::default());
    for (trips, is_valid) in [(1, true), (-1, false), (13, false)] {
        let mut new = old.clone();
        new.status_mut().trips = Some(trips);
        assert_eq!(
            new.validate_status_update(&old).is_ok(),
            is_valid,
            "{trips}"
        );
    }
}

#[test]
fn extracting_needs_the_record_of_owners() {
    let mut stored: crane::Crane = read(stored_crane());
    stored.metadata.uid = Some("1".into());
    let twin = crane::apply::Crane::extract(&stored, "operator").unwrap();
    assert_eq!(written(&twin)["spec"], json!({"size": 1}));
    for dropped in [None, Some(Vec::new())] {
        stored.metadata.managed_fields = dropped;
        let error = crane::apply::Crane::extract(&stored, "operator").unwrap_err();
        assert!(error.to_string().contains("no `managedFields`"));
    }
}

#[test]
fn only_the_server_crosses_versions_where_a_webhook_converts() {
    let mut stored = stored_crane();
    stored["kind"] = "Ferry".into();
    stored["spec"] = json!({"weight": 1});
    let ferry: Ferry = read(stored);
    let error = apply::Ferry::extract(&ferry, "operator").unwrap_err();
    assert!(
        error
            .to_string()
            .contains("read the object at that version")
    );
    assert_eq!(
        convert_version::<v2::Ferry>(&ferry).unwrap_err().path(),
        "apiVersion"
    );
}

#[test]
fn an_owner_must_be_one_that_the_garbage_collector_finds() {
    let crane: Crane = read(report("owner-in-another-namespace/owner.json"));
    let hook = || Hook::builder().name("a").owner(&crane);
    assert_eq!(
        hook().namespace("other").build().unwrap_err().to_string(),
        "Hook has an unusable `metadata.namespace`: an object in `other` cannot have an owner in `default`"
    );
    for builder in [hook(), hook().namespace("default")] {
        assert_eq!(
            builder.build().unwrap().metadata.namespace.unwrap(),
            "default"
        );
    }
    let error = Zone::builder().name("a").owner(&crane).build().unwrap_err();
    assert_eq!(error.paths(), ["metadata.ownerReferences"]);

    let mut zone = Zone::new("a", Default::default());
    zone.metadata.uid = Some("1".into());
    Hook::builder()
        .namespace("other")
        .owner(&zone)
        .build()
        .unwrap();

    let partial: PartialObjectMeta<Crane> = read(report("owner-from-metadata-only/owner.json"));
    let error = Hook::builder().owner(&partial).build().unwrap_err();
    assert!(error.to_string().contains("controller_owner_ref"));
}

#[test]
fn a_condition_keeps_its_generation_unless_it_is_given_another() {
    let mut tank = Tank::default();
    tank.metadata.generation = Some(1);
    tank.set_condition(Condition::new("Ready", true, "Full", ""));
    tank.metadata.generation = Some(2);
    tank.status_mut()
        .set_condition(Condition::new("Ready", true, "Full", "Still"));
    assert_eq!(
        tank.condition("Ready").unwrap().observed_generation,
        Some(1)
    );
    assert!(!met("Ready")(Some(&tank)));
}

#[test]
fn a_long_message_is_cut_to_fit() {
    let (old, long) = (Tank::new("a", Default::default()), "é".repeat(40_000));
    let mut tank = old.clone();
    assert!(tank.set_condition(Condition::new("Ready", false, "Failed", &long)));
    assert!(!tank.set_condition(Condition::new("Ready", false, "Failed", &long)));
    assert_eq!(tank.condition("Ready").unwrap().message, "é".repeat(32_768));
    tank.validate_status_update(&old).unwrap();
}

#[test]
fn a_mutable_accessor_starts_from_the_schemas_default() {
    let mut spec = FerrySpec::default();
    *spec.weight_mut() += 1;
    spec.flag_mut();
    // The item is what the program asked for, and the default is only for a list that is not set.
    spec.rules_push().port = Some(1);
    assert_eq!(
        written(&spec),
        json!({"weight": 2, "flag": {"colour": "red"}, "rules": [{"port": 1}]})
    );

    let mut twin = apply::FerrySpec::default();
    *twin.weight_mut() += 1;
    twin.flag_mut();
    twin.liveness_probe_mut().http_get_mut().scheme_mut();
    assert_eq!(
        written(&twin),
        json!({"weight": 2, "flag": {}, "livenessProbe": {"httpGet": {"scheme": "HTTP"}}})
    );
}

#[test]
fn a_conversion_invents_nothing() {
    let error = convert::<Probe>(&json!({"httpGet": {"path": "/"}})).unwrap_err();
    assert_eq!(
        error.to_string(),
        "httpGet.port: the target would add this field, as 0"
    );
}

#[test]
fn a_patch_to_a_desired_object_spares_what_others_keep() {
    let metadata = json!({
        "name": "a", "namespace": "b", "uid": "1", "resourceVersion": "2", "generation": 3, "finalizers": ["c"],
        "creationTimestamp": "2030-01-02T03:04:05Z", "managedFields": [{"manager": "d"}],
    });
    let stored: Ferry = read(
        json!({"metadata": metadata, "spec": {"weight": 1, "draught": 2}, "status": {"trips": 1}}),
    );
    let mut desired = Ferry::new("a", read(json!({"weight": 2})));
    let expected = json!({"spec": {"weight": 2, "draught": null}});
    assert_eq!(patch::merge(&stored, &desired).unwrap(), expected);
    assert_eq!(patch::json(&stored, &desired).unwrap().len(), 2);
    desired.metadata.uid = stored.metadata.uid.clone();
    assert_eq!(patch::merge(&stored, &desired).unwrap(), expected);

    let mut released = stored.clone();
    released.metadata.finalizers = None;
    assert_eq!(
        patch::merge(&stored, &released).unwrap(),
        json!({"metadata": {"finalizers": null}})
    );
}

#[test]
fn the_types_hold_what_the_server_stores() {
    assert_round_trip::<reports::Peer>(report("int32-with-wider-bounds/valid/peer.json"));
    assert_round_trip::<reports::Depot>(report("versions-disagree-without-webhook/served.json"));
    let beacon = reports::Beacon {
        seen_at: Some(Timestamp::constant(1, 500_000_001).into()),
        ..Default::default()
    };
    assert_eq!(written(&beacon)["seenAt"], "1970-01-01T00:00:01.500000Z");
}

#[tokio::test]
async fn a_required_value_that_was_applied_as_null_still_reads() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let mut crd = v2::Ferry::crd();
    crd.spec.versions.remove(0);
    crd.spec.versions[0].storage = true;
    cluster.install(written(&crd)).await;
    let api = Api::<v2::Ferry>::default_namespaced(cluster.client());
    let mut ferry = v2::Ferry::new("a", Default::default());
    ferry.spec_mut().cargo_mut();
    api.patch("a", &PatchParams::apply("first"), &Patch::Apply(ferry))
        .await
        .unwrap();
    let stored = written(&api.get("a").await.unwrap());
    assert_eq!(stored["spec"], json!({"cargo": {}}));
    assert!(refusal::<Strict<v2::Ferry>>(stored).starts_with("spec.cargo.manifest: missing"));
}
