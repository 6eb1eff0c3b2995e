//! The releases of k8s-openapi that generated code can be made for.

use std::fmt;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

/// A release of k8s-openapi, and the kube that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct K8sOpenapi {
    /// The release is `0.minor`.
    minor: u16,
    /// A major version.
    pub kube: u16,
    /// The `rust-version` of that kube's first release.
    pub rust: &'static str,
}

impl K8sOpenapi {
    /// The releases in the table of k8s-openapi's types, newest first.
    ///
    /// Adding one takes a breaking release of crdsmith, because crates that chose it before then change their API.
    pub const KNOWN: [Self; 4] = [
        Self::new(29, 5, "1.89"),
        Self::new(28, 4, "1.88"),
        Self::new(27, 3, "1.88"),
        Self::new(26, 2, "1.85"),
    ];

    const NEWEST: Self = Self::KNOWN[0];

    const fn new(minor: u16, kube: u16, rust: &'static str) -> Self {
        Self { minor, kube, rust }
    }

    /// None for a release that is older than the known ones. Each newer one is taken to come with one major version of kube.
    pub fn with_minor(minor: u16) -> Option<Self> {
        let known = Self::KNOWN.into_iter().find(|known| known.minor == minor);
        known.or_else(|| {
            let ahead = minor.checked_sub(Self::NEWEST.minor)?;
            Some(Self::new(
                minor,
                Self::NEWEST.kube + ahead,
                Self::NEWEST.rust,
            ))
        })
    }

    pub fn is_known(self) -> bool {
        self.minor <= Self::NEWEST.minor
    }

    /// The release whose types stand for this one's.
    pub fn nearest_known(self) -> Self {
        if self.is_known() { self } else { Self::NEWEST }
    }

    /// The versions of Kubernetes on offer, oldest first. Each known release has added one and dropped one.
    pub fn offered(self) -> [Kubernetes; 5] {
        [4, 5, 6, 7, 8].map(|ahead| Kubernetes {
            minor: u32::from(self.minor) + ahead,
        })
    }

    /// The version to build with where nothing asks for another. It is never the oldest, which a new release may have dropped.
    pub fn default_kubernetes(self) -> Kubernetes {
        Kubernetes::DEFAULT.max(self.offered()[1])
    }
}

impl Default for K8sOpenapi {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl fmt::Display for K8sOpenapi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0.{}", self.minor)
    }
}

impl Serialize for K8sOpenapi {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for K8sOpenapi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text
            .strip_prefix("0.")
            .and_then(|rest| rest.split('.').next()?.parse().ok());
        minor.and_then(Self::with_minor).ok_or_else(|| {
            let known = Self::KNOWN.map(|release| release.to_string()).join(", ");
            format!("k8s-openapi `{text}` is not supported; choose from {known}, or a later 0.x")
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
    /// Every known release of k8s-openapi offers this version.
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
