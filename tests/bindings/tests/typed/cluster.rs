//! Generated types against a real API server.

use cert_manager_crds::cert_manager_io::v1::issuer::{self, apply};
use cert_manager_crds::runtime::patch;
use cert_manager_crds::{Certificate, Issuer};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus;
use futures::{StreamExt, TryStreamExt};
use kube::api::{Patch, PatchParams, WatchEvent};
use kube::{Api, CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::generated::cases;
use crate::{read, written};

/// The server has upstream's CRD if the corpus is there, and otherwise our own.
async fn with_issuers() -> Option<(Cluster, Api<Issuer>)> {
    let upstream = corpus::place().join("corpus/cert-manager/crds/cert-manager.io_issuers.yaml");
    let crd = match upstream.exists() {
        true => crdsmith::documents::read(upstream).unwrap().remove(0),
        false => written(&Issuer::crd()),
    };
    let cluster = Cluster::start().await?;
    cluster.install(crd).await;
    let api = Api::default_namespaced(cluster.client());
    Some((cluster, api))
}

fn acme_issuer(name: &str) -> Issuer {
    let mut issuer = Issuer::new(name, Default::default());
    let acme = issuer.spec.acme_mut();
    acme.server = "https://acme.example.com".into();
    acme.private_key_secret_ref.name = "key".into();
    acme.preferred_chain = Some("chain".into());
    let pod = acme
        .solvers_push()
        .http01_mut()
        .ingress_mut()
        .pod_template_mut()
        .spec_mut();
    let affinity = pod.affinity_mut().pod_affinity_mut();
    affinity
        .required_during_scheduling_ignored_during_execution_push()
        .topology_key = "zone".into();
    issuer
}

#[tokio::test]
async fn an_issuer_is_created_read_and_watched() {
    let Some((_cluster, api)) = with_issuers().await else {
        return;
    };
    let issuer = acme_issuer("a");
    let created = api.create(&Default::default(), &issuer).await.unwrap();
    assert_eq!(created.spec, issuer.spec);
    assert_eq!(api.get("a").await.unwrap(), created);
    let list = api.list(&Default::default()).await.unwrap();
    assert_eq!(list.items, [created]);

    let version = list.metadata.resource_version.unwrap();
    let mut events = api
        .watch(&Default::default(), &version)
        .await
        .unwrap()
        .boxed();
    let mut change = apply::Issuer::default();
    change.status_mut().acme_mut().uri = Some("https://acme.example.com/account".into());
    let patched = api
        .patch_status("a", &PatchParams::apply("test"), &Patch::Apply(&change))
        .await
        .unwrap();
    assert_eq!(written(&patched.status), written(&change.status));
    assert!(
        matches!(events.try_next().await.unwrap(), Some(WatchEvent::Modified(seen)) if seen == patched)
    );
    assert_eq!(
        apply::Issuer::extract_status(&patched, "test")
            .unwrap()
            .status,
        change.status
    );
}

#[tokio::test]
async fn applying_or_patching_one_field_leaves_the_rest() {
    let Some((_cluster, api)) = with_issuers().await else {
        return;
    };
    let mut expected = api
        .create(&Default::default(), &acme_issuer("a"))
        .await
        .unwrap()
        .spec;

    let email = "ops@example.com";
    let change = apply::Issuer::builder()
        .name("a")
        .spec_with(|spec| spec.acme_with(|acme| acme.email(email)));
    let change = change.build().unwrap();
    let applied = api
        .patch("a", &PatchParams::apply("mailer"), &Patch::Apply(&change))
        .await
        .unwrap();
    expected.acme_mut().email = Some(email.into());
    assert_eq!(applied.spec, expected);
    let mut managers = applied.metadata.managed_fields.iter().flatten();
    let ours = managers
        .find(|entry| entry.manager.as_deref() == Some("mailer"))
        .unwrap();
    assert_eq!(
        written(&ours.fields_v1),
        json!({"f:spec": {"f:acme": {"f:email": {}}}})
    );
    assert_eq!(
        apply::Issuer::extract(&applied, "mailer").unwrap().spec,
        change.spec
    );

    let mut edited = applied.clone();
    edited.spec.acme_mut().preferred_chain = None;
    let merge = patch::merge(&applied, &edited).unwrap();
    assert_eq!(merge, json!({"spec": {"acme": {"preferredChain": null}}}));
    let patched = api
        .patch("a", &Default::default(), &Patch::Merge(merge))
        .await
        .unwrap();
    assert_eq!(patched.spec, edited.spec);
}

#[tokio::test]
async fn extracting_leaves_out_the_defaults_of_an_object_that_was_applied_empty() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(written(&cases::Heater::crd())).await;
    let api = Api::<cases::Heater>::default_namespaced(cluster.client());
    let spec = json!({
        "timer": {},
        "rooms": {"hall": {}},
        "zones": [{"name": "a", "timer": {}}],
        "fuse": {"amperes": 16},
    });
    let sent = json!({"apiVersion": "example.com/v1", "kind": "Heater", "metadata": {"name": "a"}, "spec": spec});
    let (params, patch) = (PatchParams::apply("test"), Patch::Apply(sent));
    let stored = api.patch("a", &params, &patch).await.unwrap();
    assert_eq!(written(&stored)["spec"]["timer"], json!({"minutes": 5}));

    let extracted = cases::example_com::v1::heater::apply::Heater::extract(&stored, "test");
    assert_eq!(written(&extracted.unwrap())["spec"], spec);
}

#[derive(Clone, Debug, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(group = "example.com", version = "v1", kind = "Wrapper", namespaced)]
struct WrapperSpec {
    acme: Option<issuer::IssuerAcme>,
    source: Option<cases::SourceSpec>,
    valve: Option<cases::ValveSpec>,
    // The server takes no null for an enum, even a nullable one.
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<cases::OvenMode>,
    bolt: Option<cases::Bolt>,
}

#[tokio::test]
async fn the_server_accepts_each_crd_and_keeps_an_embedded_types_constraints() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    for crd in [
        Wrapper::crd(),
        Issuer::crd(),
        Certificate::crd(),
        cases::Crate::crd(),
        cases::Switch::crd(),
    ] {
        cluster.install(written(&crd)).await;
    }
    let api = Api::<Wrapper>::default_namespaced(cluster.client());
    let create = async |spec: Value| {
        api.create(&Default::default(), &Wrapper::new("a", read(spec)))
            .await
    };
    for (spec, complaint) in [
        (json!({"mode": "Steam"}), "spec.mode"),
        (
            json!({"source": {"bucket": "b", "region": "r", "git": {}}}),
            "oneOf",
        ),
    ] {
        let error = create(spec).await.unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    let spec = json!({"acme": acme_issuer("a").spec.acme, "valve": {"port": 80}, "bolt": cases::Bolt::new("b", Default::default())});
    let stored = written(&create(spec.clone()).await.unwrap().spec);
    assert!(
        spec.as_object()
            .unwrap()
            .iter()
            .all(|(key, value)| stored[key] == *value),
        "{stored}"
    );
}

#[test]
fn a_resource_gives_its_crd_as_it_was_written() {
    let file = corpus::workspace_root().join("tests/cases/multi-version/crd.yaml");
    let source = crdsmith::documents::read(file).unwrap().remove(0);
    assert_eq!(
        serde_json::from_str::<Value>(cases::Crate::CRD_JSON).unwrap(),
        source
    );
    assert_eq!(written(&cases::Crate::crd()), source);
}
