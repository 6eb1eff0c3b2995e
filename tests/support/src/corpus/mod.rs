//! Finds the CRDs and documents that tests read: our own cases, and upstream projects kept outside the repository.

mod crd_version;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use crd_version::CrdVersion;

/// Some CRDs, with documents whose verdict from the API server is known.
#[derive(Clone, Debug)]
pub struct Project {
    /// The name of its folder.
    pub name: String,
    /// Its folder.
    pub dir: PathBuf,
    /// The YAML files that hold its CRDs.
    pub crd_files: Vec<PathBuf>,
    /// JSON documents that the server accepts.
    pub accepted: Vec<PathBuf>,
    /// JSON documents that the server rejects under strict field validation.
    pub rejected: Vec<PathBuf>,
}

impl Project {
    /// Its CRDs, without whatever else their files hold.
    pub fn crds(&self) -> Vec<Value> {
        let read = |path| crdsmith::documents::read(path).expect("the file is YAML");
        let documents = self.crd_files.iter().flat_map(read);
        let unlisted = |document: Value| {
            let items = document["items"].as_array().cloned();
            items.unwrap_or(vec![document])
        };
        documents
            .flat_map(unlisted)
            .filter(|document| document["kind"] == "CustomResourceDefinition")
            .collect()
    }
}

/// The root of this workspace.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate lies in the workspace")
}

/// Where upstream material is looked for.
pub fn place() -> PathBuf {
    std::env::var_os("CRDSMITH_CORPUS")
        .map_or_else(|| workspace_root().join("../shared"), PathBuf::from)
}

/// The folder of upstream material, or `None` after reporting the test as skipped.
pub fn root() -> Option<PathBuf> {
    let root = place();
    if root.join("corpus").is_dir() {
        return Some(root);
    }
    crate::skip(&format!(
        "{} has no `corpus` folder; set CRDSMITH_CORPUS to a folder that has",
        root.display()
    ));
    None
}

/// The upstream projects, or `None` after reporting the test as skipped.
pub fn projects() -> Option<Vec<Project>> {
    let project = |dir: PathBuf| Project {
        name: folder_name(&dir),
        crd_files: files(&dir.join("crds"), "yaml"),
        accepted: files(&dir.join("examples"), "json"),
        rejected: files(&dir.join("rejected"), "json"),
        dir,
    };
    Some(folders(&root()?.join("corpus")).map(project).collect())
}

/// The small cases in `tests/cases`.
pub fn cases() -> Vec<Project> {
    let case = |dir: PathBuf| Project {
        name: folder_name(&dir),
        crd_files: vec![dir.join("crd.yaml")],
        accepted: files(&dir.join("valid"), "json"),
        rejected: files(&dir.join("invalid"), "json"),
        dir,
    };
    folders(&workspace_root().join("tests/cases"))
        .map(case)
        .collect()
}

/// Reads one JSON document.
pub fn read_json(path: &Path) -> Value {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&bytes).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn folder_name(dir: &Path) -> String {
    dir.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn folders(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(dir).into_iter().filter(|path| path.is_dir())
}

fn files(dir: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = if dir.exists() {
        entries(dir)
    } else {
        Vec::new()
    };
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths
}

fn entries(dir: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(dir).unwrap_or_else(|error| panic!("{}: {error}", dir.display()));
    let mut paths: Vec<_> = listing
        .map(|entry| entry.expect("the folder is readable").path())
        .collect();
    paths.sort();
    paths
}
