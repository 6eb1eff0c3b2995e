//! Which kinds a document's server has, and where it serves them.

use std::collections::{BTreeMap, BTreeSet};

use super::{keys, operations};
use crate::read::catalog::crd::is_valid_name;
use crate::read::catalog::{Route, Scope, priority};
use crate::read::json::{Entry, Json};

pub(super) const GVK_KEY: &str = "x-kubernetes-group-version-kind";

/// A group, a version and a kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gvk<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> Gvk<'a> {
    /// The sorted kinds of a schema or an operation, which may state one or a list.
    pub fn all_of(holder: &'a Json) -> Vec<Self> {
        let listed = holder.list(GVK_KEY).iter().chain(holder.get(GVK_KEY));
        let mut all = Vec::from_iter(listed.filter_map(Self::read));
        all.sort();
        all.dedup();
        all
    }

    fn read(json: &'a Json) -> Option<Self> {
        let gvk = Self {
            group: json.text("group").unwrap_or_default(),
            version: json.text("version")?,
            kind: json.text("kind")?,
        };
        gvk.is_valid().then_some(gvk)
    }

    fn is_valid(self) -> bool {
        (self.group.is_empty() || is_valid_name(self.group, 253))
            && is_valid_name(self.version, 63)
            && is_valid_name(self.kind, 63)
    }

    /// The key under which the API server publishes a CRD's schema.
    pub fn custom_resource_key(self) -> String {
        let domain = keys::reversed(self.group);
        format!("{domain}.{}.{}", self.version, self.kind)
    }
}

/// What a document's `paths` tell.
#[derive(Default)]
pub(super) struct Routes<'a> {
    /// The kinds that have a collection of their own.
    pub served: BTreeMap<Gvk<'a>, Route>,
    /// The kinds that are sent to a part of another, as a `Scale` is.
    pub subresources: BTreeSet<Gvk<'a>>,
    /// For each schema that does not say which kind it is, those that the paths serve with it.
    pub gvks: BTreeMap<&'a str, BTreeSet<Gvk<'a>>>,
}

/// A path such as `/apis/apps/v1/namespaces/{namespace}/deployments/{name}`.
#[derive(Debug, PartialEq)]
struct ApiPath<'a> {
    group: &'a str,
    version: &'a str,
    route: Route,
    target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Collection,
    Object,
    Subresource,
}

impl<'a> Routes<'a> {
    /// `schemas` are the document's named ones.
    pub fn of(document: &'a Json, schemas: &'a Json) -> Self {
        let base = document.text("basePath").unwrap_or_default();
        let mut routes = Self::default();
        for (path, operations) in document.get("paths").map_or(&[][..], Json::entries) {
            let Some(api_path) = ApiPath::read("", path).or_else(|| ApiPath::read(base, path))
            else {
                continue;
            };
            for (method, operation) in operations.entries() {
                if api_path.target == Target::Subresource {
                    routes.subresources.extend(Gvk::all_of(operation));
                } else {
                    let carried = operations::object_schema(method, operation, schemas);
                    routes.add(&api_path, operation, carried);
                }
            }
        }
        routes
    }

    fn add(&mut self, api_path: &ApiPath<'a>, operation: &'a Json, carried: Option<&'a Entry>) {
        let mut gvks = Gvk::all_of(operation);
        if let Some((key, schema)) = carried {
            let own = Gvk::all_of(schema);
            if gvks.is_empty() && own.is_empty() {
                gvks.extend(api_path.gvk_of(key, schema));
            } else if gvks.is_empty() {
                let is_here =
                    |own: &&Gvk| (own.group, own.version) == (api_path.group, api_path.version);
                gvks.extend(own.iter().filter(is_here));
            }
            if own.is_empty() {
                self.gvks.entry(key).or_default().extend(&gvks);
            }
        }
        for gvk in gvks {
            // A namespaced kind can also be listed across the cluster.
            if api_path.route.scope == Scope::Namespaced || !self.served.contains_key(&gvk) {
                self.served.insert(gvk, api_path.route.clone());
            }
        }
    }
}

impl<'a> ApiPath<'a> {
    fn read(base: &'a str, path: &'a str) -> Option<Self> {
        let segments = base.split('/').chain(path.split('/'));
        let segments = Vec::from_iter(segments.filter(|segment| !segment.is_empty()));
        let (group, version, rest) = match segments[..] {
            ["api", version, ref rest @ ..] => ("", version, rest),
            ["apis", group, version, ref rest @ ..] => (group, version, rest),
            _ => return None,
        };
        let is_parameter = |segment: &str| segment.starts_with('{');
        let (scope, rest) = match rest {
            // These are parts of a Namespace, and no collections in one.
            ["namespaces", _, "status" | "finalize"] => (Scope::Cluster, rest),
            ["namespaces", name, rest @ ..] if is_parameter(name) && !rest.is_empty() => {
                (Scope::Namespaced, rest)
            }
            _ => (Scope::Cluster, rest),
        };
        let (plural, target) = match *rest {
            [plural] => (plural, Target::Collection),
            [plural, name] if is_parameter(name) => (plural, Target::Object),
            [plural, name, ..] if is_parameter(name) => (plural, Target::Subresource),
            _ => return None,
        };
        let plural = is_valid_name(plural, 63).then(|| plural.to_owned())?;
        Some(Self {
            group,
            version,
            route: Route { plural, scope },
            target,
        })
    }

    /// The kind of a schema that is served here, when neither it nor the operation states one.
    fn gvk_of(&self, key: &'a str, schema: &'a Json) -> Option<Gvk<'a>> {
        // Servers that are no Kubernetes API have paths such as `/api/v1/applications` too.
        let is_kubernetes = priority(self.version).0.0.is_some()
            && (!self.group.is_empty() || keys::dotted(key).starts_with("io.k8s.api.core."));
        let stated = schema.get("properties").and_then(|all| all.get("kind"));
        let stated = stated.and_then(|kind| match kind.list("enum") {
            [only] => only.as_str(),
            _ => None,
        });
        let gvk = Gvk {
            group: self.group,
            version: self.version,
            kind: stated.unwrap_or_else(|| keys::type_name(key, self.version)),
        };
        (is_kubernetes && gvk.is_valid()).then_some(gvk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gives_a_plural_a_scope_and_a_target() {
        for (path, expected) in [
            ("/api/v1/namespaces", "namespaces Cluster Collection"),
            ("/api/v1/namespaces/{name}", "namespaces Cluster Object"),
            (
                "/api/v1/namespaces/{name}/status",
                "namespaces Cluster Subresource",
            ),
            (
                "/apis/apps/v1/namespaces/{ns:[a-z]+}/sets/",
                "sets Namespaced Collection",
            ),
            (
                "/apis/apps/v1/namespaces/{namespace}/sets/{name}/scale",
                "sets Namespaced Subresource",
            ),
            ("/api/v1/watch/nodes", ""),
            ("/apis/apps/v1/", ""),
            ("/version", ""),
        ] {
            let found = ApiPath::read("", path).map(|ApiPath { route, target, .. }| {
                format!("{} {:?} {target:?}", route.plural, route.scope)
            });
            assert_eq!(found.unwrap_or_default(), expected, "{path}");
        }
    }
}
