//! The one registry that a run both asks and uploads to.

use std::path::Path;

use toml::Value;

use super::Cargo;
use crate::diagnostic::Diagnostic;

/// What Cargo calls the public registry.
pub(super) const PUBLIC: &str = "crates-io";

/// Its name, unless nobody has named one and it is the public one.
#[derive(Clone)]
pub(super) struct Registry(Option<String>);

impl Registry {
    /// The given one, or else Cargo's default.
    pub fn choose(given: Option<&str>) -> Result<Self, Diagnostic> {
        Ok(Self(match given {
            Some(name) => Some(name.to_owned()),
            None => Cargo::default_registry()?,
        }))
    }

    /// With none, Cargo refuses to choose between the public registry and a mirror, as it should.
    pub fn flag(&self) -> Option<String> {
        self.0.as_ref().map(|name| format!("--registry={name}"))
    }

    /// The `--config` that makes Cargo find a crate at a path. A named registry may have a mirror,
    /// where Cargo would look for the crates that have only just gone up, or are still to.
    pub fn patch(&self, name: &str, path: &Path) -> Option<String> {
        let (registry, path) = (self.0.as_ref()?, Value::from(&*path.to_string_lossy()));
        Some(format!("--config=patch.{registry}.{name}.path={path}"))
    }

    /// For the `registry` of a dependency. Cargo cannot pack one that names the public registry.
    pub fn private_name(&self) -> Option<&str> {
        self.0.as_deref().filter(|name| *name != PUBLIC)
    }
}
