//! What a remote source asks for, and what it turned out to be.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::address;

/// One download. Its address is without secrets, as the lock holds it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected `url`, or `git`, `ref` and `path`")]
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
    },
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url { url } => f.write_str(&Self::without_secrets(url)),
            Self::Git { git, reference, .. } => {
                write!(f, "{} at {reference}", Self::without_secrets(git))
            }
        }
    }
}

impl Remote {
    /// An address for logs and manifests, without the credentials and the query that may hold a token.
    pub fn without_secrets(address: &str) -> String {
        address::shown(address)
    }

    pub(super) fn address(&self) -> &str {
        let (Self::Url { url: address } | Self::Git { git: address, .. }) = self;
        address
    }

    /// `pins` are in the order of their remotes.
    pub(super) fn pins_in<'a>(&self, pins: &'a [Pin]) -> std::slice::Iter<'a, Pin> {
        let rest = &pins[pins.partition_point(|pin| pin.remote < *self)..];
        rest[..rest.partition_point(|pin| pin.remote == *self)].iter()
    }

    /// The form for the lock, of one that an earlier release stored as it was written.
    pub fn locked(&self) -> Self {
        let mut locked = self.clone();
        let (Self::Url { url: address } | Self::Git { git: address, .. }) = &mut locked;
        *address = address::locked(address);
        locked
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Pin {
    #[serde(flatten)]
    pub remote: Remote,
    pub commit: Option<Commit>,
    pub sha256: Digest,
}

/// A SHA-256. It names files, so only hexadecimal digits may pass.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(crate) struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(format!("{:x}", Sha256::digest(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Digest {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        hexadecimal(text, &[64], "a SHA-256").map(Self)
    }
}

/// The full id of a git commit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(crate) struct Commit(String);

impl Commit {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Commit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        hexadecimal(text, &[40, 64], "a commit's full id").map(Self)
    }
}

fn hexadecimal(text: String, lengths: &[usize], what: &str) -> Result<String, String> {
    if lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Ok(text.to_ascii_lowercase())
    } else {
        Err(format!("`{text}` is not {what}"))
    }
}
