//! The enums that options choose from.

use serde::{Deserialize, Serialize};

/// Where types are defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Each path in a schema has a type of its own.
    #[default]
    Nested,
    /// Identical shapes are defined once in each API group, and each path has an alias.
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

/// A switch that is on unless the config turns it off.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct OnByDefault(pub bool);

impl Default for OnByDefault {
    fn default() -> Self {
        Self(true)
    }
}

/// What the code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Crate,
    /// Part of a user's crate, which has none of our cargo features.
    Module,
}
