//! The shared layout, and overrides.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use serde_json::json;

use crate::generated::overridden::{Bulb, Lamp, LampSpec};
use crate::generated::shared::cert_manager_io::v1::{cluster_issuer, issuer};
use crate::{assert_round_trip, read, refusal};

#[test]
fn an_issuers_solver_can_be_handed_to_a_cluster_issuer() {
    let solver = issuer::IssuerAcmeSolvers::builder()
        .http01_with(|http| http.ingress_with(|ingress| ingress))
        .build()
        .unwrap();
    let mut spec = cluster_issuer::ClusterIssuerSpec::default();
    spec.acme_mut().solvers_mut().push(solver.clone());
    let _: cluster_issuer::ClusterIssuerAcmeSolvers = solver;
    let twin = cluster_issuer::apply::ClusterIssuerSpec::from(spec);
    assert!(twin.acme().unwrap().solvers_list()[0].http01.is_some());
}

#[test]
fn replaced_types_are_read_and_written_in_their_place() {
    let condition = json!({"lastTransitionTime": "2026-01-01T00:00:00Z", "message": "", "reason": "A", "status": "True", "type": "B"});
    let lamp = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {}, "spec": {"shade": null}, "status": {"conditions": [condition]}});
    assert_round_trip::<Lamp>(lamp.clone());
    assert_round_trip::<LampSpec>(json!({"shade": {"anything": 1}}));
    assert_round_trip::<LampSpec>(json!({}));
    assert_eq!(
        read::<Lamp>(lamp).status.unwrap().conditions,
        Some(vec![read::<Condition>(condition)])
    );
    assert!(
        refusal::<Lamp>(json!({"spec": {}, "status": {"conditions": 1}}))
            .starts_with("status.conditions: ")
    );
}

#[test]
fn a_renamed_type_has_its_added_derives() {
    let bulb = |watts| Bulb { watts: Some(watts) };
    assert_eq!(bulb(40).max(bulb(60)), bulb(60));
}

#[test]
fn every_helper_follows_a_renamed_field_and_the_wire_does_not() {
    use crdsmith_runtime::conditions::{Condition, Conditions};
    use kube::core::object::HasSpec;

    use crate::generated::renamed::example_com::v1::barge::{Barge, Plan, apply};

    let time = "2030-01-01T00:00:00Z";
    let plan = Plan::builder().add_stops_with(|stop| stop.r#match(time));
    let mut barge = Barge::new("a", plan.build().unwrap());
    assert_eq!(HasSpec::spec(&barge), &barge.wanted);
    let any = k8s_openapi::apimachinery::pkg::util::intstr::IntOrString::String("any".into());
    assert!(barge.wanted().unwrap().stops_get(any, time).is_ok());
    barge.set_condition(Condition::new("Afloat", true, "Launched", ""));
    assert_eq!(barge.observed().unwrap().checks_list().len(), 1);

    let json = crate::written(&barge);
    assert_eq!(json["spec"], json!({"moorings": [{"from": time}]}));
    assert_eq!(json["status"]["conditions"][0]["type"], "Afloat");
    let twin = apply::Barge::from(read::<Barge>(json.clone()));
    assert!(twin.wanted().unwrap().stops_list()[0].r#match.is_some());
    assert_eq!(crate::written(&twin), json);
}

#[test]
fn a_required_spec_is_a_plain_field() {
    let _: LampSpec = Lamp::default().spec;
    assert!(refusal::<Lamp>(json!({})).starts_with("spec: missing field"));
}

#[test]
fn odd_names_and_deep_boxes_work_in_a_program() {
    use crdsmith_runtime::conditions::{Condition, Conditions};

    use crate::generated::corners::Standard;

    let mut object: Standard = crate::read(serde_json::json!({"remembered": "a", "other": 1}));
    assert!(object.set_condition(Condition::new("Ready", true, "", "")));
    let object = std::thread::spawn(|| object).join().unwrap();
    assert_eq!(object.remembered.as_deref(), Some("a"));
    assert!(object.remembered_.get("other").is_some());
}
