//! The CRDs that are measured, and the small workspace that is built for each tool.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crdsmith::{Config, Layout, Options};
use serde_json::Value;

use crate::kopium::Kopium;
use crate::{places, process};

pub struct Subject {
    pub kind: &'static str,
    pub project: &'static str,
    file: &'static str,
    /// The resource's path in our crate.
    path: &'static str,
    pub scope: Scope,
}

/// How much is measured of a subject. Each includes those above it.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Memory,
    Builds,
    Features,
}

pub const SUBJECTS: [Subject; 6] = [
    Subject {
        kind: "Issuer",
        project: "cert-manager",
        file: "cert-manager.io_issuers.yaml",
        path: "cert_manager_io::v1::Issuer",
        scope: Scope::Features,
    },
    Subject {
        kind: "Prometheus",
        project: "prometheus-operator",
        file: "monitoring.coreos.com_prometheuses.yaml",
        path: "monitoring_coreos_com::v1::Prometheus",
        scope: Scope::Builds,
    },
    Subject {
        kind: "Workflow",
        project: "argo-workflows",
        file: "argoproj.io_workflows.yaml",
        path: "argoproj_io::v1alpha1::Workflow",
        scope: Scope::Builds,
    },
    Subject {
        kind: "HTTPRoute",
        project: "gateway-api",
        file: "gateway.networking.k8s.io_httproutes.yaml",
        path: "gateway_networking_k8s_io::v1::HttpRoute",
        scope: Scope::Builds,
    },
    Subject {
        kind: "SecretStore",
        project: "external-secrets",
        file: "external-secrets.io_secretstores.yaml",
        path: "external_secrets_io::v1::SecretStore",
        scope: Scope::Memory,
    },
    Subject {
        kind: "ApplicationSet",
        project: "argo-cd",
        file: "applicationset-crd.yaml",
        path: "argoproj_io::v1alpha1::ApplicationSet",
        scope: Scope::Memory,
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variant {
    Kopium,
    Nested,
    NestedBuiltIn,
    Shared,
    SharedBuiltIn,
    SharedCompact,
}

impl Variant {
    pub const ALL: [Self; 6] = [
        Self::Kopium,
        Self::Nested,
        Self::NestedBuiltIn,
        Self::Shared,
        Self::SharedBuiltIn,
        Self::SharedCompact,
    ];
}

/// What kopium's code needs. An empty crate in each workspace depends on it too, so that all build
/// on the very same k8s-openapi and serde.
const COMMON: &str = r#"k8s-openapi = "0.29"
kube = { version = "5", default-features = false, features = ["derive"] }
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip", "unbounded_depth"] }"#;

const WORKSPACE: &str = r#"[workspace]
resolver = "3"
members = ["common", "keeper", "program", "types"]
default-members = ["program"]
"#;

impl Subject {
    pub fn crd_file(&self) -> Result<PathBuf> {
        Ok(places::shared()?
            .join("corpus")
            .join(self.project)
            .join("crds")
            .join(self.file))
    }

    /// The CRD with only its stored version, as kopium generates one.
    pub fn crd(&self) -> Result<Value> {
        let mut crd = crdsmith::documents::read(self.crd_file()?)?
            .pop()
            .context("the file has a CRD")?;
        let versions = crd["spec"]["versions"]
            .as_array_mut()
            .context("a CRD has versions")?;
        versions.retain(|version| version["storage"] == true);
        Ok(crd)
    }

    pub fn folder(&self, variant: Variant) -> PathBuf {
        places::scratch("bench").join(format!("{}-{variant:?}", self.kind).to_lowercase())
    }

    /// Writes a workspace with the crates `common` and `types`, and the two programs.
    pub fn prepare(&self, variant: Variant, kopium: &Kopium) -> Result<PathBuf> {
        let folder = self.folder(variant);
        let crd = folder.join("crd.json");
        places::write(&crd, &self.crd()?.to_string())?;
        places::write(&folder.join("Cargo.toml"), WORKSPACE)?;
        write_crate(&folder.join("common"), COMMON, "lib.rs", "")?;
        let root = if variant == Variant::Kopium {
            let source = process::output(&mut kopium.command(&crd))?;
            write_crate(&folder.join("types"), COMMON, "lib.rs", &source)?;
            self.path.rsplit("::").next().unwrap_or_default()
        } else {
            let layout = if matches!(variant, Variant::Nested | Variant::NestedBuiltIn) {
                Layout::Nested
            } else {
                Layout::Shared
            };
            let options = (Options::default().layout(layout))
                .built_in_types(matches!(
                    variant,
                    Variant::NestedBuiltIn | Variant::SharedBuiltIn
                ))
                .compact(variant == Variant::SharedCompact);
            Config::for_crate("types", &[&crd], &folder, options)?
                .generate()?
                .write()?;
            self.path
        };
        for (name, source) in [
            ("program", include_str!("../../programs/reader.rs")),
            ("keeper", include_str!("../../programs/keeper.rs")),
        ] {
            let source = source.replace("types::Root", &format!("types::{root} as Root"));
            let dependencies = "common = { path = \"../common\" }\nserde_json = \"1\"\ntypes = { path = \"../types\" }";
            write_crate(&folder.join(name), dependencies, "main.rs", &source)?;
        }
        Ok(folder)
    }
}

fn write_crate(folder: &Path, dependencies: &str, file: &str, source: &str) -> Result<()> {
    let name = folder.file_name().unwrap_or_default().display();
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\n{dependencies}\n"
    );
    places::write(&folder.join("Cargo.toml"), &manifest)?;
    places::write(&folder.join("src").join(file), source)
}
