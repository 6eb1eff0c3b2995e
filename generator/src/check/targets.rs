//! Finds the schema for a document.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use crdsmith_runtime::validate::{Errors, Validator};

use super::objects;
use super::typos::{self, TypeMismatch};
use crate::diagnostic::Diagnostic;
use crate::read::catalog::{Catalog, Inliner, Kind, Version};
use crate::read::input::Input;
use crate::read::json::Json;

pub(super) struct Targets<'a> {
    catalog: &'a Catalog,
    /// The served versions, by group and kind.
    served: HashMap<&'a str, HashMap<&'a str, Vec<Target<'a>>>>,
    /// A cache by `apiVersion` and kind, because looking for a typo compares them with every known kind.
    typos: Mutex<HashMap<(String, String), Option<TypeMismatch>>>,
}

/// A served version, compiled when the first document needs it.
pub(super) struct Target<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    pub api_version: String,
    /// Whether it comes from a CRD. The server decodes any other kind into Go types.
    pub is_custom: bool,
    /// `None` if the schema cannot be inlined whole, as when it is recursive. Each document then compiles the
    /// part that it needs.
    pub validator: OnceLock<Option<Result<Validator, Errors>>>,
    has_transition_rules: OnceLock<bool>,
}

impl Target<'_> {
    /// Whether converting between versions changes more than `apiVersion`, as far as we can tell.
    pub fn converts_by_code(&self) -> bool {
        self.kind.crd.as_ref().is_none_or(|crd| {
            let conversion = crd.get("spec").and_then(|spec| spec.get("conversion"));
            conversion.and_then(|conversion| conversion.text("strategy")) == Some("Webhook")
        })
    }

    pub fn has_transition_rules(&self, inliner: &Inliner) -> bool {
        *self.has_transition_rules.get_or_init(|| {
            let schemas = inliner.batch(&[&self.version.schema]);
            (schemas.iter()).any(|schema| has_rule_on_old_self(&schema.json))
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
                .filter(|other| other.is_served && !other.is_deprecated);
            let others = Vec::from_iter(others.map(|other| kind.api_version(other)));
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
        let mut served = HashMap::<_, HashMap<_, _>>::new();
        for kind in &catalog.kinds {
            let versions = kind.versions.iter().filter(|version| version.is_served);
            let targets = versions.map(|version| Target {
                kind,
                version,
                api_version: kind.api_version(version),
                is_custom: kind.is_custom(version),
                validator: OnceLock::new(),
                has_transition_rules: OnceLock::new(),
            });
            let group = served.entry(&*kind.group).or_default();
            group.insert(&*kind.name, targets.collect());
        }
        Self {
            catalog,
            served,
            typos: Mutex::default(),
        }
    }

    /// `None` for a document to skip.
    pub fn find(&self, object: &Json, input: &Input) -> Result<Option<&Target<'a>>, TypeMismatch> {
        let Some((api_version, name)) = object.text("apiVersion").zip(object.text("kind")) else {
            return typos::in_keys(object, input, self.catalog).map_or(Ok(None), Err);
        };
        // A group with no version after it counts too, so that it is refused rather than skipped.
        let groups = [api_version, objects::group_of(api_version)];
        let Some(served) = (groups.iter()).find_map(|group| self.served.get(*group)?.get(name))
        else {
            return self.typo(api_version, name).map_or(Ok(None), Err);
        };
        let found = (served.iter()).find(|target| target.api_version == api_version);
        found.map(Some).ok_or_else(|| {
            let served = Vec::from_iter(served.iter().map(|target| target.api_version.as_str()));
            let served = if served.is_empty() {
                "no version".to_owned()
            } else {
                served.join(", ")
            };
            TypeMismatch {
                field: "apiVersion",
                message: format!(
                    "Unsupported value: {api_version:?}: {name} is served at {served}"
                ),
            }
        })
    }

    fn typo(&self, api_version: &str, name: &str) -> Option<TypeMismatch> {
        let mut typos = self.typos.lock().unwrap_or_else(PoisonError::into_inner);
        let known = typos.entry((api_version.to_owned(), name.to_owned()));
        known
            .or_insert_with(|| typos::in_type(api_version, name, self.catalog))
            .clone()
    }
}

fn has_rule_on_old_self(schema: &Json) -> bool {
    let rules = schema.list("x-kubernetes-validations").iter();
    let values = schema.entries().iter().map(|(_, value)| value);
    (rules.filter_map(|rule| rule.text("rule"))).any(|rule| rule.contains("oldSelf"))
        || values.chain(schema.items()).any(has_rule_on_old_self)
}
