//! A controller that marks each Issuer of a namespace as seen, with server-side apply.
//!
//! It changes the cluster that it is pointed at: `cargo run -p crdsmith-test-bindings --example controller -- KUBECONFIG`.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use cert_manager_crds::cert_manager_io::v1::Issuer;
use cert_manager_crds::cert_manager_io::v1::issuer::apply;
use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::config::Kubeconfig;
use kube::runtime::controller::Action;
use kube::runtime::{Controller, watcher};
use kube::{Api, Client, ResourceExt};

async fn reconcile(issuer: Arc<Issuer>, api: Arc<Api<Issuer>>) -> kube::Result<Action> {
    let mut change = apply::Issuer::default();
    let seen = change.status_mut().conditions_push();
    seen.r#type = Some("Seen".into());
    seen.status = Some("True".into());
    seen.observed_generation = issuer.metadata.generation;

    let manager = PatchParams::apply("example-controller");
    api.patch_status(&issuer.name_any(), &manager, &Patch::Apply(change))
        .await?;
    Ok(Action::await_change())
}

/// Reconciles until it is dropped.
pub async fn run(client: Client) {
    let api = Api::<Issuer>::default_namespaced(client);
    let retry = |_, _: &kube::Error, _| Action::requeue(Duration::from_secs(5));
    Controller::new(api.clone(), watcher::Config::default())
        .run(reconcile, retry, Arc::new(api))
        .for_each(async |outcome| match outcome {
            Ok((issuer, _)) => println!("reconciled {}", issuer.name),
            Err(error) => eprintln!("{error}"),
        })
        .await;
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a kubeconfig file")?;
    run(Client::try_from(Kubeconfig::read_from(path)?)?).await;
    Ok(())
}
