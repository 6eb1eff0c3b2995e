//! Finds the schema for a document.

use std::path::Path;
use std::sync::OnceLock;

use crdsmith_runtime::validate::{Errors, Validator};

use super::objects;
use crate::diagnostic::{Diagnostic, misspelling_of};
use crate::read::catalog::{Catalog, Kind, Version};
use crate::read::input::Input;
use crate::read::json::Json;

pub(super) struct Targets<'a> {
    catalog: &'a Catalog,
    served: Vec<Target<'a>>,
}

/// A served version, compiled when the first document needs it.
pub(super) struct Target<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    pub api_version: String,
    /// Otherwise its server has Go types.
    pub is_custom: bool,
    /// `None` if the schema has no end, so that each document needs its own part of it.
    pub validator: OnceLock<Option<Result<Validator, Errors>>>,
}

/// Why a document cannot have a schema.
pub(super) struct Mismatch {
    pub field: &'static str,
    pub message: String,
}

impl Target<'_> {
    /// Whether converting between versions changes more than `apiVersion`, as far as we can tell.
    pub fn converts_by_code(&self) -> bool {
        self.kind.crd.as_ref().is_none_or(|crd| {
            let conversion = crd.get("spec").and_then(|spec| spec.get("conversion"));
            conversion.and_then(|one| one.text("strategy")) == Some("Webhook")
        })
    }

    pub fn deprecation(&self) -> Option<Diagnostic> {
        let Self {
            kind,
            version,
            api_version,
            ..
        } = self;
        version.is_deprecated.then(|| {
            let warning =
                Diagnostic::warning(format!("`{api_version}` of `{}` is deprecated", kind.name));
            let others = kind
                .versions
                .iter()
                .filter(|one| one.is_served && !one.is_deprecated);
            let others = Vec::from_iter(others.map(|one| kind.api_version(one)));
            match &version.deprecation_warning {
                Some(text) => warning.with_hint(text),
                None if others.is_empty() => warning,
                None => warning.with_hint(format!("it is also served at {}", others.join(", "))),
            }
        })
    }
}

impl<'a> Targets<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let targets_of = |kind: &'a Kind| {
            let served = kind.versions.iter().filter(|version| version.is_served);
            served.map(move |version| Target {
                kind,
                version,
                api_version: kind.api_version(version),
                is_custom: kind.is_custom(version),
                validator: OnceLock::new(),
            })
        };
        let served = catalog.kinds.iter().flat_map(targets_of).collect();
        Self { catalog, served }
    }

    /// `None` for a document to skip.
    pub fn find(&self, object: &Json, input: &Input) -> Result<Option<&Target<'a>>, Mismatch> {
        let (api_version, name) = match (object.text("apiVersion"), object.text("kind")) {
            (Some(api_version), Some(name)) => (api_version, name),
            // Kustomize lets its own file leave the type out.
            _ if Path::new(input.file.name()).file_stem() == Some("kustomization".as_ref()) => {
                return Ok(None);
            }
            // A folder may hold other YAML, such as a chart's values.
            (api_version, name) if !input.is_named && !self.knows_either(api_version, name) => {
                return Ok(None);
            }
            (_, name) => {
                return Err(Mismatch {
                    field: if name.is_some() { "apiVersion" } else { "kind" },
                    message: "Required value: a manifest is a map with an apiVersion and a kind"
                        .to_owned(),
                });
            }
        };
        let is_meant = |kind: &&Kind| kind.name == name && is_in_group(api_version, &kind.group);
        let Some(kind) = self.catalog.kinds.iter().find(is_meant) else {
            return Ok(None);
        };
        let served = (self.served.iter()).filter(|target| std::ptr::eq(target.kind, kind));
        let found = served
            .clone()
            .find(|target| target.api_version == api_version);
        found.map(Some).ok_or_else(|| {
            let served = Vec::from_iter(served.map(|target| target.api_version.as_str()));
            let served = if served.is_empty() {
                "no version".to_owned()
            } else {
                served.join(", ")
            };
            Mismatch {
                field: "apiVersion",
                message: format!(
                    "Unsupported value: {api_version:?}: {name} is served at {served}"
                ),
            }
        })
    }

    fn knows_either(&self, api_version: Option<&str>, name: Option<&str>) -> bool {
        self.served.iter().any(|target| {
            Some(&*target.kind.name) == name
                || (!target.kind.group.is_empty() && Some(&*target.api_version) == api_version)
        })
    }

    /// A misspelt kind or group would otherwise be skipped without a word.
    pub fn near_miss(&self, object: &Json) -> Option<Diagnostic> {
        let (api_version, name) = (object.text("apiVersion")?, object.text("kind")?);
        let siblings =
            (self.catalog.kinds.iter()).filter(|kind| is_in_group(api_version, &kind.group));
        // Projects share names such as `Kustomization` and `Gateway`, so a domain unlike ours is another's.
        let group = objects::group_of(api_version);
        let could_be_meant =
            |known: &str| !group.contains('.') || misspelling_of(group, [known]).is_some();
        let namesake = (self.served.iter())
            .find(|target| target.kind.name == name && could_be_meant(&target.kind.group));
        let meant = misspelling_of(name, siblings.map(|kind| kind.name.as_str()))
            .or(namesake.map(|target| target.api_version.as_str()))?;
        let warning = Diagnostic::warning(format!(
            "no schema defines `{name}` in `{api_version}`, so the document is skipped"
        ));
        Some(warning.with_hint(format!("did you mean `{meant}`?")))
    }
}

/// A group with no version after it counts too, so that it is refused rather than skipped.
fn is_in_group(api_version: &str, group: &str) -> bool {
    api_version == group || objects::group_of(api_version) == group
}
