//! The choices that shape generated code.

mod k8s_openapi;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Error, Origin};

pub(crate) use k8s_openapi::{K8sOpenapi, Kubernetes};

/// Where types are defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Each path in a schema has a type of its own.
    #[default]
    Nested,
    /// Identical shapes are defined once in a group's version, and each path has an alias.
    Shared,
}

/// What becomes of fields that a schema does not declare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UnknownFields {
    /// Structs have no place for them. The resource remembers them, and writes them back.
    #[default]
    Drop,
    /// Every struct keeps them in `additional_properties`.
    Keep,
}

/// Optional code. In a crate, each lies behind the cargo feature of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Helper {
    /// Getters that chain with `?`.
    Accessors,
    /// Twins of the types with every field optional, for server-side apply.
    Apply,
    /// A builder for each struct.
    Builders,
    /// kube's traits for custom resources.
    Kube,
    /// `JsonSchema` for each type.
    Schemars,
    /// The API server's validation and defaulting.
    Validate,
    /// The runtime's `Conditions`, for each struct with a list of them.
    Conditions,
}

impl Helper {
    pub(crate) const ALL: [Self; 7] = [
        Self::Accessors,
        Self::Apply,
        Self::Builders,
        Self::Kube,
        Self::Schemars,
        Self::Validate,
        Self::Conditions,
    ];

    pub(crate) fn feature(self) -> &'static str {
        match self {
            Self::Accessors => "accessors",
            Self::Apply => "apply",
            Self::Builders => "builders",
            Self::Conditions => "conditions",
            Self::Kube => "kube",
            Self::Schemars => "schemars",
            Self::Validate => "validate",
        }
    }
}

/// The choices that shape generated code. Each matches the config key of its name.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) layout: Layout,
    pub(crate) unknown_fields: UnknownFields,
    helpers: Option<BTreeSet<Helper>>,
    pub(crate) non_exhaustive: bool,
    pub(crate) require_spec: bool,
    pub(crate) built_in_types: bool,
    pub(crate) compact: bool,
    pub(crate) k8s_openapi: K8sOpenapi,
    pub(crate) renames: Overrides<String>,
    pub(crate) replacements: Overrides<String>,
    pub(crate) derives: Overrides<Vec<String>>,
}

/// By a glob over the names of types.
pub(crate) type Overrides<T> = BTreeMap<String, Override<T>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Override<T> {
    pub value: T,
    /// Its key in the config.
    pub origin: Option<Origin>,
}

impl<T> Override<T> {
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        self.origin.iter().fold(problem, Diagnostic::at)
    }
}

impl Options {
    /// Chooses where types are defined.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Chooses what becomes of fields that a schema does not declare.
    pub fn unknown_fields(mut self, unknown_fields: UnknownFields) -> Self {
        self.unknown_fields = unknown_fields;
        self
    }

    /// Chooses the helpers. By default a crate has them all, and a module none.
    ///
    /// A crate always has [`Helper::Kube`] and [`Helper::Validate`], which add no code for each type.
    pub fn helpers(mut self, helpers: impl IntoIterator<Item = Helper>) -> Self {
        self.helpers = Some(helpers.into_iter().collect());
        self
    }

    /// Marks structs `#[non_exhaustive]`, so that a new field breaks no user.
    pub fn non_exhaustive(mut self, enabled: bool) -> Self {
        self.non_exhaustive = enabled;
        self
    }

    /// Makes `spec` a plain field, even where the schema lets it be absent.
    pub fn require_spec(mut self, enabled: bool) -> Self {
        self.require_spec = enabled;
        self
    }

    /// Uses k8s-openapi's types wherever a schema provably is one, and the runtime's for times and durations.
    pub fn built_in_types(mut self, enabled: bool) -> Self {
        self.built_in_types = enabled;
        self
    }

    /// Boxes every optional struct below a resource's own fields, so that objects take less memory.
    pub fn compact(mut self, enabled: bool) -> Self {
        self.compact = enabled;
        self
    }

    /// Chooses the release of k8s-openapi, such as `0.28`, in the place of the newest that is supported.
    pub fn k8s_openapi(mut self, release: &str) -> Result<Self, Error> {
        self.k8s_openapi = release.parse().map_err(Diagnostic::error)?;
        Ok(self)
    }

    /// Gives a type another name.
    pub fn rename(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.renames.entry(from.into()).or_default().value = to.into();
        self
    }

    /// Replaces the types whose names match a glob with the serde type at a Rust path.
    ///
    /// `Type.field` names one field of those types, `Type.field[]` its items and `Type.field{}` its values.
    pub fn replace(mut self, glob: impl Into<String>, path: impl Into<String>) -> Self {
        self.replacements.entry(glob.into()).or_default().value = path.into();
        self
    }

    /// Adds a derive to the types whose names match a glob.
    pub fn derive(mut self, glob: impl Into<String>, path: impl Into<String>) -> Self {
        self.derives
            .entry(glob.into())
            .or_default()
            .value
            .push(path.into());
        self
    }

    /// The crates in which the paths of replacements and derives begin, each with a key that names it.
    pub(crate) fn named_crates(&self) -> BTreeMap<&str, Option<&Origin>> {
        let replacements = self
            .replacements
            .values()
            .map(|one| (&one.value, &one.origin));
        let derives = self.derives.values();
        let derives = derives.flat_map(|one| one.value.iter().map(|path| (path, &one.origin)));
        let mut crates = BTreeMap::new();
        for (path, origin) in replacements.chain(derives) {
            let words = path.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
            let roots =
                words.filter_map(|word| Some(word.trim_start_matches(':').split_once("::")?.0));
            let roots = roots.filter(|root| root.starts_with(char::is_lowercase));
            crates.extend(roots.map(|root| (root, origin.as_ref())));
        }
        crates
    }

    /// Whether fields may hold the runtime's times, whose values are jiff's.
    pub(crate) fn needs_jiff(&self) -> bool {
        self.built_in_types || self.named_crates().contains_key("crdsmith_runtime")
    }

    pub(crate) fn helpers_for(&self, product: Product) -> BTreeSet<Helper> {
        match (product, &self.helpers) {
            (Product::Crate, None) => Helper::ALL.into(),
            (Product::Crate, Some(chosen)) => chosen | &[Helper::Kube, Helper::Validate].into(),
            (Product::Module, chosen) => chosen.clone().unwrap_or_default(),
        }
    }
}

/// What the code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Crate,
    /// Part of a user's crate, which has none of our cargo features.
    Module,
}
