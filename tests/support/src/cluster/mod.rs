//! A real API server for one test, with no nodes or controllers.

mod endpoint;
mod servers;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use http::Method;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use serde_json::{Value, json};

use crate::corpus::CrdVersion;
use crate::programs::Binaries;
pub use crate::programs::kubectl;
pub use endpoint::Endpoint;
use endpoint::{name_of, send};
use servers::Servers;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PATIENCE: Duration = Duration::from_secs(180);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A running kube-apiserver and its etcd, killed on drop.
pub struct Cluster {
    client: Client,
    servers: Servers,
}

impl Cluster {
    /// Starts a cluster that speaks CBOR too, or returns `None` after reporting the test as skipped.
    pub async fn start() -> Option<Self> {
        Self::launch(true).await
    }

    /// As [`start`](Self::start), but it stores JSON as clusters do by default. CBOR would keep `3.0` a float.
    pub async fn start_without_cbor() -> Option<Self> {
        Self::launch(false).await
    }

    async fn launch(has_cbor: bool) -> Option<Self> {
        let binaries = locate_or_skip()?;
        let mut logs = String::new();
        // Another process can take a port between our choosing it and the server's binding it.
        for _ in 0..3 {
            let mut servers = Servers::spawn(&binaries, has_cbor).expect("the servers can be run");
            let client = connect(&servers.kubeconfig).await;
            let deadline = Instant::now() + PATIENCE;
            while !servers.has_exited() {
                if is_ready(&client).await {
                    return Some(Self { client, servers });
                }
                assert!(
                    Instant::now() < deadline,
                    "the API server is not ready:\n{}",
                    servers.log_tails()
                );
                tokio::time::sleep(POLL_INTERVAL).await;
            }
            logs = servers.log_tails();
        }
        panic!("the servers keep exiting:\n{logs}");
    }

    /// An administrator's client, whose default namespace is `default`.
    pub fn client(&self) -> Client {
        self.client.clone()
    }

    /// A kubeconfig file for the same access.
    pub fn kubeconfig(&self) -> &Path {
        &self.servers.kubeconfig
    }

    /// Plain JSON access to an installed resource.
    pub fn endpoint(&self, version: CrdVersion) -> Endpoint {
        Endpoint::new(self.client(), version)
    }

    /// Creates or replaces a CRD, and waits until it is served. Panics if the server refuses it.
    ///
    /// The server holds each create for two seconds while a CRD is under five seconds old,
    /// so install all that a test needs first.
    pub async fn install(&self, crd: Value) {
        let name = name_of(&crd).to_owned();
        self.try_install(crd)
            .await
            .unwrap_or_else(|error| panic!("the server refuses {name}: {error}"));
    }

    /// As [`install`](Self::install), but returns the server's refusal.
    pub async fn try_install(&self, mut crd: Value) -> kube::Result<()> {
        // The server would dial the conversion webhook.
        crd["spec"]
            .as_object_mut()
            .expect("a CRD has a spec")
            .remove("conversion");
        let marker = match send(&self.client, Method::POST, CRDS, Some(&crd)).await {
            Ok(_) => None,
            Err(kube::Error::Api(status)) if status.code == 409 => {
                Some(self.replace(crd.clone()).await?)
            }
            Err(error) => return Err(error),
        };
        let deadline = Instant::now() + PATIENCE;
        for version in CrdVersion::served(&crd) {
            while !self.serves(version, marker.as_deref()).await {
                assert!(Instant::now() < deadline, "{} is not served", name_of(&crd));
                tokio::time::sleep(POLL_INTERVAL).await;
            }
        }
        Ok(())
    }

    /// Nothing tells when a new schema takes effect, so this adds a category to watch for in discovery.
    async fn replace(&self, mut crd: Value) -> kube::Result<String> {
        let path = format!("{CRDS}/{}", name_of(&crd));
        let marker = format!("revision-{}", fastrand::u64(..));
        crd["spec"]["names"]["categories"] = json!([marker]);
        loop {
            let current = send(&self.client, Method::GET, &path, None).await?;
            crd["metadata"]["resourceVersion"] = current["metadata"]["resourceVersion"].clone();
            match send(&self.client, Method::PUT, &path, Some(&crd)).await {
                Err(kube::Error::Api(status)) if status.code == 409 => {
                    tokio::time::sleep(POLL_INTERVAL).await
                }
                outcome => return outcome.map(|_| marker),
            }
        }
    }

    async fn serves(&self, version: CrdVersion<'_>, category: Option<&str>) -> bool {
        let Ok(discovery) = self
            .client
            .list_api_group_resources(&version.api_version())
            .await
        else {
            return false;
        };
        let is_listed = discovery.resources.iter().any(|resource| {
            let mut categories = resource.categories.iter().flatten();
            resource.name == version.plural()
                && category.is_none_or(|wanted| categories.any(|found| found == wanted))
        });
        is_listed && self.endpoint(version).list().await.is_ok()
    }
}

/// The paths of etcd and kube-apiserver, or `None` after reporting the test as skipped.
pub fn server_programs() -> Option<[PathBuf; 2]> {
    let binaries = locate_or_skip()?;
    Some([binaries.etcd, binaries.apiserver])
}

fn locate_or_skip() -> Option<Binaries> {
    Binaries::locate()
        .inspect_err(|reason| crate::skip(reason))
        .ok()
}

async fn connect(kubeconfig: &Path) -> Client {
    let kubeconfig = Kubeconfig::read_from(kubeconfig).expect("our kubeconfig is readable");
    let options = KubeConfigOptions::default();
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &options)
        .await
        .expect("our kubeconfig is valid");
    // A proxy from the environment would take requests off loopback.
    config.proxy_url = None;
    Client::try_from(config).expect("our kubeconfig gives a client")
}

async fn is_ready(client: &Client) -> bool {
    let readyz = http::Request::get("/readyz")
        .body(Vec::new())
        .expect("the request is well formed");
    client.request_text(readyz).await.is_ok()
        && send(client, Method::GET, "/api/v1/namespaces/default", None)
            .await
            .is_ok()
}
