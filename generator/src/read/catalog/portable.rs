//! Takes out of a CRD what ties it to one cluster.

use std::sync::LazyLock;

use crate::read::glob::Glob;
use crate::read::json::Json;

/// The labels and annotations by which a deployment tool knows its own objects, and so may delete them.
/// An author's instructions to those tools, such as `helm.sh/resource-policy`, are not among them.
const OWNERSHIP_KEYS: &[&str] = &[
    "*.spinnaker.io/*",
    "*.werf.io/*",
    "addonmanager.kubernetes.io/mode",
    "app.kubernetes.io/instance",
    "app.kubernetes.io/managed-by",
    "applyset.kubernetes.io/part-of",
    "argocd.argoproj.io/installation-id",
    "argocd.argoproj.io/instance",
    "argocd.argoproj.io/tracking-id",
    "config.k8s.io/owning-inventory",
    "config.kubernetes.io/origin",
    "configmanagement.gke.io/*",
    "configsync.gke.io/*",
    "fluxcd.io/sync-*",
    "helm.fluxcd.io/antecedent",
    "helm.sh/chart",
    "helm.toolkit.fluxcd.io/name*",
    "internal.config.kubernetes.io/*",
    "kapp.k14s.io/app",
    "kapp.k14s.io/association",
    "kapp.k14s.io/identity",
    "kapp.k14s.io/original*",
    "kubectl.kubernetes.io/last-applied-configuration",
    "kubernetes.io/change-cause",
    "kustomize.toolkit.fluxcd.io/checksum",
    "kustomize.toolkit.fluxcd.io/name*",
    "meta.helm.sh/*",
    "objectset.rio.cattle.io/*",
    "olm.managed",
    "olm.operatorframework.io/*",
    "olm.owner*",
    "operatorframework.io/installed-alongside-*",
    "operators.coreos.com/*",
    "skaffold.dev/run-id",
    "tanka.dev/environment",
];

/// The annotations that ask a controller to fill in `caBundle`.
const INJECTION_KEYS: &[&str] = &["*/inject-ca*", "*/inject-apiserver-ca"];

static OWNERSHIP: LazyLock<Glob> = LazyLock::new(|| Glob::any_of(OWNERSHIP_KEYS));
static INJECTION: LazyLock<Glob> = LazyLock::new(|| Glob::any_of(INJECTION_KEYS));

/// Where a conversion webhook's address is, in `v1` and in `v1beta1`.
const CLIENT_CONFIGS: [&[&str]; 2] = [
    &["spec", "conversion", "webhook", "clientConfig"],
    &["spec", "conversion", "webhookClientConfig"],
];

/// The CRD as it can be installed in any cluster. If it kept an owner from another cluster,
/// the garbage collector would delete it and all its objects.
pub(crate) fn portable(crd: &Json) -> Json {
    let metadata = crd.get("metadata");
    let annotations = metadata.and_then(|metadata| metadata.get("annotations"));
    let mut annotations = annotations.map_or(&[][..], Json::entries).iter();
    let is_injected = annotations.any(|(key, _)| INJECTION.matches(key));
    // A service's certificate comes from its own cluster, but only the author knows who signed a URL's.
    let without_bundle = |config: &Json| match is_injected || config.get("service").is_some() {
        true => config.without(&["caBundle"]),
        false => config.clone(),
    };
    let crd = edited(&crd.without(&["status"]), &["metadata"], &authored_metadata);
    (CLIENT_CONFIGS.iter()).fold(crd, |crd, keys| edited(&crd, keys, &without_bundle))
}

fn authored_metadata(metadata: &Json) -> Json {
    let name = metadata.get("name").map(|name| ("name", name.clone()));
    let maps = ["labels", "annotations"].into_iter().filter_map(|field| {
        let all = metadata.get(field)?;
        let entries = all.entries().iter();
        let kept = Vec::from_iter(entries.filter(|(key, _)| !OWNERSHIP.matches(key)).cloned());
        (!kept.is_empty()).then(|| (field, Json::map(all.span, kept)))
    });
    Json {
        span: metadata.span,
        ..Json::object(maps.chain(name))
    }
}

/// `json`, with the map that the keys lead to changed, if it has one.
fn edited(json: &Json, keys: &[&str], change: &dyn Fn(&Json) -> Json) -> Json {
    let [key, rest @ ..] = keys else {
        return change(json);
    };
    match json.get(key).filter(|child| child.is_map()) {
        Some(child) => json.with(key, edited(child, rest, change)),
        None => json.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bundle_stays_only_beside_a_url_that_nothing_injects() {
        let injected = "cert-manager.io/inject-ca-from: a/b";
        for (annotation, address, stays) in [
            ("", "url: a", true),
            ("", "service: {}", false),
            (injected, "url: a", false),
            (
                "service.beta.openshift.io/inject-cabundle: a",
                "url: a",
                false,
            ),
        ] {
            for conversion in [
                "webhook: {clientConfig: CONFIG}",
                "webhookClientConfig: CONFIG",
            ] {
                let conversion =
                    conversion.replace("CONFIG", &format!("{{caBundle: YQ==, {address}}}"));
                let crd = format!(
                    "{{metadata: {{annotations: {{{annotation}}}}}, spec: {{conversion: {{{conversion}}}}}}}"
                );
                let kept = portable(&Json::parse(&crd));
                assert_eq!(kept.to_string().contains("caBundle"), stays, "{crd}");
                assert_eq!(portable(&kept), kept);
            }
        }
    }
}
