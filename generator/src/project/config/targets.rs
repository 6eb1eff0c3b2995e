//! The dependencies that generated crates are made for.

use std::path::PathBuf;

use semver::VersionReq;
use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

/// Where generated crates find `crdsmith-runtime`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Runtime {
    /// Its source is written beside them.
    #[default]
    Beside,
    Elsewhere {
        version: Option<VersionReq>,
        /// From the current folder.
        path: Option<PathBuf>,
        registry: Option<String>,
    },
}

/// A release of k8s-openapi, and the kube that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct K8sOpenapi {
    pub version: &'static str,
    pub kube: &'static str,
}

impl K8sOpenapi {
    /// Newest first. The `object_meta` template has every field of theirs.
    const KNOWN: [(&str, &str); 4] = [("0.29", "5"), ("0.28", "4"), ("0.27", "3"), ("0.26", "2")];

    /// A Kubernetes version that each of them supports.
    pub const KUBERNETES: &str = "1.34";
}

impl Default for K8sOpenapi {
    fn default() -> Self {
        let (version, kube) = Self::KNOWN[0];
        Self { version, kube }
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
        let known = Self::KNOWN
            .into_iter()
            .find(|(version, _)| *version == minor);
        known
            .map(|(version, kube)| Self { version, kube })
            .ok_or_else(|| {
                let versions = Self::KNOWN.map(|(version, _)| version).join(", ");
                Error::custom(format!(
                    "k8s-openapi `{text}` is not supported; choose from {versions}"
                ))
            })
    }
}
