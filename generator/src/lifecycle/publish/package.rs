//! A generated crate as it goes to one registry.

use std::collections::BTreeMap;
use std::fmt;

use semver::{BuildMetadata, Version};
use toml::{Table, Value};

use super::registry::Registry;
use crate::diagnostic::Diagnostic;
use crate::lifecycle::release::fingerprint;
use crate::project::config::{Config, Crate};
use crate::project::generate::Generated;
use crate::project::output::Files;
use crate::project::package::runtime::VALIDATOR_FOLDER;
use crate::project::sources::Digest;
use crate::read::walk::COPIES;

pub(crate) struct Package {
    pub name: String,
    pub(super) version: Version,
    /// Whether it is the runtime or its validator, and none of the config's crates.
    pub(super) is_runtime: bool,
    pub(super) manifest: Table,
    /// By their paths in the crate, without the manifest.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    /// The paths of the executable files.
    pub(super) executables: Vec<String>,
    /// The packages of the same config that it depends on.
    pub(super) needs: Vec<String>,
}

impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

/// The chosen crates, each after what it needs of the output folder.
pub(super) fn in_order(
    config: &Config,
    generated: &Generated,
    crates: &[&Crate],
    registry: &Registry,
) -> Result<Vec<Package>, Diagnostic> {
    let mut files = generated.output.shared_files()?.files;
    files.append(generated.files.clone());
    let mut ordered: Vec<Package> = Vec::new();
    let mut open: Vec<Package> = Vec::new();
    for chosen in crates {
        open.push(Package::new(&chosen.name, config, &files, registry)?);
        while let Some(package) = open.pop() {
            let is_placed = |name: &String| ordered.iter().any(|other| other.name == *name);
            match package.needs.iter().find(|name| !is_placed(name)) {
                None if is_placed(&package.name) => {}
                None => ordered.push(package),
                Some(name) if open.iter().any(|other| other.name == *name) => {
                    let message = format!("{} and {name} depend on each other", package.name);
                    return Err(Diagnostic::error(message).with_hint("check their `dependencies`"));
                }
                Some(name) => {
                    let needed = Package::new(name, config, &files, registry)?;
                    open.extend([package, needed]);
                }
            }
        }
    }
    Ok(ordered)
}

impl Package {
    pub(super) fn fingerprint(&self) -> Digest {
        let files = self.files.iter().map(|(path, text)| (&**path, &**text));
        fingerprint::of(&self.manifest, files)
    }

    fn new(
        name: &str,
        config: &Config,
        output: &Files,
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        let is_runtime = config.find(name).is_err();
        let validator = format!("{}/{VALIDATOR_FOLDER}", config.runtime.name);
        let is_validator = is_runtime && name != config.runtime.name;
        let folder = if is_validator { &validator } else { name };
        let is_own = |path: &str| {
            let nested = path
                .strip_prefix(VALIDATOR_FOLDER)
                .is_some_and(|rest| rest.starts_with('/'));
            !(["Cargo.toml", COPIES].contains(&path) || (is_runtime && nested))
        };
        let files = output
            .below(folder)
            .into_iter()
            .filter(|(path, _)| is_own(path));
        let files = BTreeMap::from_iter(files.map(|(path, text)| (path.to_owned(), text.into())));
        let is_executable = |path: &&String| output.is_executable(&format!("{folder}/{path}"));
        let executables = files.keys().filter(is_executable).cloned().collect();
        let mut manifest = output.manifest(folder);
        let mut needs = Vec::new();
        let dependencies = manifest
            .get_mut("dependencies")
            .and_then(Value::as_table_mut);
        for (key, dependency) in dependencies.into_iter().flatten() {
            if let Some(dependency) = dependency.as_table_mut() {
                needs.extend(retarget(key, dependency, is_runtime, config, registry)?);
            }
        }
        // The copy that Cargo packs has nothing at these paths, and users need none of them.
        if let Some(Value::Table(for_tests)) = manifest.get_mut("dev-dependencies") {
            for_tests.retain(|_, dependency| {
                dependency.get("path").is_none() && dependency.get("git").is_none()
            });
        }
        let version = manifest["package"].get("version").and_then(Value::as_str);
        let version = version.and_then(|text| text.parse().ok());
        let mut version: Version = version.expect("we wrote the manifest");
        if is_runtime {
            // Build metadata tells the copies in folders apart, but a registry has only one copy.
            version.build = BuildMetadata::EMPTY;
            manifest["package"]["version"] = version.to_string().into();
        }
        Ok(Self {
            name: name.to_owned(),
            version,
            is_runtime,
            manifest,
            files,
            executables,
            needs,
        })
    }
}

/// Points a path dependency at the registry. Returns its name if it is published in the same run.
fn retarget(
    key: &str,
    dependency: &mut Table,
    is_needed_by_runtime: bool,
    config: &Config,
    registry: &Registry,
) -> Result<Option<String>, Diagnostic> {
    if dependency.remove("path").is_none() {
        return Ok(None);
    }
    let name = dependency.get("package").and_then(Value::as_str);
    let name = name.unwrap_or(key).to_owned();
    if !dependency.contains_key("version") {
        return Err(Diagnostic::error(format!(
            "the dependency `{name}` has a path but no version"
        ))
        .with_hint("a published crate cannot depend on a path; add `version`"));
    }
    let is_ours = is_needed_by_runtime
        || config.find(&name).is_ok()
        || config.runtime.generated_name() == Some(&name);
    if !is_ours {
        return Ok(None);
    }
    dependency.insert("path".to_owned(), format!("../{name}").into());
    // Without this, Cargo would look for it in the public registry.
    let registry = registry.private_name();
    dependency.extend(registry.map(|registry| ("registry".to_owned(), registry.into())));
    Ok(Some(name))
}
