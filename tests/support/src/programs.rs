//! Finds or installs the programs that the tests need.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Packages of conda-forge that are installed together, in one folder below `target`.
struct Packages {
    folder: &'static str,
    names: &'static [&'static str],
    /// Another way to get them.
    advice: &'static str,
}

const KUBERNETES: Packages = Packages {
    folder: "kubernetes",
    names: &["kubernetes-server=1.34", "kubernetes-client=1.34", "etcd"],
    advice: " set KUBEBUILDER_ASSETS to its folder (`setup-envtest use -p path 1.34.x` prints one),",
};

const RENDERERS: Packages = Packages {
    folder: "renderers",
    names: &["kubernetes-helm", "kustomize"],
    advice: "",
};

pub(crate) struct Binaries {
    pub etcd: PathBuf,
    pub apiserver: PathBuf,
}

impl Binaries {
    /// On failure, says how to get them.
    pub fn locate() -> Result<Self, String> {
        Ok(Self {
            etcd: locate("etcd", &KUBERNETES)?,
            apiserver: locate("kube-apiserver", &KUBERNETES)?,
        })
    }
}

/// Its path, or `None` after reporting the test as skipped.
pub fn kubectl() -> Option<PathBuf> {
    locate_or_skip("kubectl", &KUBERNETES)
}

/// Its path, or `None` after reporting the test as skipped.
pub fn helm() -> Option<PathBuf> {
    locate_or_skip("helm", &RENDERERS)
}

/// Its path, or `None` after reporting the test as skipped.
pub fn kustomize() -> Option<PathBuf> {
    locate_or_skip("kustomize", &RENDERERS)
}

fn locate_or_skip(program: &str, packages: &Packages) -> Option<PathBuf> {
    let found = locate(program, packages);
    found.inspect_err(|reason| crate::skip(reason)).ok()
}

fn locate(program: &str, packages: &Packages) -> Result<PathBuf, String> {
    let assets = env::var_os("KUBEBUILDER_ASSETS").map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<_> = assets.into_iter().chain(env::split_paths(&path)).collect();
    if let Some(found) = find(program, &folders) {
        return Ok(found);
    }
    let micromamba = find("micromamba", &folders).ok_or(format!(
        "{program} is needed: put it on PATH,{} or install micromamba, which then fetches it",
        packages.advice
    ))?;
    let installed = install(&micromamba, packages)
        .map_err(|error| format!("could not install {}: {error}", packages.names.join(", ")))?;
    find(program, &[installed]).ok_or(format!("the packages lack {program}"))
}

/// Returns the folder of the programs.
fn install(micromamba: &Path, packages: &Packages) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let home = crate::corpus::workspace_root()
        .join("target")
        .join(packages.folder);
    let (prefix, finished) = (home.join("prefix"), home.join(packages.names.join(" ")));
    fs::create_dir_all(&home)?;
    // Tests start together, in threads and in processes.
    let lock = File::create(home.join("lock"))?;
    lock.lock()?;
    if !finished.exists() {
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        let output = Command::new(micromamba)
            .args(["create", "--yes", "--override-channels"])
            .args(["--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args(packages.names)
            .output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        File::create(finished)?;
    }
    Ok(prefix.join("bin"))
}

fn find(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    folders
        .iter()
        .map(|folder| folder.join(format!("{program}{EXE_SUFFIX}")))
        .find(|path| path.is_file())
}
