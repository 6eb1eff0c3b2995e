//! `import`.

mod cluster;
mod crds;
mod openapi;
mod yaml;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::commands::{Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::pipeline;
use cluster::Cluster;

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

/// The text of each file, by a name that is made of [`is_plain_name`]s.
type Files = BTreeMap<String, String>;

impl Import {
    pub fn run(self) -> Result<Verdict, Error> {
        let files = pipeline::on_workers(|| self.fetch())??;
        save(&files, &self.out)?;
        for name in files.keys() {
            terminal::print(format_args!("Saved {}\n", self.out.join(name).display()))?;
        }
        Ok(Verdict::Positive)
    }

    fn fetch(&self) -> Result<Files, Error> {
        let timeout = Duration::from_secs(self.timeout);
        let cluster =
            Cluster::connect(self.kubeconfig.as_deref(), self.context.as_deref(), timeout)?;
        if self.openapi {
            openapi::fetch(&cluster, &self.names)
        } else {
            crds::fetch(&cluster, &self.names)
        }
    }
}

/// Whether a name is like Kubernetes' own, and so is safe in a file's name and in a URL.
fn is_plain_name(name: &str) -> bool {
    let is_letter_or_digit = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    name.starts_with(is_letter_or_digit)
        && name
            .chars()
            .all(|c| is_letter_or_digit(c) || matches!(c, '-' | '.'))
}

/// All are staged before any is moved, so that a full disk leaves the old files whole.
fn save(files: &Files, out: &Path) -> Result<(), Diagnostic> {
    let cannot_create = |error| Diagnostic::io("create", out, error);
    fs::create_dir_all(out).map_err(cannot_create)?;
    let staging =
        tempfile::tempdir_in(out).map_err(|error| Diagnostic::io("write in", out, error))?;
    let cannot_write = |name, error| Diagnostic::io("write", &out.join(name), error);
    for (name, text) in files {
        fs::write(staging.path().join(name), text).map_err(|error| cannot_write(name, error))?;
    }
    for name in files.keys() {
        // Unlike a write, this does not follow a link out of the folder.
        fs::rename(staging.path().join(name), out.join(name))
            .map_err(|error| cannot_write(name, error))?;
    }
    Ok(())
}
