//! The releases of k8s-openapi that generated code can be made for.

use std::fmt;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

/// A release of k8s-openapi, and the kube that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct K8sOpenapi {
    pub version: &'static str,
    pub kube: &'static str,
    /// The `rust-version` of that kube's first release.
    pub rust: &'static str,
}

impl K8sOpenapi {
    /// Newest first. The generated table of `ObjectMeta` must have every field that these have.
    pub const ALL: [Self; 4] = [
        Self::new("0.29", "5", "1.89"),
        Self::new("0.28", "4", "1.88"),
        Self::new("0.27", "3", "1.88"),
        Self::new("0.26", "2", "1.85"),
    ];

    const fn new(version: &'static str, kube: &'static str, rust: &'static str) -> Self {
        Self {
            version,
            kube,
            rust,
        }
    }
}

impl Default for K8sOpenapi {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for K8sOpenapi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.version)
    }
}

impl Serialize for K8sOpenapi {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.version.serialize(serializer)
    }
}

impl FromStr for K8sOpenapi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text.split('.').take(2).collect::<Vec<_>>().join(".");
        let known = Self::ALL
            .into_iter()
            .find(|release| release.version == minor);
        known.ok_or_else(|| {
            let versions = Self::ALL.map(|release| release.version).join(", ");
            format!("k8s-openapi `{text}` is not supported; choose from {versions}")
        })
    }
}

impl<'de> Deserialize<'de> for K8sOpenapi {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(Error::custom)
    }
}

/// A version of Kubernetes, which a program chooses by a feature of k8s-openapi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kubernetes {
    minor: u32,
}

impl Kubernetes {
    /// Every supported release of k8s-openapi offers this version.
    pub const DEFAULT: Self = Self { minor: 34 };

    pub fn with_minor(digits: &str) -> Option<Self> {
        digits.parse().ok().map(|minor| Self { minor })
    }

    /// The newest of these, and at least the default.
    pub fn satisfying(minimums: impl IntoIterator<Item = Self>) -> Self {
        minimums.into_iter().fold(Self::DEFAULT, Self::max)
    }

    /// As `1_34`, which k8s-openapi's features and macros end in.
    pub fn suffix(self) -> String {
        format!("1_{}", self.minor)
    }

    pub fn feature(self) -> String {
        format!("v{}", self.suffix())
    }
}

impl fmt::Display for Kubernetes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}
