//! Types from the API server's own OpenAPI documents.

#[cfg(not(has_openapi))]
#[test]
fn a_pod_and_a_deployment_round_trip_as_json_and_cbor() {
    crdsmith_tests::skip(
        "the OpenAPI documents were absent when this was built; set CRDSMITH_CORPUS",
    );
}

#[cfg(has_openapi)]
mod with_documents {
    use crdsmith_tests::cluster::Cluster;
    use http_body_util::BodyExt;
    use kube::api::{Patch, PatchParams};
    use kube::{Api, Client, Resource};
    use serde::Serialize;
    use serde::de::DeserializeOwned;
    use serde_json::{Value, json};

    use crate::generated::built_in::apps::v1::Deployment;
    use crate::generated::built_in::core::v1::{
        Pod, PodAffinity, PodAffinityTerm, WeightedPodAffinityTerm,
    };
    use crate::{read, refusal, written};

    #[test]
    fn named_schemas_are_shared_and_stay_required() {
        let term: PodAffinityTerm = WeightedPodAffinityTerm::default().pod_affinity_term;
        let affinity = PodAffinity {
            required_during_scheduling_ignored_during_execution: Some(vec![term]),
            ..Default::default()
        };
        assert_eq!(
            written(&affinity),
            json!({"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": ""}]})
        );
        assert!(refusal::<PodAffinityTerm>(json!({})).starts_with("topologyKey: missing"));
    }

    async fn fetch(client: &Client, path: &str, format: &str) -> Vec<u8> {
        let request = http::Request::get(path)
            .header("Accept", format)
            .body(kube::client::Body::empty());
        let response = client.send(request.unwrap()).await.unwrap();
        assert_eq!(response.headers()["Content-Type"], format);
        response
            .into_body()
            .collect()
            .await
            .unwrap()
            .to_bytes()
            .to_vec()
    }

    async fn assert_survives<T: Resource<DynamicType = ()> + Serialize + DeserializeOwned>(
        client: &Client,
    ) {
        let path = format!("{}/a", T::url_path(&(), Some("default")));
        let json = fetch(client, &path, "application/json").await;
        let stored: Value = serde_json::from_slice(&json).unwrap();
        assert_eq!(
            written(&serde_json::from_slice::<T>(&json).unwrap()),
            stored
        );
        let cbor = fetch(client, &path, "application/cbor").await;
        assert_eq!(
            written(&ciborium::from_reader::<T, _>(&cbor[..]).unwrap()),
            stored
        );
    }

    #[tokio::test]
    async fn a_pod_and_a_deployment_round_trip_as_json_and_cbor() {
        let Some(cluster) = Cluster::start().await else {
            return;
        };
        let client = cluster.client();
        let container = json!({
            "name": "a", "image": "a",
            "resources": {"limits": {"cpu": "500m", "memory": 1024}},
            "livenessProbe": {"httpGet": {"port": 80}},
        });
        let pod = json!({"metadata": {"name": "a", "labels": {"a": "b"}}, "spec": {"containers": [container]}});
        let pods = Api::<Pod>::default_namespaced(client.clone());
        pods.create(&Default::default(), &read(pod.clone()))
            .await
            .unwrap();
        // The server writes this condition's unset times as null.
        let status = json!({"status": {"conditions": [{"type": "Ready", "status": "False"}]}});
        pods.patch_status("a", &PatchParams::default(), &Patch::Merge(status))
            .await
            .unwrap();
        assert_survives::<Pod>(&client).await;

        let spec = json!({"selector": {"matchLabels": {"a": "b"}}, "template": pod});
        let deployment: Deployment = read(json!({"metadata": {"name": "a"}, "spec": spec}));
        Api::default_namespaced(client.clone())
            .create(&Default::default(), &deployment)
            .await
            .unwrap();
        assert_survives::<Deployment>(&client).await;
    }
}
