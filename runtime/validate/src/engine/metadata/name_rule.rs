//! Which names a kind allows. A custom resource has no choice, but some built-in kinds are more lenient.

use crate::engine::names::{self, NameSyntax};

#[derive(Clone, Copy, PartialEq)]
pub enum NameRule {
    Subdomain,
    /// Any name that can be a segment of a URL's path, such as `system:auth-delegator`.
    PathSegment,
    /// The kind needs no name, because its objects are answered and never stored.
    Nameless,
}

impl NameRule {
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

    /// The syntax of `name` and that of `generateName`.
    pub(super) fn syntaxes(self) -> [NameSyntax; 2] {
        match self {
            Self::Subdomain => [names::SUBDOMAIN, names::SUBDOMAIN_PREFIX],
            Self::PathSegment | Self::Nameless => [names::PATH_SEGMENT, names::PATH_SEGMENT_PREFIX],
        }
    }
}
