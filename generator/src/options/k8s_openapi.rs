//! The releases of k8s-openapi that generated code can be made for.

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

/// A release of k8s-openapi, and the kube that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct K8sOpenapi {
    pub version: &'static str,
    pub kube: &'static str,
}

impl K8sOpenapi {
    /// Newest first. The `object_meta` template has every field of theirs.
    pub const ALL: [Self; 4] = [
        Self::new("0.29", "5"),
        Self::new("0.28", "4"),
        Self::new("0.27", "3"),
        Self::new("0.26", "2"),
    ];

    /// A Kubernetes version that each of them supports.
    pub const KUBERNETES: &str = "1.34";

    const fn new(version: &'static str, kube: &'static str) -> Self {
        Self { version, kube }
    }
}

impl Default for K8sOpenapi {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl Serialize for K8sOpenapi {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.version.serialize(to)
    }
}

impl<'de> Deserialize<'de> for K8sOpenapi {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let minor = text.split('.').take(2).collect::<Vec<_>>().join(".");
        let known = Self::ALL.into_iter().find(|one| one.version == minor);
        known.ok_or_else(|| {
            let versions = Self::ALL.map(|one| one.version).join(", ");
            Error::custom(format!(
                "k8s-openapi `{text}` is not supported; choose from {versions}"
            ))
        })
    }
}
