//! The one registry that a run both asks and uploads to.

use std::path::Path;

use toml::Value;

/// What Cargo calls the public registry.
pub(super) const PUBLIC: &str = "crates-io";

/// A registry's name. `None` is the public registry, if neither a flag nor Cargo's config names one.
#[derive(Clone)]
pub(super) struct Registry(Option<String>);

impl Registry {
    pub fn new(name: Option<String>) -> Self {
        Self(name)
    }

    /// Without this flag, Cargo refuses to choose between the public registry and a mirror, as it should.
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
