//! Kubernetes' own kinds. The server checks them with Go code, which accepts some things that their schemas forbid.

use crdsmith_runtime::validate::{Error, Reason};

use crate::read::catalog::{self, Version};

/// The built-in kinds that manifests commonly hold, by group. They are not typos for a custom kind, such as
/// Knative's `Service`.
const KINDS: &[(&str, &str)] = &[
    (
        "",
        "Binding ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim \
         Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
    ),
    (
        "apps",
        "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
    ),
    ("autoscaling", "HorizontalPodAutoscaler"),
    ("batch", "CronJob Job"),
    ("coordination.k8s.io", "Lease"),
    ("discovery.k8s.io", "EndpointSlice"),
    ("events.k8s.io", "Event"),
    (
        "networking.k8s.io",
        "IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR",
    ),
    ("policy", "PodDisruptionBudget"),
    (
        "rbac.authorization.k8s.io",
        "ClusterRole ClusterRoleBinding Role RoleBinding",
    ),
    ("scheduling.k8s.io", "PriorityClass"),
    (
        "storage.k8s.io",
        "CSIDriver CSINode StorageClass VolumeAttachment",
    ),
];

/// The endings of paths that are `required`, but that the server defaults or reads as Go's zero value.
const MAY_BE_ABSENT: [&str; 14] = [
    "CSIDriver.spec",
    "CustomResourceDefinition.spec.versions.served",
    "EndpointSlice.endpoints",
    "LimitRange.spec.limits",
    "PriorityClass.value",
    "httpHeaders.value",
    "iscsi.lun",
    "nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference",
    "onPodConditions.status",
    "podFailurePolicy.rules",
    "roleRef.apiGroup",
    "sleep.seconds",
    "sysctls.value",
    "tokenRequests.audience",
];

/// The endings of paths to list-maps and sets in which only server-side apply refuses a duplicate.
const MAY_REPEAT: [&str; 9] = [
    "CSIDriver.spec.volumeLifecycleModes",
    "EndpointSlice.endpoints.addresses",
    "ServiceAccount.secrets",
    "containers.ports",
    "env",
    "hostAliases",
    "imagePullSecrets",
    "initContainers.ports",
    "metadata.finalizers",
];

pub(super) fn is_kind(group: &str, name: &str) -> bool {
    (KINDS.iter())
        .any(|(known, kinds)| *known == group && kinds.split(' ').any(|kind| kind == name))
}

pub(super) fn is_tolerated(kind: &str, version: &Version, error: &Error) -> bool {
    let key = version.component.as_deref();
    if !key.is_some_and(catalog::is_kubernetes_own) {
        return false;
    }
    let is_among = |endings: &[&str]| {
        let segments = error.pointer.split('/').skip(1);
        let names = segments.filter(|segment| segment.parse::<usize>().is_err());
        let path = Vec::from_iter([kind].into_iter().chain(names));
        (endings.iter()).any(|end| path.ends_with(&Vec::from_iter(end.split('.'))))
    };
    match error.reason {
        Reason::TypeInvalid | Reason::UnknownField => false,
        // The server reads a manifest's status, and then drops it.
        _ if error.pointer.starts_with("/status/") => true,
        Reason::Required => is_among(&MAY_BE_ABSENT),
        Reason::Duplicate => is_among(&MAY_REPEAT),
        _ => false,
    }
}
