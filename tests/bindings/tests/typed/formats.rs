//! The runtime's reader and writer, with other formats and inside derived types.

use cert_manager_crds::cert_manager_io::v1::issuer::{
    IssuerAcmeSolversHttp01IngressPodTemplateSpecAffinityPodAffinity as PodAffinity, IssuerCa,
    IssuerSpec,
};
use cert_manager_crds::{AnyResource, Issuer};
use crdsmith_runtime::Strict;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::generated::{cases, keeping};
use crate::{assert_round_trip, read, refusal, written};

fn issuer(spec: Value) -> Value {
    json!({"apiVersion": "cert-manager.io/v1", "kind": "Issuer", "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn pod_affinity_has_exactly_its_two_fields() {
    let affinity = PodAffinity {
        preferred_during_scheduling_ignored_during_execution: None,
        required_during_scheduling_ignored_during_execution: None,
    };
    assert_eq!(
        read::<PodAffinity>(written(&affinity.clone())),
        PodAffinity::default()
    );
}

#[test]
fn an_error_names_the_full_path() {
    let acme = json!({"server": "s", "privateKeySecretRef": {"name": "k"}, "solvers": [{}, {"http01": 7}]});
    let expected = "spec.acme.solvers[1].http01: expected an object, found the integer 7";
    assert_eq!(refusal::<Issuer>(issuer(json!({"acme": acme}))), expected);
    assert_eq!(
        refusal::<AnyResource>(issuer(json!({"acme": acme}))),
        expected
    );
    let labels = json!({"metadata": {"labels": {"a": 1}}});
    assert!(refusal::<Issuer>(labels).starts_with("metadata.labels.a: "));
    let twice = serde_json::from_str::<IssuerCa>(r#"{"secretName": "a", "secretName": "b"}"#);
    assert!(
        twice
            .unwrap_err()
            .to_string()
            .starts_with("secretName: duplicate field")
    );
}

#[test]
fn a_cut_off_document_is_still_an_end_of_file() {
    assert!(
        serde_json::from_str::<Issuer>(r#"{"spec": {"ca": {"secretName": "#)
            .unwrap_err()
            .is_eof()
    );
}

#[test]
fn metadata_reads_and_writes_as_k8s_openapi_does() {
    let time = "2026-01-02T03:04:05Z";
    let metadata = json!({
        "annotations": {"a": "b"}, "creationTimestamp": time, "deletionGracePeriodSeconds": 1,
        "deletionTimestamp": time, "finalizers": ["f"], "generateName": "g", "generation": 2,
        "labels": {"c": "d"}, "name": "n", "namespace": "s", "resourceVersion": "3", "selfLink": "l", "uid": "u",
        "managedFields": [{
            "apiVersion": "v1", "fieldsType": "FieldsV1", "fieldsV1": {"f:spec": {}}, "manager": "m",
            "operation": "Apply", "subresource": "status", "time": time,
        }],
        "ownerReferences": [{
            "apiVersion": "v1", "blockOwnerDeletion": true, "controller": false, "kind": "K", "name": "o", "uid": "p",
        }],
    });
    let object: Issuer = read(json!({"metadata": metadata, "spec": {}}));
    assert_eq!(object.metadata, read::<ObjectMeta>(metadata.clone()));
    assert!(
        !format!("{:?}", object.metadata).contains("None"),
        "k8s-openapi has a field that the table lacks"
    );
    assert_eq!(written(&object)["metadata"], metadata);
}

#[test]
fn a_timestamp_that_is_not_remembered_is_written_as_k8s_openapi_writes_it() {
    for time in [
        json!("2026-01-02T03:04:05.678+01:30"),
        json!("0001-01-01T00:00:00Z"),
        json!(null),
    ] {
        let metadata = json!({"creationTimestamp": time});
        let mut object: Issuer = read(json!({"metadata": metadata, "spec": {}}));
        assert_eq!(written(&object)["metadata"], metadata);
        object.remembered.clear();
        assert_eq!(
            written(&object)["metadata"],
            written(&read::<ObjectMeta>(metadata))
        );
    }
    let faulty = json!({"metadata": {"creationTimestamp": "noon"}, "spec": {}});
    let error = serde_json::from_value::<Issuer>(faulty)
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("metadata.creationTimestamp: "), "{error}");
}

#[test]
fn yaml_and_cbor_give_the_same_value() {
    let spec: cases::NestSpec = read(
        json!({"owner": {"length": 0.5}, "eggs": [null], "lining": null, "anything": {"a": [1]}}),
    );
    assert_eq!(
        serde_norway::from_str::<cases::NestSpec>(&serde_norway::to_string(&spec).unwrap())
            .unwrap(),
        spec
    );
    let mut cbor = Vec::new();
    ciborium::into_writer(&spec, &mut cbor).unwrap();
    assert_eq!(
        ciborium::from_reader::<cases::NestSpec, _>(&cbor[..]).unwrap(),
        spec
    );
}

#[test]
fn types_work_flattened_and_untagged() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Either {
        Ca(IssuerCa),
        Spec(Box<IssuerSpec>),
    }
    #[derive(Serialize, Deserialize)]
    struct Own {
        either: Vec<Either>,
        #[serde(flatten)]
        ca: IssuerCa,
    }
    assert_round_trip::<Own>(
        json!({"secretName": "a", "either": [{"secretName": "b"}, {"selfSigned": {}}]}),
    );
}

#[test]
fn a_strict_read_names_every_misspelt_field() {
    let mut manifest = issuer(json!({"ca": {"secretName": "a", "ocspServer": []}}));
    manifest["metadata"]["lables"] = json!({});
    let expected = "unknown fields `metadata.lables`, `spec.ca.ocspServer`";
    assert_eq!(refusal::<Strict<Issuer>>(manifest.clone()), expected);
    assert_eq!(refusal::<Strict<AnyResource>>(manifest), expected);

    let both = refusal::<Strict<IssuerCa>>(json!({"secretname": "a"}));
    assert!(
        both.contains("unknown field `secretname`") && both.contains("missing field `secretName`"),
        "{both}"
    );
    assert_eq!(
        refusal::<Strict<keeping::LampSpec>>(json!({"mod": "Dim"})),
        "unknown field `mod`"
    );
    let Strict(plugin): Strict<cases::PluginSpec> = read(json!({"name": "a", "preserved": 1}));
    assert_eq!(plugin.additional_properties.len(), 1);
}
