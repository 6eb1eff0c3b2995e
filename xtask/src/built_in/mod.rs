//! Derives the generator's table of k8s-openapi's types from the source of each release.

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crdsmith::Fingerprint;
use serde::Deserialize;

use crate::{places, process};
use source::Field;

/// The releases that the generator knows.
const RELEASES: [&str; 4] = ["0.26", "0.27", "0.28", "0.29"];

const TABLE: &str = "generator/src/codegen/built_in/table.tsv";

const HEADER: &str = "\
# Written by `cargo xtask built-in-types`, from k8s-openapi (Apache-2.0).
# The first row has each release, with the minor versions of Kubernetes that it offers.
# A type's row has its path and its shape. A field's has its wire name, its Rust name, its presence and its shape.
# Then come the fingerprints of its descriptions in all those versions, or a dash.
# A last column names the versions, where a row does not hold for all those of the row above it.
";

/// Releases, each with a minor version of Kubernetes.
type Builds = BTreeSet<(&'static str, u32)>;

/// Where a type or a field was found, and how it was described there.
#[derive(Default)]
struct Occurrences {
    builds: Builds,
    docs: BTreeSet<Fingerprint>,
}

#[derive(Default)]
struct Row {
    own: Occurrences,
    fields: BTreeMap<Field, Occurrences>,
}

pub fn run() -> Result<()> {
    let mut all = Builds::new();
    let mut rows: BTreeMap<(String, String), Row> = BTreeMap::new();
    for (release, source) in download()? {
        for (minor, folder) in kubernetes_versions(&source)? {
            let build = (release, minor);
            all.insert(build);
            for item in source::items(&folder)? {
                let row = rows.entry((item.path, item.shape)).or_default();
                row.own.add(build, item.docs);
                for (field, docs) in item.fields {
                    row.fields.entry(field).or_default().add(build, docs);
                }
            }
        }
    }
    let mut text = format!("{HEADER}{}\n", spell(&all));
    for ((path, shape), row) in rows {
        writeln!(text, "{path}\t{shape}\t{}", row.own.columns(&all))?;
        for (field, sightings) in &row.fields {
            writeln!(text, "\t{field}\t{}", sightings.columns(&row.own.builds))?;
        }
    }
    places::write(&places::workspace().join(TABLE), &text)
}

/// The folder of each release's source.
fn download() -> Result<Vec<(&'static str, PathBuf)>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }

    #[derive(Deserialize)]
    struct Package {
        name: String,
        version: String,
        manifest_path: PathBuf,
    }

    let folder = places::scratch("built-in-types");
    let mut manifest = "[package]\nname = 'all'\n[workspace]\n[dependencies]\n".to_owned();
    for (index, release) in RELEASES.iter().enumerate() {
        let entry = format!("{{ package = 'k8s-openapi', version = '{release}' }}");
        writeln!(manifest, "release{index} = {entry}")?;
    }
    places::write(&folder.join("Cargo.toml"), &manifest)?;
    places::write(&folder.join("src/lib.rs"), "")?;
    let json = process::output(process::cargo(&folder).args(["metadata", "--format-version=1"]))?;
    let Metadata { packages } = serde_json::from_str(&json)?;
    let source = |release| {
        let prefix = format!("{release}.");
        let is_wanted = |package: &&Package| {
            package.name == "k8s-openapi" && package.version.starts_with(&prefix)
        };
        let package = packages.iter().find(is_wanted);
        let package = package.with_context(|| format!("Cargo gave no k8s-openapi {release}"))?;
        Ok((release, package.manifest_path.with_file_name("src")))
    };
    RELEASES.into_iter().map(source).collect()
}

fn kubernetes_versions(source: &Path) -> Result<Vec<(u32, PathBuf)>> {
    let mut versions = Vec::new();
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        if let Some(minor) = entry.file_name().to_string_lossy().strip_prefix("v1_") {
            versions.push((minor.parse()?, entry.path()));
        }
    }
    Ok(versions)
}

impl Occurrences {
    fn add(&mut self, build: (&'static str, u32), docs: Option<Fingerprint>) {
        self.builds.insert(build);
        self.docs.extend(docs);
    }

    /// `above` are the builds of the row above, which need no mention.
    fn columns(&self, above: &Builds) -> String {
        let docs = Vec::from_iter(self.docs.iter().map(Fingerprint::to_string)).join(",");
        let docs = if docs.is_empty() { "-" } else { &docs };
        if self.builds == *above {
            return docs.to_owned();
        }
        format!("{docs}\t{}", spell(&self.builds))
    }
}

/// As `0.26:33,34 0.27:33,34,35`.
fn spell(builds: &Builds) -> String {
    let of_release = |release: &&str| {
        let minors = builds.iter().filter(|(other, _)| other == release);
        let minors: Vec<_> = minors.map(|(_, minor)| minor.to_string()).collect();
        (!minors.is_empty()).then(|| format!("{release}:{}", minors.join(",")))
    };
    Vec::from_iter(RELEASES.iter().filter_map(of_release)).join(" ")
}
