//! Which kinds a document's server has, and where it serves them.

use std::collections::{BTreeMap, BTreeSet};

use super::{keys, operations};
use crate::read::catalog::crd::is_valid_name;
use crate::read::catalog::{Route, Scope, priority};
use crate::read::json::{Entry, Json};

pub(super) const IDENTITY: &str = "x-kubernetes-group-version-kind";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> Identity<'a> {
    /// Those of a schema or an operation, which may give one or a list. They are in order.
    pub fn all_of(holder: &'a Json) -> Vec<Self> {
        let listed = holder.list(IDENTITY).iter().chain(holder.get(IDENTITY));
        let mut all = Vec::from_iter(listed.filter_map(Self::read));
        all.sort();
        all.dedup();
        all
    }

    fn read(json: &'a Json) -> Option<Self> {
        let identity = Self {
            group: json.text("group").unwrap_or_default(),
            version: json.text("version")?,
            kind: json.text("kind")?,
        };
        identity.is_valid().then_some(identity)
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
    pub served: BTreeMap<Identity<'a>, Route>,
    /// The kinds that are sent to a part of another, as a `Scale` is.
    pub subresources: BTreeSet<Identity<'a>>,
    /// For each schema that does not say which kind it is, those that the paths serve with it.
    pub identities: BTreeMap<&'a str, BTreeSet<Identity<'a>>>,
}

/// A path such as `/apis/apps/v1/namespaces/{namespace}/deployments/{name}`.
#[derive(Debug, PartialEq)]
struct Address<'a> {
    group: &'a str,
    version: &'a str,
    route: Route,
    reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reach {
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
            let Some(address) = Address::read("", path).or_else(|| Address::read(base, path))
            else {
                continue;
            };
            for (method, operation) in operations.entries() {
                if address.reach == Reach::Subresource {
                    routes.subresources.extend(Identity::all_of(operation));
                } else {
                    let carried = operations::object_schema(method, operation, schemas);
                    routes.add(&address, operation, carried);
                }
            }
        }
        routes
    }

    fn add(&mut self, address: &Address<'a>, operation: &'a Json, carried: Option<&'a Entry>) {
        let mut identities = Identity::all_of(operation);
        if let Some((key, schema)) = carried {
            let own = Identity::all_of(schema);
            if identities.is_empty() && own.is_empty() {
                identities.extend(address.identity_of(key, schema));
            } else if identities.is_empty() {
                let is_here =
                    |own: &&Identity| (own.group, own.version) == (address.group, address.version);
                identities.extend(own.iter().filter(is_here));
            }
            if own.is_empty() {
                self.identities.entry(key).or_default().extend(&identities);
            }
        }
        for identity in identities {
            // A namespaced kind can also be listed across the cluster.
            if address.route.scope == Scope::Namespaced || !self.served.contains_key(&identity) {
                self.served.insert(identity, address.route.clone());
            }
        }
    }
}

impl<'a> Address<'a> {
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
        let (plural, reach) = match *rest {
            [plural] => (plural, Reach::Collection),
            [plural, name] if is_parameter(name) => (plural, Reach::Object),
            [plural, name, ..] if is_parameter(name) => (plural, Reach::Subresource),
            _ => return None,
        };
        let plural = is_valid_name(plural, 63).then(|| plural.to_owned())?;
        Some(Self {
            group,
            version,
            route: Route { plural, scope },
            reach,
        })
    }

    /// The kind of a schema that is served here, when neither it nor the operation states one.
    fn identity_of(&self, key: &'a str, schema: &'a Json) -> Option<Identity<'a>> {
        // Servers that are no Kubernetes API have paths such as `/api/v1/applications` too.
        let is_kubernetes = priority(self.version).0.0.is_some()
            && (!self.group.is_empty() || keys::dotted(key).starts_with("io.k8s.api.core."));
        let stated = schema.get("properties").and_then(|all| all.get("kind"));
        let stated = stated.and_then(|kind| match kind.list("enum") {
            [only] => only.as_str(),
            _ => None,
        });
        let identity = Identity {
            group: self.group,
            version: self.version,
            kind: stated.unwrap_or_else(|| keys::type_name(key, self.version)),
        };
        (is_kubernetes && identity.is_valid()).then_some(identity)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gives_a_plural_a_scope_and_how_far_it_reaches() {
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
            let found = Address::read("", path).map(|Address { route, reach, .. }| {
                format!("{} {:?} {reach:?}", route.plural, route.scope)
            });
            assert_eq!(found.unwrap_or_default(), expected, "{path}");
        }
    }
}
