//! The files that let Cargo work in the output folder with no flags.

use std::collections::BTreeSet;

use semver::VersionReq;
use toml::{Table, Value};
use toml_edit::{DocumentMut, table, value};

use super::manifest::list;
use crate::diagnostic::Diagnostic;
use crate::options::{K8sOpenapi, Kubernetes};
use crate::project::output::Files;

/// The file that chooses the version of Kubernetes.
pub(crate) const CARGO_CONFIG: &str = ".cargo/config.toml";

pub(crate) fn files<'a>(
    members: impl IntoIterator<Item = &'a str>,
    kubernetes: Kubernetes,
) -> Files {
    let mut manifest = DocumentMut::new();
    manifest["workspace"] = table();
    manifest["workspace"]["resolver"] = value("3");
    manifest["workspace"]["members"] = list(members);
    // Cargo makes the runtime's validator a member too, which only the feature `validate` needs.
    manifest["workspace"]["default-members"] = manifest["workspace"]["members"].clone();

    let cargo_config = format!(
        "# k8s-openapi needs a Kubernetes version, which only a program may choose through a feature.\n\
         [env]\nK8S_OPENAPI_ENABLED_VERSION = \"{kubernetes}\"\n"
    );
    let mut files = Files::default();
    files.add("Cargo.toml".to_owned(), &manifest.to_string());
    files.add(CARGO_CONFIG.to_owned(), &cargo_config);
    files.add(".gitignore".to_owned(), "/target/\n");
    files
}

/// A version of Kubernetes with which all these crates build. One variable names it for every
/// release of k8s-openapi, which fails if it lacks that version or a feature names another.
pub(crate) fn kubernetes<'a>(
    manifests: impl IntoIterator<Item = &'a Table>,
) -> Result<Kubernetes, Diagnostic> {
    let (mut common, mut limiting) = (None::<BTreeSet<Kubernetes>>, Vec::new());
    let mut preferred = Kubernetes::DEFAULT;
    for manifest in manifests {
        let Some(minor) = required_minor(manifest) else {
            continue;
        };
        if let Some(release) = K8sOpenapi::with_minor(minor) {
            preferred = preferred.max(release.default_kubernetes());
        }
        let own = usable_by(manifest, offered_by(minor));
        let left = common.as_ref().map_or(own.clone(), |common| common & &own);
        if common.as_ref() != Some(&left) {
            limiting.push(describe(manifest, &own));
        }
        common = Some(left);
    }
    let usable = common.filter(|common| !common.contains(&preferred));
    usable.map_or(Ok(preferred), |usable| {
        usable.last().copied().ok_or_else(|| {
            let limiting = limiting.join("; ");
            Diagnostic::error(format!(
                "no version of Kubernetes suits every crate in the output folder: {limiting}"
            ))
            .with_hint(
                "take k8s-openapi's version features out of `dependencies` and `dev-dependencies`, \
                 or give the crates one release of it, or separate output folders",
            )
        })
    })
}

fn describe(manifest: &Table, usable: &BTreeSet<Kubernetes>) -> String {
    let name = manifest.get("package").and_then(|table| table.get("name"));
    let name = name.and_then(Value::as_str).unwrap_or("a crate");
    match Vec::from_iter(usable)[..] {
        [] => format!("{name} takes none"),
        [only] => format!("{name} takes only {only}"),
        [first, .., last] => format!("{name} takes {first} to {last}"),
    }
}

/// The minor number of the manifest's release of k8s-openapi, if it names one.
fn required_minor(manifest: &Table) -> Option<u16> {
    let entry = manifest.get("dependencies")?.get("k8s-openapi")?;
    let requirement = entry.get("version").unwrap_or(entry).as_str()?;
    let requirement = VersionReq::parse(requirement).ok()?;
    requirement.comparators.first()?.minor?.try_into().ok()
}

/// Those of the offered versions that the manifest's features leave.
fn usable_by(manifest: &Table, offered: BTreeSet<Kubernetes>) -> BTreeSet<Kubernetes> {
    let entries = ["dependencies", "dev-dependencies"].into_iter();
    let entries = entries.filter_map(|table| manifest.get(table)?.get("k8s-openapi"));
    let features = entries.filter_map(|entry| entry.get("features")?.as_array());
    let chosen = features.flatten().filter_map(|name| match name.as_str()? {
        "earliest" => offered.first().copied(),
        "latest" => offered.last().copied(),
        name => Kubernetes::with_minor(name.strip_prefix("v1_")?),
    });
    // k8s-openapi does not build with two version features, so they leave no usable version.
    chosen.fold(offered.clone(), |usable, chosen| {
        &usable & &BTreeSet::from([chosen])
    })
}

fn offered_by(minor: u16) -> BTreeSet<Kubernetes> {
    if let Some(release) = K8sOpenapi::with_minor(minor) {
        return release.offered().into();
    }
    // `dependencies` may choose an older release. Each added one version, and kept at least the three before it.
    let minors = (5..=8).map(|ahead| (minor + ahead).to_string());
    minors
        .filter_map(|minor| Kubernetes::with_minor(&minor))
        .collect()
}
