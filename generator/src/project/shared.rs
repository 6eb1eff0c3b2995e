//! What all crates in one output folder share, whichever run wrote them: the workspace and the runtime.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use toml::Table;

use crate::diagnostic::Diagnostic;
use crate::options::Kubernetes;
use crate::project::config::RUNTIME;
use crate::project::output::{Files, Owner, crates_in};
use crate::project::package::{self, workspace};
use crate::project::sources::Digest;

/// The crates that one config generates into an output folder, which other configs may share.
#[derive(Debug)]
pub(crate) struct ConfigOutput {
    pub out: PathBuf,
    /// The manifests of its crates, by their names.
    pub crates: BTreeMap<String, Table>,
    pub owner: Option<Owner>,
    /// The name of its runtime, if that is written here.
    pub runtime: Option<String>,
    /// Whether `crates` are all of the config's. If not, its others stay as they are.
    pub has_all_crates: bool,
}

pub(crate) struct SharedFiles {
    pub files: Files,
    /// The paths in which obsolete generated files are removed. They include crates that have left the config.
    pub managed: BTreeSet<String>,
}

impl ConfigOutput {
    /// The shared files for the folder as it is now. Crates that another run put there stay members
    /// of the workspace, and keep their runtime.
    pub fn shared_files(&self) -> Result<SharedFiles, Diagnostic> {
        let (mut crates, mut runtimes) = (self.crates.clone(), BTreeSet::new());
        let mut managed = BTreeSet::from_iter(crates.keys().cloned());
        for (name, is_owned) in crates_in(&self.out, self.owner.as_ref()) {
            let text = fs::read_to_string(self.out.join(&name).join("Cargo.toml"));
            let manifest = text.ok().and_then(|text| text.parse::<Table>().ok());
            if self.runtime.as_ref() == Some(&name) || manifest.as_ref().is_some_and(is_runtime) {
                runtimes.insert(name);
            } else if is_owned && self.has_all_crates {
                managed.insert(name);
            } else {
                crates.entry(name).or_insert(manifest.unwrap_or_default());
            }
        }
        runtimes.extend(self.runtime.clone());
        managed.extend(runtimes.iter().cloned().chain([RUNTIME.to_owned()]));
        let users_of = |runtime: &str| {
            let is_user = |manifest: &&Table| folder_of_runtime(manifest) == Some(runtime);
            Vec::from_iter(crates.values().filter(is_user))
        };
        runtimes.retain(|name| !users_of(name).is_empty());

        let (names, build_tag) = (
            BTreeSet::from_iter(crates.keys().cloned()),
            build_tag(&crates),
        );
        let mut files = Files::default();
        for runtime in &runtimes {
            let users = users_of(runtime);
            files.append(package::runtime::files(runtime, &build_tag, &users));
        }
        let kubernetes = workspace::kubernetes(crates.values());
        let chosen = kubernetes.clone().unwrap_or(Kubernetes::DEFAULT);
        let members = Vec::from_iter(names.union(&runtimes).map(String::as_str));
        let mut workspace = workspace::files(members.iter().copied(), chosen);
        managed.extend(workspace.iter().map(|(path, _)| path.to_owned()));
        workspace.remove_user_owned(&self.out, &members);
        // In their own workspace the user chooses, and may build the crates apart.
        if workspace
            .iter()
            .any(|(path, _)| path == workspace::CARGO_CONFIG)
        {
            kubernetes?;
        }
        files.append(workspace);
        Ok(SharedFiles { files, managed })
    }
}

fn runtime_in(manifest: &Table) -> Option<&toml::Value> {
    manifest.get("dependencies")?.get(RUNTIME)
}

/// Every generated crate but a runtime depends on a runtime.
fn is_runtime(manifest: &Table) -> bool {
    runtime_in(manifest).is_none()
}

fn folder_of_runtime(manifest: &Table) -> Option<&str> {
    runtime_in(manifest)?
        .get("path")?
        .as_str()?
        .strip_prefix("../")
}

/// The build metadata of the runtime's version, from the names and versions of the folder's crates.
/// It lets one program use the runtimes of two output folders.
fn build_tag(crates: &BTreeMap<String, Table>) -> String {
    let release = |(name, manifest): (&String, &Table)| {
        let version = manifest.get("package")?.get("version")?.as_str()?;
        Some(format!("{name} {version}\n"))
    };
    let releases: String = crates.iter().filter_map(release).collect();
    format!("{:.8}", Digest::of(releases.as_bytes()).as_str())
}
