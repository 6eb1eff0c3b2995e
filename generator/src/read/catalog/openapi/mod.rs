//! Reads the resources and named schemas of an OpenAPI v3 or Swagger 2 document.

mod keys;
mod operations;
mod routes;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Catalog, Component, Kind, Route, Scope, Version};
use crate::diagnostic::{Diagnostic, FileText, Origin, Report};
use crate::read::json::Json;
use crate::read::schema::rewrite::published;
use crate::read::schema::{self, Dialect, FileLimits, Form, Schema};
use routes::{GVK_KEY, Gvk, Routes};

const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";
const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";

/// Go writes the zero value of these as null, though their schemas do not say so.
const TIMES: [&str; 2] = [
    "io.k8s.apimachinery.pkg.apis.meta.v1.Time",
    "io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime",
];

/// An entry of `components.schemas` or `definitions`.
struct NamedSchema<'a> {
    key: &'a Arc<str>,
    gvks: Vec<Gvk<'a>>,
    schema: Schema,
    is_swagger: bool,
    origin: Origin,
}

pub(super) fn read(
    document: &Json,
    file: &FileText,
    catalog: &mut Catalog,
    file_limits: &mut FileLimits,
    report: &mut Report,
) {
    let of_v3 = document.get("components");
    let of_v3 = of_v3.and_then(|all| all.get("schemas"));
    let Some(schemas) = of_v3.or(document.get("definitions")) else {
        return;
    };
    let routes = Routes::of(document, schemas);
    let mut all = named_schemas(schemas, of_v3.is_none(), file, file_limits, report);
    for named in &mut all {
        let inferred = routes.gvks.get(&**named.key);
        named.gvks.extend(inferred.into_iter().flatten());
    }
    // A schema that stands for one kind alone has the first claim to it.
    all.sort_by_key(|named| named.gvks.len() > 1);
    let mut claimed = BTreeSet::new();
    let mut groups: BTreeMap<String, &str> = BTreeMap::new();
    let mut others = Vec::new();
    for named in &all {
        let is_sole = named.gvks.len() == 1;
        let kinds_before = catalog.kinds.len();
        // The core group comes last: beside another, it is a name kept for old clients.
        for &gvk in named.gvks.iter().rev() {
            let is_free = is_sole || !claimed.contains(&gvk);
            let is_object = matches!(named.schema.form, Form::Object(_));
            let Some(route) = routes.served.get(&gvk).filter(|_| is_free && is_object) else {
                continue;
            };
            claimed.insert(gvk);
            let package = keys::split(named.key).package;
            if is_sole || !groups.contains_key(&package) {
                groups.insert(package, gvk.group);
            }
            catalog.kinds.push(named.kind(gvk, route.clone()));
        }
        if catalog.kinds.len() == kinds_before {
            others.push(named);
        }
    }
    // A server's document for one group also has the resources of others that its own hold.
    let holders = all
        .iter()
        .filter(|named| !routes.served.is_empty() && !named.is_list());
    let held = BTreeSet::from_iter(holders.flat_map(NamedSchema::references));
    for named in others {
        let mut component = named.component(&groups);
        let is_subresource = (named.gvks.iter()).any(|gvk| routes.subresources.contains(gvk));
        if named.looks_like_a_resource() && !is_subresource && !held.contains(&**named.key) {
            report.push(named.no_route(&component.name));
            let route = Route {
                plural: String::new(),
                scope: Scope::Namespaced,
            };
            let kinds = named.gvks.iter().map(|&gvk| named.kind(gvk, route.clone()));
            component.unrouted = kinds.collect();
        }
        catalog.components.push(component);
    }
}

