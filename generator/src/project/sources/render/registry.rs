//! Gets a chart from a Helm repository or an OCI registry, through helm.

use std::fs;
use std::process::Command;

use super::program::{self, Fault, Sandbox};
use super::{helm, output, yaml};
use crate::diagnostic::{Diagnostic, without_secrets};
use crate::project::sources::address;
use crate::project::sources::recipe::{Recipe, Tool};
use crate::project::sources::retry::Failure;
use crate::project::sources::snapshot::Snapshot;

/// How helm reaches a server, and where `helm registry login` has left its credentials.
const NETWORK: [&str; 15] = [
    "APPDATA",
    "DBUS_SESSION_BUS_ADDRESS",
    "DOCKER_CONFIG",
    "HELM_CONFIG_HOME",
    "HELM_REGISTRY_CONFIG",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "NO_PROXY",
    "SSL_CERT_DIR",
    "SSL_CERT_FILE",
    "XDG_CONFIG_HOME",
    "XDG_RUNTIME_DIR",
    "http_proxy",
    "https_proxy",
    "no_proxy",
];

/// What helm says when the fault lies with the network.
const TRANSIENT: [&str; 5] = ["dial tcp", "connection reset", "timeout", " : 429", " : 50"];

pub(in crate::project::sources) struct PackagedChart<'a> {
    /// With its credentials.
    pub repository: &'a str,
    pub name: &'a str,
}

impl PackagedChart<'_> {
    pub fn render(
        &self,
        version: &str,
        recipe: &Recipe,
        values: Option<&str>,
    ) -> Result<Snapshot, Failure> {
        let sandbox = Sandbox::new()?;
        let folder = sandbox.path("source");
        let unreadable = |error| Diagnostic::io("use", &folder, error);
        fs::create_dir(&folder).map_err(unreadable)?;
        let version = format!("--version={version}");
        self.run(&sandbox, &["pull", "--destination=source", &version])?;
        let archive = fs::read_dir(&folder).map_err(unreadable)?.flatten().next();
        let archive = archive
            .ok_or_else(|| self.failure("helm has saved no file"))?
            .path();
        let manifests = helm::template(&sandbox, self.name, &archive, recipe, values)?;
        Ok(output::snapshot(Tool::Helm, &manifests, values)?)
    }

    /// The highest version that is no pre-release.
    pub fn newest_version(&self) -> Result<String, Failure> {
        let chart = self.run(&Sandbox::new()?, &["show", "chart"])?;
        // For an OCI registry, helm may print what it has pulled first.
        let line = chart.lines().find(|line| line.starts_with("version:"));
        let version =
            line.and_then(|line| Some(yaml::first(line.as_bytes())?.text("version")?.to_owned()));
        version.ok_or_else(|| self.failure("the chart has no version"))
    }

    fn run(&self, sandbox: &Sandbox, arguments: &[&str]) -> Result<String, Failure> {
        let mut helm = sandbox.command("helm");
        helm.envs(program::inherited(&NETWORK)).args(arguments);
        self.name_chart(&mut helm);
        sandbox.run(&mut helm).map_err(|fault| match fault {
            Fault::NotInstalled => helm::not_installed("install it"),
            Fault::Failed(said) => self.failure(&said),
        })
    }

    fn name_chart(&self, helm: &mut Command) {
        let Some(location) = self.repository.strip_prefix("oci://") else {
            helm.arg(format!("--repo={}", self.repository))
                .args(["--", self.name]);
            return;
        };
        // As for Docker, a registry on this machine needs no certificate.
        if matches!(
            location.split([':', '/']).next(),
            Some("localhost" | "127.0.0.1")
        ) {
            helm.arg("--plain-http");
        }
        let location = location.trim_end_matches('/');
        helm.arg("--")
            .arg(format!("oci://{location}/{}", self.name));
    }

    fn failure(&self, said: &str) -> Failure {
        let (name, shown) = (self.name, address::shown(self.repository));
        let said = without_secrets(&said.replace(self.repository, &shown));
        let error = Diagnostic::error(format!(
            "cannot fetch the chart {name} from {shown}: {said}"
        ));
        if TRANSIENT.iter().any(|sign| said.contains(sign)) {
            Failure::Transient(error)
        } else if said.contains("not found") {
            Failure::Gone(error.with_hint("check the source's `chart` and `ref`"))
        } else {
            Failure::Other(error)
        }
    }
}
