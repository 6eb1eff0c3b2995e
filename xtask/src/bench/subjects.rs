//! The CRDs that are measured, and the small workspace that is built for each tool.

use std::fs;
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
    pub shows_features: bool,
}

pub const SUBJECTS: [Subject; 4] = [
    Subject {
        kind: "Issuer",
        project: "cert-manager",
        file: "cert-manager.io_issuers.yaml",
        path: "cert_manager_io::v1::Issuer",
        shows_features: true,
    },
    Subject {
        kind: "Prometheus",
        project: "prometheus-operator",
        file: "monitoring.coreos.com_prometheuses.yaml",
        path: "monitoring_coreos_com::v1::Prometheus",
        shows_features: false,
    },
    Subject {
        kind: "Workflow",
        project: "argo-workflows",
        file: "argoproj.io_workflows.yaml",
        path: "argoproj_io::v1alpha1::Workflow",
        shows_features: false,
    },
    Subject {
        kind: "HTTPRoute",
        project: "gateway-api",
        file: "gateway.networking.k8s.io_httproutes.yaml",
        path: "gateway_networking_k8s_io::v1::HttpRoute",
        shows_features: false,
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variant {
    Kopium,
    Nested,
    Shared,
    /// The nested layout's types, with no serde at all.
    Floor,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Kopium, Self::Nested, Self::Shared, Self::Floor];
}

/// What kopium's code needs. An empty crate in each workspace depends on it too, so that all build
/// on the very same k8s-openapi and serde.
const COMMON: &str = r#"k8s-openapi = "0.29"
kube = { version = "5", default-features = false, features = ["derive"] }
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip", "unbounded_depth"] }"#;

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

    /// Writes a workspace with the crates `common`, `types` and `program`.
    pub fn prepare(&self, variant: Variant, kopium: &Kopium) -> Result<PathBuf> {
        let folder = self.folder(variant);
        let crd = folder.join("crd.json");
        places::write(&crd, &self.crd()?.to_string())?;
        let generate = |layout| -> Result<()> {
            let options = Options::default().layout(layout);
            Config::for_crate("types", &[&crd], &folder, options)?
                .generate()?
                .write()?;
            Ok(())
        };
        places::write(
            &folder.join("Cargo.toml"),
            "[workspace]\nresolver = \"3\"\nmembers = [\"common\", \"program\", \"types\"]\n",
        )?;
        write_crate(&folder.join("common"), COMMON, "lib.rs", "")?;
        let root = match variant {
            Variant::Kopium => {
                write_crate(
                    &folder.join("types"),
                    COMMON,
                    "lib.rs",
                    &process::output(&mut kopium.command(&crd))?,
                )?;
                self.path.rsplit("::").next().unwrap_or_default()
            }
            Variant::Nested => generate(Layout::Nested).map(|()| self.path)?,
            Variant::Shared => generate(Layout::Shared).map(|()| self.path)?,
            Variant::Floor => {
                let runtime = "crdsmith-runtime = { path = \"../../../../runtime\" }";
                write_crate(
                    &folder.join("types"),
                    &format!("{COMMON}\n{runtime}"),
                    "lib.rs",
                    &self.floor()?,
                )?;
                ""
            }
        };
        let program = match variant {
            Variant::Floor => "fn main() {\n    println!(\"edit 0\");\n}\n".to_owned(),
            _ => include_str!("../../programs/reader.rs")
                .replace("types::Root", &format!("types::{root} as Root")),
        };
        write_crate(
            &folder.join("program"),
            "serde_json = \"1\"\ntypes = { path = \"../types\" }",
            "main.rs",
            &program,
        )?;
        Ok(folder)
    }

    fn floor(&self) -> Result<String> {
        let files = places::files(&self.folder(Variant::Nested).join("types"), "rs");
        let source = files
            .iter()
            .filter(|file| !file.ends_with("apply.rs"))
            .flat_map(fs::read_to_string)
            .find(|text| text.contains("\nimpl k8s_openapi::Resource for"));
        let mut file = syn::parse_file(&source.context("a module defines the resource")?)?;
        file.items.retain(|item| match item {
            syn::Item::Struct(_) | syn::Item::Enum(_) => true,
            syn::Item::Use(import) => {
                !matches!(&import.tree, syn::UseTree::Path(path) if path.ident == "super")
            }
            syn::Item::Impl(block) => block
                .trait_
                .as_ref()
                .is_some_and(|(path, _)| path.is_ident("Default")),
            _ => false,
        });
        Ok(format!(
            "#![allow(unused_imports)]\n{}",
            prettyplease::unparse(&file)
        ))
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
