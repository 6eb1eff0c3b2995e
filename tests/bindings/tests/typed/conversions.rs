//! `convert`, `convert_version`, and the merge patch that carries a `resourceVersion`.

use cert_manager_crds::runtime::{DateTime, IntOrString, convert, convert_version, patch};
use cert_manager_crds::{Certificate, Issuer};
use crdsmith_tests::cluster::Cluster;
use k8s_openapi::api::autoscaling;
use k8s_openapi::api::core::v1::{Event, ResourceRequirements};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use kube::Api;
use kube::api::Patch;
use serde_json::{Value, json};

use crate::generated::cases::multi_version_example_com::{v1, v1alpha1, v2};
use crate::{read, written};

#[test]
fn a_number_converts_to_a_quantity() {
    let ours = json!({"limits": {"cpu": IntOrString::Int(1), "gpu": 0.5, "memory": "1Gi"}});
    assert_eq!(
        written(&convert::<ResourceRequirements>(&ours).unwrap()),
        json!({"limits": {"cpu": "1", "gpu": "0.5", "memory": "1Gi"}})
    );
}

#[test]
fn a_string_of_digits_that_becomes_a_number_is_changed() {
    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    #[serde(try_from = "String")]
    struct Parsed(u16);

    impl TryFrom<String> for Parsed {
        type Error = std::num::ParseIntError;

        fn try_from(text: String) -> Result<Self, Self::Error> {
            text.parse().map(Self)
        }
    }

    assert_eq!(
        convert::<Parsed>(&"80").unwrap_err().to_string(),
        r#"the target would change "80" to 80"#
    );
}

#[test]
fn a_time_may_lose_its_offset_but_not_its_fraction() {
    let time = |text| convert::<Vec<Time>>(&[DateTime::from(text)]);
    for text in ["2030-01-01T01:30:00+02:00", "2029-12-31t23:30:00.000z"] {
        assert_eq!(
            written(&time(text).unwrap()),
            json!(["2029-12-31T23:30:00Z"])
        );
    }
    assert_eq!(time("2030-01-01T01:30:00.5Z").unwrap_err().path(), "[0]");

    let micro = convert::<MicroTime>(&"2030-01-01T01:30:00.5+01:00").unwrap();
    assert_eq!(written(&micro), "2030-01-01T00:30:00.500000Z");
    assert!(convert::<MicroTime>(&"2030-01-01T01:30:00.0000005Z").is_err());
}

#[test]
fn a_resource_converts_to_another_version() {
    let old: v1alpha1::Crate = read(json!({"metadata": {"name": "a"}, "spec": {"size": "small"}}));
    let new: v1::Crate = convert_version(&old).unwrap();
    let mut expected = written(&old);
    expected["apiVersion"] = "multi-version.example.com/v1".into();
    assert_eq!(written(&new), expected);
    assert_eq!(convert_version::<v1alpha1::Crate>(&new).unwrap(), old);
    assert_eq!(
        convert_version::<v2::Crate>(&new).unwrap_err().path(),
        "spec.size"
    );
}

#[test]
fn a_field_that_the_other_version_lacks_is_named() {
    let spec =
        json!({"maxReplicas": 2, "scaleTargetRef": {"kind": "A", "name": "a"}, "behavior": {}});
    let scaler: autoscaling::v2::HorizontalPodAutoscaler = read(json!({"spec": spec}));
    let error = convert_version::<autoscaling::v1::HorizontalPodAutoscaler>(&scaler).unwrap_err();
    assert_eq!(
        error.to_string(),
        "spec.behavior: the target would drop this field"
    );
}

#[test]
fn another_kind_or_group_is_no_version() {
    let issuer = Issuer::default();
    let event = k8s_openapi::api::events::v1::Event::default();
    let errors = [
        convert_version::<Certificate>(&issuer).unwrap_err(),
        convert_version::<Event>(&event).unwrap_err(),
        convert_version::<Issuer>(&issuer.spec).unwrap_err(),
        convert_version::<Value>(&issuer).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            r#"kind: the target's kind is "Certificate", not "Issuer""#,
            r#"apiVersion: the target's group is "", not "events.k8s.io""#,
            "apiVersion: the value is no resource",
            "apiVersion: the target is no resource",
        ]
    );
}

#[test]
fn a_conditional_merge_patch_carries_the_old_version_or_fails() {
    let at = |version: Value| json!({"metadata": {"resourceVersion": version}});
    for new in [at(json!("7")), at(json!("8")), json!({"metadata": {}})] {
        let patch = patch::merge_if_unchanged(&at(json!("7")), &new);
        assert_eq!(patch.unwrap(), at(json!("7")));
    }
    for old in [at(json!("")), at(Value::Null), json!({})] {
        let error = patch::merge_if_unchanged(&old, &at(json!("7"))).unwrap_err();
        assert!(error.to_string().contains("resourceVersion"), "{error}");
    }
}

#[tokio::test]
async fn the_server_refuses_a_conditional_merge_patch_from_a_stale_object() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(written(&Issuer::crd())).await;
    let api = Api::<Issuer>::default_namespaced(cluster.client());
    let set_secret = async |old: &Issuer, name: &str| {
        let mut new = old.clone();
        new.spec.ca_mut().secret_name = name.into();
        let patch = Patch::Merge(patch::merge_if_unchanged(old, &new).unwrap());
        api.patch("a", &Default::default(), &patch).await
    };
    let issuer = Issuer::new("a", Default::default());
    let first = api.create(&Default::default(), &issuer).await.unwrap();
    let second = set_secret(&first, "b").await.unwrap();
    assert_eq!(second.spec.ca().unwrap().secret_name, "b");

    let stale = set_secret(&first, "c").await.unwrap_err();
    assert!(
        matches!(&stale, kube::Error::Api(status) if status.code == 409),
        "{stale}"
    );
    assert_eq!(api.get("a").await.unwrap(), second);
}
