//! The release of Kubernetes whose rules apply.

use std::fmt::{self, Display};

use crate::syntax::format::Format;

/// A minor release of Kubernetes. The default is 1.34, and an earlier one is checked as that.
///
/// What later releases enforce follows their source, and was not compared with a running server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KubernetesVersion {
    minor: u16,
}

impl KubernetesVersion {
    /// Kubernetes `1.minor`.
    pub const fn v1(minor: u16) -> Self {
        Self { minor }
    }

    /// The formats of names came with 1.34, but a server uses only those that the release before it knows.
    pub(super) fn knows(self, format: Format) -> bool {
        self.minor >= 35 || !matches!(format, Format::K8sLongName | Format::K8sShortName)
    }

    /// It holds numbers to their type's range, and ignores a format that is meant for another type.
    pub(super) fn has_typed_formats(self) -> bool {
        self.minor >= 36
    }
}

impl Default for KubernetesVersion {
    fn default() -> Self {
        Self::v1(34)
    }
}

impl Display for KubernetesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}
