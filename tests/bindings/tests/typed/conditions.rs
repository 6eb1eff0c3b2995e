//! `Conditions`, on each shape in `beacon.yaml`.

use crdsmith_runtime::conditions::{Condition, Conditions, Status, met};
use crdsmith_tests::cluster::Cluster;
use kube::Api;
use kube::api::{Patch, PatchParams};
use serde_json::json;

use crate::generated::cases::example_com::v1::beacon::{
    Beacon, BeaconStatusHorn, BeaconStatusLamps, BeaconStatusMast, apply,
};
use crate::{read, written};

const LONG_AGO: &str = "2001-01-01T00:00:00Z";

fn lit(status: impl Into<Status>, message: &str) -> Condition {
    Condition::new("Lit", status, "Switched", message)
}

fn lit_long_ago() -> Beacon {
    let condition = json!({"type": "Lit", "status": "True", "reason": "Switched", "message": "", "lastTransitionTime": LONG_AGO, "observedGeneration": 1});
    read(json!({"metadata": {"generation": 1}, "status": {"conditions": [condition]}}))
}

#[test]
fn the_time_moves_only_with_the_status() {
    let mut beacon = lit_long_ago();
    let time =
        |beacon: &Beacon| written(beacon)["status"]["conditions"][0]["lastTransitionTime"].clone();
    assert!(!beacon.set_condition(lit(true, "")));
    assert_eq!(beacon, lit_long_ago());
    assert!(beacon.set_condition(lit(true, "Bright")));
    assert_eq!(time(&beacon), LONG_AGO);
    assert!(beacon.set_condition(lit(Status::Unknown, "Bright")));
    assert_ne!(time(&beacon), LONG_AGO);
    assert_eq!(beacon.condition("Lit").unwrap().status, Status::Unknown);
    assert!(!beacon.is_condition_true("Lit"));
}

#[test]
fn a_condition_is_met_only_for_the_current_generation() {
    let (mut beacon, is_lit) = (lit_long_ago(), met("Lit"));
    assert!(is_lit(Some(&beacon)) && !is_lit(None) && !met("Warm")(Some(&beacon)));
    beacon.metadata.generation = Some(2);
    assert!(beacon.is_condition_true("Lit") && !is_lit(Some(&beacon)));
    assert!(beacon.set_condition(lit(true, "")));
    assert!(is_lit(Some(&beacon)));

    let status = beacon.status_mut();
    status.conditions_mut()[0].observed_generation = None;
    status.observed_generation = Some(1);
    assert!(!is_lit(Some(&beacon)));
}

#[test]
fn removing_says_whether_it_was_there_and_creates_nothing() {
    let mut beacon = lit_long_ago();
    assert!(beacon.remove_condition("Lit") && !beacon.remove_condition("Lit"));
    let mut bare = Beacon::default();
    assert!(!bare.remove_condition("Lit"));
    assert_eq!(bare, Beacon::default());
}

#[test]
fn other_shapes_get_what_they_have_fields_for_and_keep_the_rest() {
    let mut horn: BeaconStatusHorn =
        read(json!({"conditions": [{"conditionType": "Lit", "status": false, "pitch": 3}]}));
    assert!(horn.set_condition(lit(true, "Loud")));
    assert_eq!(
        written(&horn),
        json!({"conditions": [{"conditionType": "Lit", "status": true, "pitch": 3}]})
    );
    assert!(!horn.set_condition(lit(true, "Louder")));

    let mut mast = BeaconStatusMast::default();
    mast.set_condition(lit(true, ""));
    assert!(mast.paint_conditions.is_some() && mast.alarm_conditions.is_none());
}

#[tokio::test]
async fn the_server_takes_what_is_set_on_a_twin_and_on_nested_shapes() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(written(&Beacon::crd())).await;
    let api = Api::<Beacon>::default_namespaced(cluster.client());
    let mut stored = api
        .create(&Default::default(), &Beacon::new("a", Default::default()))
        .await
        .unwrap();

    for is_lit in [false, true] {
        let mut change = apply::Beacon::extract_status(&stored, "keeper").unwrap();
        assert!(change.set_condition(lit(is_lit, "")));
        change.status_mut().lamps_mut().clear();
        change
            .status_mut()
            .lamps_push()
            .set_condition(lit(is_lit, ""));
        change
            .status_mut()
            .horn_mut()
            .set_condition(lit(is_lit, ""));
        let (params, patch) = (PatchParams::apply("keeper"), Patch::Apply(change));
        stored = api.patch_status("a", &params, &patch).await.unwrap();

        let status = stored.status().unwrap();
        let lamp: &BeaconStatusLamps = status.lamps_at(0).unwrap();
        assert_eq!(status.conditions_list().len(), 1);
        assert_eq!(
            [
                stored.is_condition_true("Lit"),
                lamp.is_condition_true("Lit"),
                status.horn().unwrap().is_condition_true("Lit")
            ],
            [is_lit; 3]
        );
    }
}
