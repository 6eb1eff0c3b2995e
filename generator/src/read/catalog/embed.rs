//! The schemas that a crate embeds: a CRD for each kind, whether or not it came as one.

use super::crd::API_VERSION;
use super::{Catalog, Inliner, Kind, Scope, Version};
use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::read::json::Json;
use crate::read::schema::Schema;

impl Catalog {
    /// For each kind its CRD, or one that describes the same objects.
    pub fn crds(&self, report: &mut Report) -> Vec<Json> {
        let made_up = self.kinds.iter().filter(|kind| kind.crd.is_none());
        let versions = made_up.flat_map(|kind| &kind.versions);
        let roots = Vec::from_iter(versions.map(|version| (&version.schema, &version.origin)));
        let mut schemas = self.inlined(&roots, report).into_iter();
        let crd = |kind: &Kind| match &kind.crd {
            Some(crd) => crd.clone(),
            None => kind.crd_with(kind.versions.iter().zip(&mut schemas)),
        };
        self.kinds.iter().map(crd).collect()
    }

    /// The schemas with no `$ref`, and a warning for each that had to be shortened.
    pub fn inlined(&self, roots: &[(&Schema, &Origin)], report: &mut Report) -> Vec<Json> {
        let schemas = Vec::from_iter(roots.iter().map(|(schema, _)| *schema));
        let batch = Inliner::new(self).batch(&schemas);
        for (inlined, (_, origin)) in batch.iter().zip(roots) {
            if let Some(depth) = inlined.shortened_to {
                let message = "`$ref`s multiply, so the embedded schema is shortened";
                report.push(Diagnostic::warning(message).at(origin).with_hint(format!(
                    "the types are whole, but `validate()` and `JsonSchema` follow references \
                     only to a depth of {depth}; `crdsmith validate` follows all"
                )));
            }
        }
        batch.into_iter().map(|inlined| inlined.json).collect()
    }
}

impl Kind {
    /// A CRD that serves these versions, each with the structural schema beside it.
    pub fn crd_with<'a>(&self, versions: impl IntoIterator<Item = (&'a Version, Json)>) -> Json {
        let entry = |(position, (version, schema)): (usize, (&Version, Json))| {
            Json::object([
                ("name", version.name.as_str().into()),
                ("served", version.is_served.into()),
                ("storage", (position == 0).into()),
                ("schema", Json::object([("openAPIV3Schema", schema)])),
            ])
        };
        let versions = Vec::from_iter(versions.into_iter().enumerate().map(entry));
        let names = [("kind", &self.name), ("plural", &self.route.plural)];
        let scope = match self.route.scope {
            Scope::Namespaced => "Namespaced",
            Scope::Cluster => "Cluster",
        };
        let spec = Json::object([
            ("group", self.group.as_str().into()),
            (
                "names",
                Json::object(names.map(|(key, name)| (key, name.as_str().into()))),
            ),
            ("scope", scope.into()),
            ("versions", versions.into()),
        ]);
        Json::object([
            ("apiVersion", API_VERSION.into()),
            ("kind", "CustomResourceDefinition".into()),
            ("spec", spec),
        ])
    }
}
