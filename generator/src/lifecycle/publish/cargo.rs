//! Runs Cargo on a copy of the crates, so that neither git's state nor a stray file is published.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use tempfile::TempDir;
use toml::{Table, toml};

use super::package::Package;
use super::registry::Registry;
use crate::diagnostic::Diagnostic;
use crate::options::Kubernetes;
use crate::project::disk;
use crate::project::package::workspace;

/// What Cargo printed: its standard output, or after a failure its standard error.
pub(super) type CargoOutput = Result<String, String>;

pub(super) struct Cargo {
    scratch: TempDir,
    pub registry: Registry,
    /// The packages that others depend on.
    needed: BTreeSet<String>,
    /// The user's target folder, where the dependencies may be built already.
    target: PathBuf,
    /// The version of Kubernetes to build for. An error matters only if there is a build.
    kubernetes: Result<Kubernetes, Diagnostic>,
}

impl Cargo {
    pub fn new(packages: &[Package], registry: &Registry, out: &Path) -> Result<Self, Diagnostic> {
        let cargo = Self {
            scratch: scratch()?,
            registry: registry.clone(),
            needed: packages
                .iter()
                .flat_map(|package| package.needs.clone())
                .collect(),
            target: env::var_os("CARGO_TARGET_DIR").map_or(out.join("target"), PathBuf::from),
            kubernetes: workspace::kubernetes(packages.iter().map(|package| &package.manifest)),
        };
        let members: Vec<&str> = packages
            .iter()
            .map(|package| package.name.as_str())
            .collect();
        let workspace = toml! {
            [workspace]
            resolver = "3"
            members = members
        };
        cargo.write("crates/Cargo.toml", workspace.to_string())?;
        for package in packages {
            let name = &package.name;
            let manifest = package.manifest.to_string();
            cargo.write(&format!("crates/{name}/Cargo.toml"), &manifest)?;
            for (path, text) in &package.files {
                cargo.write(&format!("crates/{name}/{path}"), text)?;
            }
            for path in &package.executables {
                disk::make_executable(&cargo.scratch.path().join(format!("crates/{name}/{path}")))?;
            }
        }
        Ok(cargo)
    }

    /// Cargo's `registry.default`. No stable command prints it, but a new package is limited to it.
    pub fn default_registry() -> Result<Option<String>, Diagnostic> {
        let scratch = scratch()?;
        let (root, package) = (
            scratch.path().join("Cargo.toml"),
            scratch.path().join("probe"),
        );
        // Otherwise Cargo would add it to any workspace above.
        fs::write(&root, "[workspace]").map_err(|error| Diagnostic::io("write", &root, error))?;
        run(program()
            .args(["new", "--lib", "--vcs=none", "--color=never"])
            .arg(&package))?
        .map_err(|stderr| {
            Diagnostic::error(format!(
                "cannot ask Cargo for its default registry:\n{stderr}"
            ))
        })?;
        let file = package.join("Cargo.toml");
        let text = fs::read(&file).map_err(|error| Diagnostic::io("read", &file, error))?;
        let manifest: Table =
            toml::from_slice(&text).map_err(|error| Diagnostic::io("read", &file, error))?;
        let name = || manifest.get("package")?.get("publish")?.get(0)?.as_str();
        Ok(name().map(str::to_owned))
    }

    /// The size of each packed crate.
    pub fn pack(&self, packages: &[Package]) -> Result<Vec<u64>, Diagnostic> {
        run(&mut self.packing("package", packages))?
            .map_err(|stderr| Diagnostic::error(format!("cannot package the crates:\n{stderr}")))?;
        let size = |package: &Package| {
            let file = format!("target/package/{}-{}.crate", package.name, package.version);
            let file = self.scratch.path().join(file);
            let found = fs::metadata(&file).map_err(|error| Diagnostic::io("read", &file, error));
            Ok(found?.len())
        };
        packages.iter().map(size).collect()
    }

    /// Stands in for Cargo's verification, as the copy holds just the files that are packed.
    pub fn verify(&self, packages: &[Package], is_quiet: bool) -> Result<(), Diagnostic> {
        // The runtime is compiled for the crates, with the features that they can turn on.
        let crates = packages.iter().filter(|package| !package.is_runtime);
        let selectors = Vec::from_iter(crates.map(selector));
        for features in [None, Some("--all-features")] {
            let mut command = self.command("check", "crates");
            command.env(
                "K8S_OPENAPI_ENABLED_VERSION",
                self.kubernetes.clone()?.to_string(),
            );
            command.args(&selectors).args(features);
            command.arg("--target-dir").arg(&self.target);
            command.args(is_quiet.then_some("--quiet"));
            // This takes long, so Cargo shows its own progress.
            if run(command.stderr(Stdio::inherit()))?.is_err() {
                let with = features.map_or("", |_| " with all features");
                let message = format!("the crates do not build{with}, so none was published");
                return Err(Diagnostic::error(message));
            }
        }
        Ok(())
    }

    pub fn publish(&self, package: &Package) -> Result<CargoOutput, Diagnostic> {
        run(&mut self.packing("publish", std::slice::from_ref(package)))
    }

    fn packing(&self, subcommand: &str, packages: &[Package]) -> Command {
        let mut command = self.command(subcommand, "crates");
        command.args(["--no-verify", "--allow-dirty", "--target-dir"]);
        command.arg(self.scratch.path().join("target"));
        command.args(packages.iter().map(selector));
        command.args(self.registry.flag());
        for name in &self.needed {
            let path = self.scratch.path().join("crates").join(name);
            command.args(self.registry.patch(name, &path));
        }
        command
    }

    /// It runs in the current folder, where Cargo finds the user's configuration.
    pub fn command(&self, subcommand: &str, folder: &str) -> Command {
        let mut command = program();
        command
            .args([subcommand, "--color=never", "--manifest-path"])
            .arg(self.scratch.path().join(folder).join("Cargo.toml"));
        command
    }

    pub fn read(&self, path: &str) -> Result<String, Diagnostic> {
        let file = self.scratch.path().join(path);
        fs::read_to_string(&file).map_err(|error| Diagnostic::io("read", &file, error))
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        let file = self.scratch.path().join(path);
        fs::create_dir_all(file.parent().unwrap_or(&file))
            .and_then(|()| fs::write(&file, text))
            .map_err(|error| Diagnostic::io("write", &file, error))
    }
}

fn scratch() -> Result<TempDir, Diagnostic> {
    TempDir::new().map_err(|error| Diagnostic::io("write to", &env::temp_dir(), error))
}

fn program() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn selector(package: &Package) -> String {
    format!("--package={}", package.name)
}

pub(super) fn run(command: &mut Command) -> Result<CargoOutput, Diagnostic> {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().map_err(|error| {
        Diagnostic::error(format!("cannot run cargo: {error}"))
            .with_hint("`publish` needs cargo on the PATH")
    })?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
    Ok(status.success().then(|| text(&stdout)).ok_or(text(&stderr)))
}
