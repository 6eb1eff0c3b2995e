//! Reads the resources and named schemas of an OpenAPI v3 document.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::crd::is_valid_name;
use super::{Budget, Catalog, Component, Kind, Route, Scope, Version, priority};
use crate::diagnostic::{Diagnostic, FileText, Origin, Report};
use crate::read::json::{Data, Json};
use crate::read::schema::{self, Dialect, Form};

const IDENTITY: &str = "x-kubernetes-group-version-kind";
const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";

/// Go writes the zero value of these as null, though their schemas do not say so.
const TIMES: [&str; 2] = [
    "io.k8s.apimachinery.pkg.apis.meta.v1.Time",
    "io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Identity<'a> {
    group: &'a str,
    version: &'a str,
    kind: &'a str,
}

impl<'a> Identity<'a> {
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
    fn custom_resource_key(self) -> String {
        let reversed: Vec<&str> = self.group.rsplit('.').collect();
        format!("{}.{}.{}", reversed.join("."), self.version, self.kind)
    }
}

pub(super) fn read(
    document: &Json,
    file: &FileText,
    catalog: &mut Catalog,
    budget: &mut Budget,
    report: &mut Report,
) {
    let Some(schemas) = document
        .get("components")
        .and_then(|all| all.get("schemas"))
    else {
        return;
    };
    let routes = routes(document);
    let mut groups: BTreeMap<&str, &str> = BTreeMap::new();
    let mut others = Vec::new();
    for (key, json) in schemas.entries() {
        let origin = file.at(json.span);
        if let Err(error) = budget.spend_on_named_schema(key, json, schemas) {
            return report.push(error.of(file));
        }
        let identity = match json.list(IDENTITY) {
            [only] => Identity::read(only),
            _ => None,
        };
        let is_custom = identity.is_some_and(|one| one.custom_resource_key() == **key);
        // A shared schema lists the kinds of whichever groups its server has.
        let json = json.without(&[IDENTITY]);
        let json = match &**key {
            QUANTITY => json
                .without(&["oneOf", "type"])
                .with("x-kubernetes-int-or-string", true),
            key if TIMES.contains(&key) => json.with("nullable", true),
            _ if is_custom => json,
            _ => without_zero_defaults(&json),
        };
        let schema = schema::read(&json, Dialect::OpenApi(schemas), file, key, report);
        let is_object = matches!(schema.form, Form::Object(_));
        let resource = identity.filter(|_| is_object).and_then(|identity| {
            let route = if routes.is_empty() {
                guess_route(identity, &json, &origin, report)
            } else {
                routes.get(&identity).cloned()
            };
            Some((identity, route?))
        });
        let Some((identity, route)) = resource else {
            others.push((key, schema, origin));
            continue;
        };
        groups.insert(split_key(key).0, identity.group);
        catalog.kinds.push(Kind {
            group: identity.group.to_owned(),
            name: identity.kind.to_owned(),
            route,
            versions: vec![Version {
                name: identity.version.to_owned(),
                is_served: true,
                is_deprecated: false,
                deprecation_warning: None,
                prunes_nothing: false,
                own_route: None,
                schema,
                component: Some(key.clone()),
                origin: origin.clone(),
            }],
            crd: None,
            origin,
        });
    }
    for (key, schema, origin) in others {
        let (package, version, name) = split_key(key);
        let group = groups.get(package).copied();
        catalog.components.push(Component {
            key: key.clone(),
            group: group
                .unwrap_or_else(|| package.rsplit('.').next().unwrap_or(package))
                .to_owned(),
            version: version.to_owned(),
            name: name.to_owned(),
            schema,
            origin,
        });
    }
}

/// Splits `io.k8s.api.core.v1.Pod` into its package, version and name.
fn split_key(key: &str) -> (&str, &str, &str) {
    let (package, name) = key.rsplit_once('.').unwrap_or(("schemas", key));
    match package.rsplit_once('.') {
        Some((package, version)) if priority(version).0.0.is_some() => (package, version, name),
        _ => (package, "unversioned", name),
    }
}

/// The plural and scope of each kind that has a collection of its own, unlike a subresource.
fn routes(document: &Json) -> BTreeMap<Identity<'_>, Route> {
    let mut routes = BTreeMap::new();
    for (path, operations) in document.get("paths").map_or(&[][..], Json::entries) {
        let segments: Vec<&str> = path.split('/').collect();
        let (plural, scope) = match segments[..] {
            ["", "api", _, ref rest @ ..] | ["", "apis", _, _, ref rest @ ..] => match rest {
                ["namespaces", "{namespace}", plural] => (plural, Scope::Namespaced),
                [plural] => (plural, Scope::Cluster),
                _ => continue,
            },
            _ => continue,
        };
        if !is_valid_name(plural, 63) {
            continue;
        }
        let operations = operations.entries().iter();
        for identity in operations.filter_map(|(_, one)| Identity::read(one.get(IDENTITY)?)) {
            // A namespaced kind can also be listed across the cluster.
            if scope == Scope::Namespaced || !routes.contains_key(&identity) {
                routes.insert(
                    identity,
                    Route {
                        plural: (*plural).to_owned(),
                        scope,
                    },
                );
            }
        }
    }
    routes
}

fn guess_route(
    identity: Identity<'_>,
    json: &Json,
    origin: &Origin,
    report: &mut Report,
) -> Option<Route> {
    let metadata = schema::reference(json.get("properties")?.get("metadata")?)?;
    if !metadata.ends_with(".ObjectMeta") {
        return None;
    }
    let singular = identity.kind.to_lowercase();
    let plural = match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if singular.ends_with(['s', 'x']) => format!("{singular}es"),
        _ => format!("{singular}s"),
    };
    let message = format!(
        "{} is taken to be namespaced, with the plural `{plural}`",
        identity.kind
    );
    let hint = "the document has no `paths`, which would give the scope and the plural";
    report.push(Diagnostic::warning(message).at(origin).with_hint(hint));
    Some(Route {
        plural,
        scope: Scope::Namespaced,
    })
}

/// A schema that is generated from Go gives each field that is no pointer its zero value as a
/// default. The server fills in no such thing, and a required field stays required.
fn without_zero_defaults(node: &Json) -> Json {
    let is_zero = |default: &Json| match &default.data {
        Data::Bool(value) => !value,
        Data::Number(value) => value.as_i64() == Some(0),
        Data::Text(text) => text.is_empty(),
        Data::Map(entries) => entries.is_empty(),
        Data::Null | Data::List(_) => false,
    };
    if !node.is_map() {
        return node.clone();
    }
    let entries = node.entries().iter().filter_map(|(key, value)| {
        let value = match &**key {
            "default" if is_zero(value) => return None,
            "items" | "additionalProperties" => without_zero_defaults(value),
            "properties" if value.is_map() => {
                let clean = |(name, schema): &(Arc<str>, Json)| {
                    (name.clone(), without_zero_defaults(schema))
                };
                Json::map(value.span, value.entries().iter().map(clean).collect())
            }
            _ => value.clone(),
        };
        Some((key.clone(), value))
    });
    Json::map(node.span, entries.collect())
}
