//! Which names a kind allows. A custom resource has no choice, but some built-in kinds are more lenient.

use crate::engine::names::{self, Syntax};

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Subdomain,
    /// Whatever can stand in a URL, such as `system:auth-delegator`.
    PathSegment,
    /// A request that is answered and not stored.
    Nameless,
}

impl Naming {
    pub fn of(group: &str, kind: &str) -> Self {
        match (group, kind) {
            ("authentication.k8s.io" | "authorization.k8s.io", _) => Self::Nameless,
            ("apiregistration.k8s.io" | "rbac.authorization.k8s.io", _)
            | ("", "Event")
            | ("certificates.k8s.io", "CertificateSigningRequest" | "ClusterTrustBundle")
            | ("coordination.k8s.io", "LeaseCandidate")
            | ("networking.k8s.io", "IPAddress")
            | ("policy", "PodDisruptionBudget") => Self::PathSegment,
            _ => Self::Subdomain,
        }
    }

    /// Those of `name` and of `generateName`.
    pub(super) fn syntaxes(self) -> [Syntax; 2] {
        match self {
            Self::Subdomain => [names::SUBDOMAIN, names::SUBDOMAIN_PREFIX],
            Self::PathSegment | Self::Nameless => [names::PATH_SEGMENT, names::PATH_SEGMENT_PREFIX],
        }
    }
}
