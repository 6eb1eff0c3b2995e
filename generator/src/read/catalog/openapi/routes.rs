//! Which kinds a document's server has, and where it serves them.

use std::collections::BTreeMap;

use crate::read::catalog::crd::is_valid_name;
use crate::read::catalog::{Route, Scope};
use crate::read::json::Json;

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
        let is_valid = (identity.group.is_empty() || is_valid_name(identity.group, 253))
            && is_valid_name(identity.version, 63)
            && is_valid_name(identity.kind, 63);
        is_valid.then_some(identity)
    }

    /// The key under which the API server publishes a CRD's schema.
    pub fn custom_resource_key(self) -> String {
        let domain = super::keys::reversed(self.group);
        format!("{domain}.{}.{}", self.version, self.kind)
    }

    pub fn guess_route(self) -> Route {
        let singular = self.kind.to_lowercase();
        let plural = match singular.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ if singular.ends_with(['s', 'x']) => format!("{singular}es"),
            _ => format!("{singular}s"),
        };
        let scope = Scope::Namespaced;
        Route { plural, scope }
    }
}

/// The plural and scope of each kind that has a collection of its own, unlike a subresource.
pub(super) fn of(document: &Json) -> BTreeMap<Identity<'_>, Route> {
    let base = document.text("basePath").unwrap_or_default();
    let base = base.trim_end_matches('/');
    let mut routes = BTreeMap::new();
    for (path, operations) in document.get("paths").map_or(&[][..], Json::entries) {
        let Some(route) = collection(path).or_else(|| collection(&format!("{base}{path}"))) else {
            continue;
        };
        let operations = operations.entries().iter();
        for identity in operations.flat_map(|(_, one)| Identity::all_of(one)) {
            // A namespaced kind can also be listed across the cluster.
            if route.scope == Scope::Namespaced || !routes.contains_key(&identity) {
                routes.insert(identity, route.clone());
            }
        }
    }
    routes
}

fn collection(path: &str) -> Option<Route> {
    let segments: Vec<&str> = path.split('/').collect();
    let (["", "api", _, rest @ ..] | ["", "apis", _, _, rest @ ..]) = &segments[..] else {
        return None;
    };
    let (plural, scope) = match *rest {
        ["namespaces", "{namespace}", plural] => (plural, Scope::Namespaced),
        [plural] => (plural, Scope::Cluster),
        _ => return None,
    };
    let plural = is_valid_name(plural, 63).then(|| plural.to_owned())?;
    Some(Route { plural, scope })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_collection_gives_a_route() {
        for (path, expected) in [
            ("/api/v1/namespaces", Some(("namespaces", Scope::Cluster))),
            (
                "/apis/apps/v1/namespaces/{namespace}/sets",
                Some(("sets", Scope::Namespaced)),
            ),
            ("/api/v1/nodes/{name}", None),
            ("/api/v1/watch/nodes", None),
            ("/apis/apps/v1/", None),
            ("/version", None),
        ] {
            let route = collection(path);
            let found = route.as_ref().map(|one| (&*one.plural, one.scope));
            assert_eq!(found, expected, "{path}");
        }
    }
}
