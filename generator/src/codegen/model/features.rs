//! A crate's cargo features, and the code that each turns on.

use std::collections::BTreeSet;
use std::fmt;

use crate::options::Helper;

/// The name of a cargo feature.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Feature(String);

impl Feature {
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Helper> for Feature {
    fn from(helper: Helper) -> Self {
        Self::new(helper.feature())
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FeatureDef {
    pub name: Feature,
    pub purpose: Purpose,
    pub enables: Vec<Enabled>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Helper(Helper),
    Patch,
    /// Only these features are on by default.
    Kinds,
}

#[derive(Clone, Debug)]
pub(crate) enum Enabled {
    Feature(Feature),
    OfTheRuntime(&'static str),
    OfK8sOpenapi(&'static str),
    Dependency(&'static str),
}

/// The cargo features that some code needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gate {
    #[default]
    Always,
    All(BTreeSet<Feature>),
    Any(BTreeSet<Feature>),
}
