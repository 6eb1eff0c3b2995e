//! Types that are older than the cluster's CRD.

use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::CrdVersion;
use futures::{StreamExt, TryStreamExt};
use kube::Api;
use kube::runtime::{WatchStreamExt, watcher};
use serde_json::json;

use crate::generated::{dropping, keeping};
use crate::written;

#[tokio::test]
async fn newer_values_and_fields_break_nothing() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let mut crd = written(&dropping::Lamp::crd());
    let spec = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["properties"]["mode"]["enum"] = json!(["Dim", "Bright", "Strobe"]);
    spec["properties"]["cord"] = json!({"type": "integer"});
    spec["properties"]["bulbs"]["items"]["properties"]["tint"] = json!({"type": "string"});
    cluster.install(crd.clone()).await;
    let endpoint = cluster.endpoint(CrdVersion::served(&crd).next().unwrap());
    let mut spec = json!({"mode": "Strobe", "cord": 2, "bulbs": [{"watts": 40, "tint": "warm"}]});
    let lamp = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "a"}, "spec": spec});
    endpoint.create(&lamp).await.unwrap();

    let api = Api::<dropping::Lamp>::default_namespaced(cluster.client());
    let strobe = Some(dropping::LampMode::Unrecognized("Strobe".into()));
    let mode = |lamp: dropping::Lamp| lamp.spec.unwrap().mode;
    assert_eq!(
        mode(api.list(&Default::default()).await.unwrap().items.remove(0)),
        strobe
    );
    let mut watched = watcher(api, Default::default()).applied_objects().boxed();
    assert_eq!(mode(watched.try_next().await.unwrap().unwrap()), strobe);

    let api = Api::<keeping::Lamp>::default_namespaced(cluster.client());
    let mut lamp = api.get("a").await.unwrap();
    lamp.spec.as_mut().unwrap().bulbs.as_mut().unwrap()[0].watts = Some(60);
    api.replace("a", &Default::default(), &lamp).await.unwrap();
    spec["bulbs"][0]["watts"] = json!(60);
    assert_eq!(endpoint.get("a").await.unwrap()["spec"], spec);
    assert_eq!(mode(watched.try_next().await.unwrap().unwrap()), strobe);
}