fn named_schemas<'a>(
    schemas: &'a Json,
    is_swagger: bool,
    file: &FileText,
    file_limits: &mut FileLimits,
    report: &mut Report,
) -> Vec<NamedSchema<'a>> {
    let read = |(key, json): &'a (Arc<str>, Json)| {
        let gvks = Gvk::all_of(json);
        let is_custom = matches!(gvks[..], [only] if only.custom_resource_key() == **key);
        let origin = file.at(json.span);
        // A shared schema lists the kinds of whichever groups its server has.
        let mut json = json.without(&[GVK_KEY]);
        if is_swagger {
            json = published::from_swagger(&json);
        }
        json = published::without_type_lists(&json);
        let json = match &*keys::dotted(key) {
            QUANTITY => published::as_int_or_string(&json),
            key if TIMES.contains(&key) => published::as_nullable(&json),
            _ if is_custom => json,
            _ => published::without_zero_defaults(&json),
        };
        NamedSchema {
            key,
            gvks,
            schema: schema::read(
                &json,
                Dialect::OpenApi(schemas),
                file,
                key,
                file_limits,
                report,
            ),
            is_swagger,
            origin,
        }
    };
    schemas.entries().iter().map(read).collect()
}

impl NamedSchema<'_> {
    fn is_list(&self) -> bool {
        self.schema.property("items").is_some()
            && !operations::has_object_metadata(&self.schema.json)
    }

    /// The keys of the other schemas that it refers to.
    fn references(&self) -> impl Iterator<Item = &str> {
        self.schema.nodes().filter_map(|node| match &node.form {
            Form::Reference(key) if key != self.key => Some(&**key),
            _ => None,
        })
    }

    fn looks_like_a_resource(&self) -> bool {
        let has_type = ["apiVersion", "kind"]
            .iter()
            .all(|name| self.schema.property(name).is_some());
        matches!(self.schema.form, Form::Object(_))
            && operations::has_object_metadata(&self.schema.json)
            && (has_type || !self.gvks.is_empty())
    }

    fn no_route(&self, name: &str) -> Diagnostic {
        let warning = Diagnostic::warning(format!("{name} is a plain type, and no resource"));
        warning.at(&self.origin).with_hint(
            "no path of the document gives its plural and scope; add one such as \
             `/apis/GROUP/VERSION/namespaces/{namespace}/PLURAL` whose `post` takes it, or pass its CRD",
        )
    }

    fn kind(&self, gvk: Gvk<'_>, route: Route) -> Kind {
        Kind {
            group: gvk.group.to_owned(),
            name: gvk.kind.to_owned(),
            route,
            versions: vec![Version {
                name: gvk.version.to_owned(),
                is_served: true,
                is_deprecated: false,
                deprecation_warning: None,
                prunes_nothing: false,
                own_route: None,
                schema: self.schema.clone(),
                component: Some(self.key.clone()),
                is_swagger: self.is_swagger,
                origin: self.origin.clone(),
            }],
            crd: None,
            origin: self.origin.clone(),
        }
    }

    /// `groups` has the group of each package with a resource.
    fn component(&self, groups: &BTreeMap<String, &str>) -> Component {
        let parts = keys::split(self.key);
        let last_word = parts.package.rsplit('.').next().unwrap_or_default();
        Component {
            key: self.key.clone(),
            group: (*groups.get(&parts.package).unwrap_or(&last_word)).to_owned(),
            version: parts.version,
            name: parts.name,
            schema: self.schema.clone(),
            unrouted: Vec::new(),
            is_swagger: self.is_swagger,
            origin: self.origin.clone(),
        }
    }
}

pub(crate) fn is_quantity(key: &str) -> bool {
    keys::dotted(key) == QUANTITY
}

#[cfg(feature = "cli")]
pub(crate) fn is_kubernetes_own(key: &str) -> bool {
    keys::dotted(key).starts_with("io.k8s.")
}

impl Component {
    pub fn is_object_meta(&self) -> bool {
        keys::dotted(&self.key) == OBJECT_META
    }
}

impl Kind {
    /// Whether a CRD stands behind the version, as far as an OpenAPI document shows.
    pub fn is_custom(&self, version: &Version) -> bool {
        let gvk = Gvk {
            group: &self.group,
            version: &version.name,
            kind: &self.name,
        };
        let fields = version.schema.properties().iter();
        let mut nodes = fields
            .filter(|field| &*field.name != "metadata")
            .flat_map(|field| field.schema.nodes());
        version.component.as_deref().is_none_or(|key| {
            key == gvk.custom_resource_key()
                && !nodes.any(|node| matches!(node.form, Form::Reference(_)))
        })
    }
}
