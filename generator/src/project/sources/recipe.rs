//! The keys of a source that say how its folder or chart is rendered.

use serde::{Deserialize, Serialize};

use super::digest::Digest;

/// As a pin holds them. A change to any of them needs a new pin.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Recipe {
    /// `None` leaves it to what the folder holds.
    pub render: Option<bool>,
    pub values: Option<Digest>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skip_dependencies: bool,
}

impl Recipe {
    pub(super) fn needs_chart(&self) -> bool {
        self.values.is_some() || self.skip_dependencies
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::of(serde_json::json!(self).to_string().as_bytes())
    }
}

/// A chart's values. They may hold a password, so the lock has only their hash.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected a table, such as `{ crds.enabled = true }`"
)]
pub(crate) enum Values {
    Given(toml::Table),
    Hashed(Digest),
}

impl Values {
    /// As a file for helm.
    pub(super) fn json(&self) -> Option<String> {
        match self {
            Self::Given(table) => Some(json(table)),
            Self::Hashed(_) => None,
        }
    }

    pub(super) fn digest(&self) -> Digest {
        match self {
            Self::Given(table) => Digest::of(json(table).as_bytes()),
            Self::Hashed(digest) => digest.clone(),
        }
    }
}

fn json(table: &toml::Table) -> String {
    let mut json = serde_json::json!(table);
    json.sort_all_objects();
    json.to_string()
}

/// The program that has made a pin's definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tool {
    Helm,
    Kustomize,
}
