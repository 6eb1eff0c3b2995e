//! Finds the kinds that a set of files defines.

mod crd;
mod crossplane;
mod definitions;
mod embed;
mod inline;
mod legacy;
mod merge;
mod omissions;
mod openapi;
mod portable;
mod select;
mod sources;
mod templates;

use std::sync::Arc;

use crate::diagnostic::Origin;
use crate::read::json::Json;
use crate::read::schema::Schema;

pub(crate) use definitions::{Definition, definitions};
pub(crate) use inline::Inliner;
pub(crate) use merge::priority;
pub(crate) use omissions::omissions;
#[cfg(feature = "cli")]
pub(crate) use openapi::is_kubernetes_own;
pub(crate) use openapi::is_quantity;
pub(crate) use portable::portable;
pub(crate) use sources::SourceFiles;

/// Everything that the input defines, in an order that does not depend on the input's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// By group, then kind.
    pub kinds: Vec<Kind>,
    /// By key.
    pub components: Vec<Component>,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// Empty for the core group.
    pub group: String,
    pub name: String,
    /// The route in `crd`. A version may have another, which [`Kind::route_of`] gives.
    pub route: Route,
    /// In the order of `crd`.
    pub versions: Vec<Version>,
    /// The `apiextensions.k8s.io/v1` definition. A kind from an OpenAPI document has none.
    pub crd: Option<Json>,
    pub origin: Origin,
}

/// Where the API server serves a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub plural: String,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Namespaced,
    Cluster,
}

#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub name: String,
    pub is_served: bool,
    pub is_deprecated: bool,
    pub deprecation_warning: Option<String>,
    /// The API server stores unknown fields at every level, as it did by default for `v1beta1`.
    pub prunes_nothing: bool,
    /// Set if it comes from a file that gives its kind another route.
    pub own_route: Option<Route>,
    pub schema: Schema,
    /// Its key, if it comes from an OpenAPI document.
    pub component: Option<Arc<str>>,
    pub is_swagger: bool,
    pub origin: Origin,
}

/// A named schema of an OpenAPI document that is no resource.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub key: Arc<str>,
    pub group: String,
    pub version: String,
    pub name: String,
    pub schema: Schema,
    /// The kinds that it would be if a path served it. Their routes are placeholders.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub unrouted: Vec<Kind>,
    pub is_swagger: bool,
    pub origin: Origin,
}

impl Kind {
    pub fn route_of<'a>(&'a self, version: &'a Version) -> &'a Route {
        version.own_route.as_ref().unwrap_or(&self.route)
    }

    /// Whether its versions are converted by a webhook, or by the server itself for a kind without a CRD.
    pub fn is_converted_by_server(&self) -> bool {
        let strategy = |crd: &Json| {
            crd.get("spec")?
                .get("conversion")?
                .text("strategy")
                .map(|strategy| strategy == "Webhook")
        };
        self.crd
            .as_ref()
            .is_none_or(|crd| strategy(crd) == Some(true))
    }

    pub fn api_version(&self, version: &Version) -> String {
        match self.group.as_str() {
            "" => version.name.clone(),
            group => format!("{group}/{}", version.name),
        }
    }
}
