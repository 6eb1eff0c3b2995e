//! Writes out the `$ref`s of an OpenAPI schema, for what works on structural schemas alone.

use super::crd::API_VERSION;
use super::legacy::open_schema;
use super::{Catalog, Kind, Scope};
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema::{self, Schema};

impl Catalog {
    /// The named schema with this key, whether or not it is a resource.
    pub fn named_schema(&self, key: &str) -> Option<&Schema> {
        if let Ok(position) = self.components.binary_search_by(|one| (*one.key).cmp(key)) {
            return Some(&self.components[position].schema);
        }
        let mut versions = self.kinds.iter().flat_map(|kind| &kind.versions);
        let version = versions.find(|one| one.component.as_deref() == Some(key))?;
        Some(&version.schema)
    }

    /// A schema with no `$ref`. Where it recurs, or nests past the limit, it takes any object.
    ///
    /// The budget of its file has bounded its size.
    pub fn inlined(&self, schema: &Schema) -> Json {
        let mut inliner = Inliner {
            catalog: self,
            open: Vec::new(),
        };
        inliner.node(&schema.json, 0)
    }

    /// The kind's CRD, or for a kind from an OpenAPI document, one that describes the same objects.
    pub fn definition(&self, kind: &Kind) -> Json {
        if let Some(crd) = &kind.crd {
            return crd.clone();
        }
        let versions = kind.versions.iter().enumerate().map(|(position, version)| {
            let schema = Json::object([("openAPIV3Schema", self.inlined(&version.schema))]);
            Json::object([
                ("name", version.name.as_str().into()),
                ("served", version.is_served.into()),
                ("storage", (position == 0).into()),
                ("schema", schema),
            ])
        });
        let names = [("kind", &kind.name), ("plural", &kind.route.plural)];
        let scope = match kind.route.scope {
            Scope::Namespaced => "Namespaced",
            Scope::Cluster => "Cluster",
        };
        let spec = Json::object([
            ("group", kind.group.as_str().into()),
            (
                "names",
                Json::object(names.map(|(key, name)| (key, name.as_str().into()))),
            ),
            ("scope", scope.into()),
            ("versions", versions.collect::<Vec<_>>().into()),
        ]);
        Json::object([
            ("apiVersion", API_VERSION.into()),
            ("kind", "CustomResourceDefinition".into()),
            ("spec", spec),
        ])
    }
}

struct Inliner<'a> {
    catalog: &'a Catalog,
    open: Vec<&'a str>,
}

impl<'a> Inliner<'a> {
    fn node(&mut self, node: &'a Json, depth: usize) -> Json {
        if let Some(key) = schema::reference(node) {
            let is_cut = self.open.contains(&key) || depth > limits::SCHEMA_DEPTH;
            let target = match self.catalog.named_schema(key) {
                Some(target) if !is_cut => {
                    self.open.push(key);
                    let target = self.node(&target.json, depth + 1);
                    self.open.pop();
                    target
                }
                _ => open_schema(),
            };
            let own = node.without(&["$ref", "allOf"]);
            return Json::map(node.span, [target.entries(), own.entries()].concat());
        }
        let entries = node.entries().iter().map(|(key, value)| {
            let value = match &**key {
                "items" | "additionalProperties" if value.is_map() => self.node(value, depth + 1),
                "properties" => {
                    let properties = value.entries().iter();
                    Json::object(properties.map(|(name, one)| (&**name, self.node(one, depth + 1))))
                }
                _ => value.clone(),
            };
            (key.clone(), value)
        });
        let inlined = Json::map(node.span, entries.collect());
        // Unlike a CRD's, such a schema takes anything where it declares nothing.
        let declares = |key| node.get(key).is_some();
        match node.text("type") {
            None if node.text("format") == Some("int-or-string")
                || declares("x-kubernetes-int-or-string") =>
            {
                inlined
                    .without(&["oneOf", "format"])
                    .with("x-kubernetes-int-or-string", true)
            }
            None | Some("object")
                if !declares("properties") && !declares("additionalProperties") =>
            {
                inlined.with("x-kubernetes-preserve-unknown-fields", true)
            }
            _ => inlined,
        }
    }
}
