//! The example operator against a real API server, where the test plays cert-manager.

use std::time::Duration;

use crdsmith_runtime::conditions::{Condition, Conditions};
use crdsmith_tests::cluster::Cluster;
use kube::api::{Patch, PatchParams};
use kube::runtime::wait::await_condition;
use kube::{Api, Client, CustomResourceExt, ResourceExt};
use serde_json::json;

use crate::controller::cert_manager::{Certificate, Issuer};
use crate::controller::{self, Site};
use crate::{read, written};

#[tokio::test]
async fn a_site_gets_its_certificate_and_says_when_that_expires() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    for crd in [Issuer::crd(), Certificate::crd(), Site::crd()] {
        cluster.install(written(&crd)).await;
    }
    let story = tokio::time::timeout(Duration::from_secs(120), order_a_site(cluster.client()));
    tokio::select! {
        outcome = controller::run(cluster.client()) => panic!("the operator stopped: {outcome:?}"),
        outcome = story => outcome.unwrap(),
    }
}

async fn order_a_site(client: Client) {
    let term = json!({"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "shop"}}});
    let affinity =
        json!({"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}});
    let spec = json!({"host": "shop.example.com", "privateKey": {"algorithm": "ECDSA"}, "solverAffinity": affinity});
    let sites = Api::<Site>::default_namespaced(client.clone());
    let site = Site::new("shop", read(spec));
    let site = sites.create(&Default::default(), &site).await.unwrap();

    let certificates = Api::<Certificate>::default_namespaced(client.clone());
    let exists = await_condition(
        certificates.clone(),
        "shop",
        |found: Option<&Certificate>| found.is_some(),
    );
    let mut certificate = exists.await.unwrap().unwrap();
    let issuer = Api::<Issuer>::default_namespaced(client)
        .get("shop")
        .await
        .unwrap();
    for owners in [issuer.owner_references(), certificate.owner_references()] {
        assert_eq!(
            (Some(&owners[0].uid), owners[0].controller),
            (site.metadata.uid.as_ref(), Some(true))
        );
    }
    let solver = &written(&issuer)["spec"]["acme"]["solvers"][0];
    assert_eq!(
        solver["http01"]["ingress"]["podTemplate"]["spec"]["affinity"],
        affinity
    );
    assert_eq!(
        written(&certificate)["spec"]["privateKey"],
        json!({"algorithm": "ECDSA"})
    );
    assert!(sites.get("shop").await.unwrap().status.is_none());

    certificate.set_condition(Condition::new("Ready", true, "Issued", ""));
    certificate.status_mut().not_after = Some("9999-12-31T23:59:59Z".into());
    let change = Patch::Merge(json!({"status": certificate.status}));
    certificates
        .patch_status("shop", &PatchParams::default(), &change)
        .await
        .unwrap();

    let has_status = |site: Option<&Site>| site.is_some_and(|site| site.status.is_some());
    let status = written(
        &await_condition(sites, "shop", has_status)
            .await
            .unwrap()
            .unwrap()
            .status,
    );
    assert_eq!(status["expires"], "9999-12-30T22:00:00Z");
    let ready = &status["conditions"][0];
    assert_eq!(
        [
            &ready["type"],
            &ready["status"],
            &ready["observedGeneration"]
        ],
        [&json!("Ready"), &json!("True"), &json!(1)]
    );
}
