//! Types generated with `compact`, and what every type does to stay small.

use cert_manager_crds::cert_manager_io::v1::issuer::IssuerAcme;
use crdsmith_runtime::Nullable;
use crdsmith_runtime::conditions::{Condition, Conditions};
use k8s_openapi::api::core::v1::Toleration;
use serde_json::json;

use crate::generated::compact::example_com::v1::barge::{Barge, BargeSpec, BargeStatus};
use crate::generated::compact::example_com::v1::beacon::{Beacon, BeaconStatusHorn, apply};
use crate::generated::{cases, native};
use crate::{assert_round_trip, read, written};

#[test]
fn reading_leaves_no_spare_room_in_any_list() {
    let solvers = json!([{"selector": {"dnsNames": ["a", "b", "c", "d", "e"]}}]);
    let acme: IssuerAcme =
        read(json!({"server": "a", "privateKeySecretRef": {"name": "b"}, "solvers": solvers}));
    let solvers = acme.solvers().unwrap();
    assert_eq!(solvers.capacity(), 1);
    assert_eq!(
        solvers[0]
            .selector()
            .unwrap()
            .dns_names()
            .unwrap()
            .capacity(),
        5
    );

    let owner = json!({"apiVersion": "v1", "kind": "A", "name": "a", "uid": "1"});
    let barge: native::Barge =
        read(json!({"metadata": {"ownerReferences": [owner]}, "spec": {"tolerations": [{}]}}));
    assert_eq!(barge.spec().unwrap().tolerations().unwrap().capacity(), 1);
    assert_eq!(barge.metadata.owner_references.unwrap().capacity(), 1);
}

#[test]
fn optional_structs_are_boxed_below_the_resources_own_fields() {
    let barge = Barge::default();
    let (_, _): (Option<BargeSpec>, Option<BargeStatus>) = (barge.spec, barge.status);
    let spec = BargeSpec::default();
    let _: Nullable<Box<Toleration>> = spec.spare_toleration;
    let _: Option<Vec<Toleration>> = spec.tolerations;
    let _: Option<Box<BeaconStatusHorn>> = Beacon::default().status.unwrap_or_default().horn;
    assert!(size_of::<Barge>() < size_of::<native::Barge>());
    assert_round_trip::<BargeSpec>(
        json!({"spareToleration": {"key": "a"}, "loads": {"deck": "1", "hold": 2}}),
    );
    assert_round_trip::<BargeSpec>(json!({"spareToleration": null}));
}

#[test]
fn builders_and_accessors_hide_the_box() {
    let mut spec = BargeSpec::builder()
        .spare_toleration(Toleration::default())
        .loads_with(|loads| loads.insert_additional_properties("hold", 1))
        .loads_with(|loads| loads.insert_additional_properties("bow", 2))
        .build()
        .unwrap();
    let toleration: &mut Toleration = spec.spare_toleration_mut();
    toleration.key = Some("a".into());
    let _: &Toleration = spec.spare_toleration().unwrap();
    assert_eq!(
        written(&spec),
        json!({"spareToleration": {"key": "a"}, "loads": {"bow": 2, "hold": 1}})
    );
    assert_eq!(BargeStatus::default().last_condition_mut().type_, "");
}

#[test]
fn a_twin_and_conditions_keep_what_the_boxes_hold() {
    let mut beacon = Beacon::default();
    let lit = || Condition::new("Lit", true, "Switched", "");
    beacon.set_condition(lit());
    beacon.status_mut().horn_mut().set_condition(lit());
    beacon.status_mut().lamps_push().set_condition(lit());
    let json = written(&beacon);
    assert_eq!(
        written(&read::<cases::example_com::v1::Beacon>(json.clone())),
        json
    );
    assert_eq!(written(&apply::Beacon::from(beacon)), json);
}
