//! Types generated with `built-in-types`, from `barge.yaml`.

use crdsmith_runtime::conditions::{Condition, Conditions};
use crdsmith_runtime::jiff::SignedDuration;
use crdsmith_runtime::{DateTime, Duration, Nullable};
use crdsmith_tests::cluster::Cluster;
use k8s_openapi::api::core::v1::{Container, ContainerPort, Toleration};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::Api;
use kube::api::{Patch, PatchParams};
use serde_json::{Value, json};

use crate::generated::native::example_com::v1::barge::{
    self, Barge, BargeSpec, BargeStatus, apply,
};
use crate::{assert_round_trip, read, refusal, written};

fn condition(time: &str) -> Value {
    json!({"lastTransitionTime": time, "message": "", "reason": "A", "status": "True", "type": "Afloat"})
}

#[test]
fn fields_have_k8s_openapis_types_and_paths_keep_their_names() {
    let port: barge::BargeContainersPorts = ContainerPort {
        container_port: 80,
        ..Default::default()
    };
    let container = Container {
        name: "a".into(),
        ports: Some(vec![port]),
        ..Default::default()
    };
    let spec = BargeSpec::builder()
        .add_containers(container)
        .add_tolerations(barge::BargeTolerations::default())
        .insert_named_tolerations("any", Toleration::default())
        .capacity(Quantity("2Gi".into()))
        .tonnage(1_i64 << 40)
        .turnaround(SignedDuration::from_mins(90))
        .build()
        .unwrap();
    let expected = json!({
        "containers": [{"name": "a", "ports": [{"containerPort": 80}]}],
        "tolerations": [{}], "namedTolerations": {"any": {}},
        "capacity": "2Gi", "tonnage": 1_i64 << 40, "turnaround": "1h30m",
    });
    assert_eq!(written(&spec), expected);
    assert_eq!(read::<BargeSpec>(expected), spec);
}

#[test]
fn a_table_reads_and_writes_as_k8s_openapi_does() {
    let container = json!({
        "name": "a", "args": ["b"], "resources": {"limits": {"cpu": 1, "memory": "1Gi"}},
        "readinessProbe": {"tcpSocket": {"port": "http"}, "httpGet": {"port": 80}},
        "env": [{"name": "c", "valueFrom": {"secretKeyRef": {"key": "d"}}}],
    });
    let (spec, theirs) = (
        read::<BargeSpec>(json!({"containers": [container]})),
        read::<Container>(container),
    );
    assert_eq!(written(&spec)["containers"][0], written(&theirs));
    assert_eq!(spec.containers, Some(vec![theirs]));
}

#[test]
fn null_stays_apart_from_absence() {
    assert_round_trip::<BargeSpec>(json!({"spareToleration": null}));
    assert_round_trip::<BargeSpec>(json!({"spareToleration": {"key": "a"}}));
    assert_eq!(
        read::<BargeSpec>(json!({})).spare_toleration,
        Nullable::<Toleration>::Absent
    );
}

#[test]
fn an_error_inside_one_of_them_has_its_path() {
    let wrong =
        json!({"spec": {"containers": [{"name": "a", "ports": [{"containerPort": "80"}]}]}});
    assert!(
        refusal::<Barge>(wrong).starts_with("spec.containers[0].ports[0].containerPort: expected")
    );
    let timeless = json!({"conditions": [{"type": "Afloat"}]});
    assert!(
        refusal::<BargeStatus>(timeless).starts_with("conditions[0].lastTransitionTime: missing")
    );
}

#[test]
fn no_stored_time_or_number_fails_to_read() {
    for time in [
        "9999-12-31T23:59:59Z",
        "0001-01-01T00:00:00Z",
        "2030-01-02T03:04:05.678Z",
    ] {
        assert_round_trip::<BargeStatus>(json!({"conditions": [condition(time)]}));
    }
    let status: BargeStatus =
        read(json!({"lastCondition": condition("2030-01-02t05:04:05+02:00")}));
    assert_eq!(
        written(&status)["lastCondition"],
        condition("2030-01-02T03:04:05Z")
    );

    let from = "2030-01-02t05:04:05+02:00";
    let spec: BargeSpec =
        read(json!({"capacity": 1_u64 << 40, "moorings": [{"berth": 1_u64 << 40, "from": from}]}));
    assert_eq!(spec.capacity, Some(Quantity("1099511627776".into())));
    let mooring = spec.moorings_at(0).unwrap();
    assert_eq!(
        mooring.berth,
        Some(IntOrString::String("1099511627776".into()))
    );
    assert_eq!(mooring.from, DateTime::from(from));
}

#[test]
fn replace_reaches_a_scalar_field_and_the_items_of_a_list() {
    let json = json!({"timeout": "90s", "layovers": ["1h"]});
    assert_round_trip::<BargeSpec>(json.clone());
    let spec: BargeSpec = read(json);
    assert_eq!(
        spec.timeout().unwrap().signed_duration(),
        Ok(SignedDuration::from_secs(90))
    );
    assert_eq!(spec.layovers_list(), [Duration::from("1h")]);
}

#[test]
fn accessors_and_conditions_work_on_a_type_without_a_default() {
    let mut barge = Barge::default();
    barge.metadata.generation = Some(3);
    assert!(barge.set_condition(Condition::new("Afloat", true, "Launched", "")));
    let status = barge.status_mut();
    let stored: &meta::Condition = status.conditions_get("Afloat").unwrap();
    assert_eq!(
        (&*stored.status, stored.observed_generation),
        ("True", Some(3))
    );

    assert_eq!(status.conditions_entry("Laden").type_, "Laden");
    assert_eq!(
        status
            .last_condition_mut()
            .last_transition_time
            .0
            .as_second(),
        0
    );

    let spec = barge.spec_mut();
    spec.containers_entry("a").image = Some("b".into());
    assert_eq!(spec.containers_remove("a").unwrap().image.unwrap(), "b");
    spec.moorings_push().from = "2030-01-01T00:00:00Z".into();
    assert!(
        spec.moorings_get(IntOrString::String("any".into()), "2030-01-01T00:00:00Z")
            .is_ok()
    );
}

#[tokio::test]
async fn extracting_claims_no_field_of_another_manager() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(written(&Barge::crd())).await;
    let api = Api::<Barge>::default_namespaced(cluster.client());
    api.create(&Default::default(), &Barge::new("a", Default::default()))
        .await
        .unwrap();
    let apply_status = async |manager, status: Value| {
        let object = json!({"apiVersion": "example.com/v1", "kind": "Barge", "status": status});
        let params = PatchParams::apply(manager).force();
        api.patch_status("a", &params, &Patch::Apply(object))
            .await
            .unwrap()
    };
    let mut other = condition("2031-01-01T00:00:00Z");
    other["type"] = "Aground".into();
    apply_status(
        "pilot",
        json!({"conditions": [other, condition("2030-01-01T00:00:00Z")]}),
    )
    .await;
    let stored = apply_status(
        "crew",
        json!({"conditions": [{"type": "Afloat", "message": "Dry"}]}),
    )
    .await;

    let extracted = apply::Barge::extract_status(&stored, "crew").unwrap();
    let expected = json!({"type": "Afloat", "message": "Dry"});
    assert_eq!(
        written(&extracted.status),
        json!({"conditions": [expected]})
    );
    assert_eq!(
        apply_status("crew", written(&extracted.status))
            .await
            .status,
        stored.status
    );
}
