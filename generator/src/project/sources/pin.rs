//! A download that a source asks for, and the pin that fixes its content.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::address;
use super::digest::{Commit, Digest};
use super::recipe::{Recipe, Tool};

/// One download. Its address is without secrets, as the lock holds it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected `url`, `git`, `helm` or `folder`, with the keys that go with it"
)]
pub(crate) enum Remote {
    Url {
        url: String,
    },
    Git {
        git: String,
        #[serde(rename = "ref")]
        reference: String,
        /// Empty for the whole repository.
        path: String,
        #[serde(flatten)]
        recipe: Recipe,
    },
    Chart {
        helm: String,
        chart: String,
        #[serde(rename = "ref")]
        version: String,
        #[serde(flatten)]
        recipe: Recipe,
    },
    /// No download, but a local folder to render. Its pin spares the tool while the files stay the same.
    Folder {
        folder: String,
        inputs: Digest,
        #[serde(flatten)]
        recipe: Recipe,
    },
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url { url } => f.write_str(&Self::without_secrets(url)),
            Self::Git { git, reference, .. } => {
                write!(f, "{} at {reference}", Self::without_secrets(git))
            }
            Self::Chart {
                helm,
                chart,
                version,
                ..
            } => {
                write!(f, "{chart} {version} of {}", Self::without_secrets(helm))
            }
            Self::Folder { folder, .. } => f.write_str(folder),
        }
    }
}

impl Remote {
    /// An address for logs and manifests, without the credentials and the query that may hold a token.
    pub fn without_secrets(address: &str) -> String {
        address::shown(address)
    }

    pub(super) fn address(&self) -> &str {
        let (Self::Url { url: address }
        | Self::Git { git: address, .. }
        | Self::Chart { helm: address, .. }
        | Self::Folder {
            folder: address, ..
        }) = self;
        address
    }

    /// Its pins among `pins`, which are sorted by remote.
    pub(super) fn pins_in<'a>(&self, pins: &'a [Pin]) -> std::slice::Iter<'a, Pin> {
        let rest = &pins[pins.partition_point(|pin| pin.remote < *self)..];
        rest[..rest.partition_point(|pin| pin.remote == *self)].iter()
    }

    /// For a git source with `render = false`, the same without that key.
    pub fn unmarked(&self) -> Option<Self> {
        let mut unmarked = self.clone();
        let Self::Git { recipe, .. } = &mut unmarked else {
            return None;
        };
        (recipe.render.take() == Some(false)).then_some(unmarked)
    }

    /// The same without secrets, which the locks of earlier releases still hold.
    pub fn locked(&self) -> Self {
        let mut locked = self.clone();
        if let Self::Url { url: address } | Self::Git { git: address, .. } = &mut locked {
            *address = address::locked(address);
        }
        locked
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Pin {
    #[serde(flatten)]
    pub remote: Remote,
    pub commit: Option<Commit>,
    /// If it is set, the hash is that of a snapshot.
    #[serde(rename = "rendered-by")]
    pub rendered_by: Option<Tool>,
    pub sha256: Digest,
}
