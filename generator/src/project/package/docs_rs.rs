//! Chooses the features that docs.rs can document within its 6 GiB of memory.

use super::Models;
use crate::codegen::model::Purpose;
use crate::diagnostic::Diagnostic;
use crate::options::Helper;
use crate::project::config::Crate;

/// The types are the same on every target, and each further target takes as long again.
pub(super) const TARGET: &str = "x86_64-unknown-linux-gnu";

/// With every helper, rustdoc takes up to 1.9 MiB for a type. docs/performance.md has the figures.
const MAX_TYPES_WITH_HELPERS: usize = 3_000;

/// Without the helpers that add items to every type, it takes about 0.3 MiB.
const MAX_TYPES: usize = 20_000;

pub(crate) struct DocsRs<'a> {
    models: &'a Models,
    types: usize,
}

impl<'a> DocsRs<'a> {
    pub fn new(models: &'a Models) -> Self {
        let types = models.count_types();
        Self { models, types }
    }

    pub(super) fn features(&self) -> impl Iterator<Item = &str> {
        let fits = |helper| match helper {
            Helper::Accessors | Helper::Apply | Helper::Builders | Helper::Schemars => {
                self.types <= MAX_TYPES_WITH_HELPERS
            }
            Helper::Conditions | Helper::Kube | Helper::Validate => true,
        };
        let features = self.models.root().features.iter();
        let helpers = features.filter_map(move |feature| match feature.purpose {
            Purpose::Helper(helper) if fits(helper) => Some(feature.name.as_str()),
            _ => None,
        });
        let channels = self.models.channels().filter(|_| self.types <= MAX_TYPES);
        helpers.chain(channels.map(|channel| channel.as_str()))
    }

    pub fn warning(&self, package: &Crate) -> Option<Diagnostic> {
        (self.types > MAX_TYPES).then(|| {
            let warning = Diagnostic::warning(format!(
                "{} has {} types, and docs.rs has memory for about {MAX_TYPES}",
                package.name, self.types
            ));
            package.blame(warning.with_hint(
                "set `layout = \"shared\"` or `built-in-types = true`, or split it by `kinds`",
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, json};

    use super::*;
    use crate::codegen;
    use crate::diagnostic::Report;
    use crate::options::{Options, Product};
    use crate::project::config::Config;
    use crate::read::catalog::Catalog;
    use crate::read::input::Input;

    fn with_structs(count: usize) -> Models {
        let leaf = json!({"type": "object", "properties": {"a": {"type": "string"}}});
        let fields = Map::from_iter((0..100).map(|n| (format!("f{n}"), leaf.clone())));
        let hundred = json!({"type": "object", "properties": fields});
        let fields = Map::from_iter((0..count / 100).map(|n| (format!("g{n}x"), hundred.clone())));
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": fields}});
        let crd = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "spec": {
                "group": "a.io",
                "names": {"kind": "A", "plural": "as"},
                "scope": "Cluster",
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
            },
        });
        let input = Input::read(String::new(), crd.to_string().as_bytes(), true).unwrap();
        let mut report = Report::default();
        let catalog = Catalog::read(&[input], &mut report);
        let (options, choices) = Default::default();
        let model = codegen::model(&catalog, &options, &choices, Product::Crate, &mut report);
        report.finish().unwrap();
        Models([(None, model)].into())
    }

    #[test]
    fn a_larger_crate_has_fewer_helpers_documented_and_a_huge_one_a_warning() {
        let config = Config::for_crate("a", &["crds"], "out", Options::default()).unwrap();
        for (structs, expected, warns) in [
            (
                2_900,
                "accessors apply builders kube schemars validate conditions",
                false,
            ),
            (3_000, "kube validate conditions", false),
            (20_000, "kube validate conditions", true),
        ] {
            let models = with_structs(structs);
            let documented = DocsRs::new(&models);
            assert_eq!(Vec::from_iter(documented.features()).join(" "), expected);
            assert_eq!(documented.warning(&config.crates[0]).is_some(), warns);
        }
    }
}
