//! `import`.

use std::path::PathBuf;
use std::time::Duration;

use super::{Verdict, terminal};
use crate::cluster::{self, Format, Request};
use crate::diagnostic::Error;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdsmith import --out crds
  crdsmith import issuers.cert-manager.io --out crds
  crdsmith import cert-manager.io acme.cert-manager.io --out crds --context staging
  crdsmith import --openapi core apps/v1 metrics.k8s.io --out schemas")]
pub(super) struct Import {
    /// The full name of a CRD, or a group for all its CRDs [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// The folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Save OpenAPI v3 documents; each NAME is then GROUP, GROUP/VERSION or `core`
    #[arg(long)]
    openapi: bool,

    /// The context to use [default: the kubeconfig's current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,

    /// The kubeconfig [default: $KUBECONFIG, or else ~/.kube/config]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl Import {
    pub fn run(self) -> Result<Verdict, Error> {
        let request = Request {
            format: if self.openapi {
                Format::OpenApi
            } else {
                Format::Crds
            },
            names: &self.names,
            kubeconfig: self.kubeconfig.as_deref(),
            context: self.context.as_deref(),
            timeout: Duration::from_secs(self.timeout),
        };
        for file in cluster::import(&request, &self.out)? {
            terminal::status(format_args!("Saved {}\n", file.display()))?;
        }
        Ok(Verdict::Positive)
    }
}
