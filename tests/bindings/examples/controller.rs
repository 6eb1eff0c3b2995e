//! An operator that gets each `Site` a certificate from cert-manager.
//!
//! It changes the cluster that it is pointed at: `cargo run -p crdsmith-test-bindings --example controller -- KUBECONFIG`.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

use crdsmith_runtime::conditions::{Condition, Conditions, met};
use crdsmith_runtime::patch;
use futures::StreamExt;
use k8s_openapi::api::core::v1::Affinity;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use kube::api::{Patch, PatchParams};
use kube::config::Kubeconfig;
use kube::runtime::controller::Action;
use kube::runtime::wait::{await_condition, conditions::is_crd_established};
use kube::runtime::{Controller, watcher};
use kube::{Api, Client, CustomResource, CustomResourceExt, ResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use cert_manager::{Certificate, CertificatePrivateKey, Issuer};

/// `build.rs` generates this with `built-in-types = true` and `layout = "shared"`.
#[allow(missing_docs)]
pub mod cert_manager {
    include!(concat!(env!("OUT_DIR"), "/operator.rs"));
}

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const MANAGER: &str = "site-operator";
const PATIENCE: Duration = Duration::from_secs(60);

/// A host that needs a certificate.
#[derive(Clone, Debug, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "example.com",
    version = "v1",
    kind = "Site",
    namespaced,
    status = "SiteStatus"
)]
#[serde(rename_all = "camelCase")]
pub struct SiteSpec {
    host: String,
    #[serde(default)]
    private_key: CertificatePrivateKey,
    #[serde(default)]
    solver_affinity: Affinity,
}

/// What became of the certificate.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct SiteStatus {
    #[serde(default)]
    conditions: Vec<meta::Condition>,
    expires: Option<meta::Time>,
}

fn issuer(site: &Site) -> Result<Issuer> {
    let mut issuer = Issuer::builder()
        .name(site.name_any())
        .owner(site)
        .spec_with(|spec| {
            spec.acme_with(|acme| {
                acme.server("https://acme.example.com/directory")
                    .private_key_secret_ref_with(|key| key.name("acme-account"))
            })
        })
        .build()?;
    let ingress = issuer
        .spec
        .acme_mut()
        .solvers_push()
        .http01_mut()
        .ingress_mut();
    ingress.pod_template_mut().spec_mut().affinity = Some(site.spec.solver_affinity.clone());
    Ok(issuer)
}

async fn reconcile(site: &Site, client: &Client) -> Result<()> {
    let (name, manager) = (site.name_any(), PatchParams::apply(MANAGER).force());
    let issuers = Api::<Issuer>::default_namespaced(client.clone());
    let certificates = Api::<Certificate>::default_namespaced(client.clone());
    let sites = Api::<Site>::default_namespaced(client.clone());

    issuers
        .patch(&name, &manager, &Patch::Apply(issuer(site)?))
        .await?;
    let certificate = Certificate::builder()
        .name(&name)
        .owner(site)
        .spec_with(|spec| {
            spec.secret_name(&name)
                .add_dns_names(&site.spec.host)
                .private_key(site.spec.private_key.clone())
                .issuer_ref_with(|issuer| issuer.name(&name))
        })
        .build()?;
    certificates
        .patch(&name, &manager, &Patch::Apply(certificate))
        .await?;

    let is_settled = |found: Option<&Certificate>| found.is_none() || met("Ready")(found);
    let settled = await_condition(certificates, &name, is_settled);
    let issued = timeout(PATIENCE, settled).await??.ok_or("it was deleted")?;
    let expires = issued.status()?.not_after()?.timestamp()?;

    let mut updated = site.clone();
    let status = updated.status.get_or_insert_default();
    status.expires = Some(meta::Time(expires));
    let ready = Condition::new("Ready", true, "Issued", format!("Valid until {expires}"));
    if status
        .conditions
        .set_condition(ready.observed_generation(site.metadata.generation))
    {
        let change = Patch::Merge(patch::merge(site, &updated)?);
        sites
            .patch_status(&name, &PatchParams::default(), &change)
            .await?;
    }
    Ok(())
}

/// Installs the CRD, and reconciles the Sites of the client's namespace until it is dropped.
pub async fn run(client: Client) -> Result<()> {
    let crds = Api::<CustomResourceDefinition>::all(client.clone());
    let (name, crd) = (Site::crd_name(), Patch::Apply(Site::crd()));
    crds.patch(name, &PatchParams::apply(MANAGER), &crd).await?;
    await_condition(crds, name, is_crd_established()).await?;

    let once = |site: Arc<Site>, client: Arc<Client>| async move {
        reconcile(&site, &client).await.map_err(Failure)?;
        Ok(Action::await_change())
    };
    let retry = |_, _: &Failure, _| Action::requeue(Duration::from_secs(5));
    let all = watcher::Config::default;
    Controller::new(Api::default_namespaced(client.clone()), all())
        .owns(
            Api::<Certificate>::default_namespaced(client.clone()),
            all(),
        )
        .run(once, retry, Arc::new(client))
        .for_each(async |outcome| match outcome {
            Ok((site, _)) => println!("reconciled {}", site.name),
            Err(error) => eprintln!("{error:?}"),
        })
        .await;
    Ok(())
}

/// kube wants an error type of a known size.
#[derive(Debug)]
struct Failure(Box<dyn Error + Send + Sync>);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for Failure {}

#[tokio::main]
async fn main() -> Result<()> {
    let path = env::args().nth(1).ok_or("name a kubeconfig file")?;
    run(Client::try_from(Kubeconfig::read_from(path)?)?).await
}
