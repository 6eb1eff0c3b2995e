//! Finds or installs the programs that a cluster needs.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGES: [&str; 2] = ["kubernetes-server=1.34", "etcd"];

pub(super) struct Binaries {
    pub etcd: PathBuf,
    pub apiserver: PathBuf,
}

impl Binaries {
    /// On failure, says how to get them.
    pub fn locate() -> Result<Self, String> {
        if let Some(assets) = env::var_os("KUBEBUILDER_ASSETS") {
            return Self::within(&[assets.into()]).ok_or_else(|| {
                "KUBEBUILDER_ASSETS names a folder that lacks etcd or kube-apiserver".to_owned()
            });
        }
        let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        if let Some(binaries) = Self::within(&path) {
            return Ok(binaries);
        }
        let micromamba = find("micromamba", &path).ok_or(
            "etcd and kube-apiserver are needed: put them on PATH, set KUBEBUILDER_ASSETS to their folder \
             (`setup-envtest use -p path 1.34.x` prints one), or install micromamba, which then fetches them",
        )?;
        Self::install(&micromamba)
            .map_err(|error| format!("could not install {}: {error}", PACKAGES.join(" and ")))
    }

    fn within(folders: &[PathBuf]) -> Option<Self> {
        Some(Self {
            etcd: find("etcd", folders)?,
            apiserver: find("kube-apiserver", folders)?,
        })
    }

    fn install(micromamba: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let home = crate::corpus::workspace_root().join("target/kubernetes");
        let (prefix, finished) = (home.join("prefix"), home.join(PACKAGES.join(" ")));
        fs::create_dir_all(&home)?;
        // Tests start together, in threads and in processes.
        let lock = File::create(home.join("lock"))?;
        lock.lock()?;
        if !finished.exists() {
            if prefix.exists() {
                fs::remove_dir_all(&prefix)?;
            }
            let output = Command::new(micromamba)
                .args([
                    "create",
                    "--yes",
                    "--override-channels",
                    "--channel",
                    "conda-forge",
                    "--prefix",
                ])
                .arg(&prefix)
                .args(PACKAGES)
                .output()?;
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            }
            File::create(finished)?;
        }
        Ok(Self::within(&[prefix.join("bin")]).ok_or("the packages lack the programs")?)
    }
}

fn find(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    folders
        .iter()
        .map(|folder| folder.join(format!("{program}{EXE_SUFFIX}")))
        .find(|path| path.is_file())
}
