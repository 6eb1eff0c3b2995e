//! Chooses the features that docs.rs can document within its limits.

use std::collections::BTreeSet;

use super::Models;
use crate::codegen::model::{Body, Model, Purpose, Role, TypeDef};
use crate::diagnostic::Diagnostic;
use crate::options::Helper;
use crate::project::config::Crate;
use crate::project::sources::Channel;

/// The types are the same on every target, and each further one takes as long again.
pub(super) const TARGET: &str = "x86_64-unknown-linux-gnu";

/// docs.rs also allows 15 minutes, but rustdoc reaches this within two.
const LIMIT_KIB: usize = 3 << 20;

/// What a choice may take by our estimate, which can be a tenth too low.
const BUDGET_KIB: usize = LIMIT_KIB / 10 * 9;

// rustdoc's peak memory, as fitted to the measurements in docs/publishing.md.
const BASE_KIB: usize = 320 << 10;
const TYPE_KIB: usize = 205;
const ALIAS_KIB: usize = 40;
const FIELD_KIB: usize = 17;
const METHOD_KIB: usize = 17;

/// Those that add to every type, the most useful to read about first.
const COSTLY: [Helper; 4] = [
    Helper::Builders,
    Helper::Accessors,
    Helper::Schemars,
    Helper::Apply,
];

#[derive(Clone)]
pub(crate) struct Documented<'a> {
    models: &'a Models,
    channels: BTreeSet<&'a Channel>,
    left_out: BTreeSet<Helper>,
}

impl<'a> Documented<'a> {
    /// Takes each channel and then each helper that still fits.
    pub fn choose(models: &'a Models) -> Self {
        let mut chosen = Self {
            models,
            channels: BTreeSet::new(),
            left_out: COSTLY.into(),
        };
        for channel in models.channels() {
            chosen.channels.insert(channel);
            if !chosen.fits() {
                chosen.channels.remove(channel);
            }
        }
        for helper in COSTLY {
            chosen.left_out.remove(&helper);
            if !chosen.fits() {
                chosen.left_out.insert(helper);
            }
        }
        chosen
    }

    pub(super) fn features(&self) -> impl Iterator<Item = &str> {
        let helpers = self.models.root().features.iter().filter(|one| {
            matches!(one.purpose, Purpose::Helper(helper) if !self.left_out.contains(&helper))
        });
        let channels = self.channels.iter().map(|name| name.as_str());
        helpers.map(|one| one.name.as_str()).chain(channels)
    }

    /// If even the bare types are too many.
    pub fn warning(&self, package: &Crate) -> Option<Diagnostic> {
        let has_kinds =
            self.models.root().resources().next().is_some() || !self.channels.is_empty();
        (self.estimate() > LIMIT_KIB || !has_kinds).then(|| {
            let warning = Diagnostic::warning(format!(
                "{} has too many types for the memory of docs.rs, with any choice of features",
                package.name
            ));
            package.blame(warning.with_hint(
                "set `layout = \"shared\"` or `built-in-types = true`, or split it by `kinds`",
            ))
        })
    }

    fn fits(&self) -> bool {
        self.estimate() <= BUDGET_KIB
    }

    fn estimate(&self) -> usize {
        let is_on =
            |channel: &Option<Channel>| channel.iter().all(|one| self.channels.contains(one));
        let models = self.models.0.iter().filter(|(channel, _)| is_on(channel));
        BASE_KIB + models.map(|(_, model)| self.cost(model)).sum::<usize>()
    }

    fn cost(&self, model: &Model) -> usize {
        let is_on = |role: &Role| self.has(Helper::Apply) || !role.is_of_twins();
        let modules = model.modules.iter().filter(|module| is_on(&module.role));
        let types = modules.flat_map(|module| &module.types);
        types.map(|one| self.cost_of_type(one)).sum()
    }

    fn cost_of_type(&self, one: &TypeDef) -> usize {
        let (mut cost, mut methods) = match &one.body {
            Body::Struct(object) => (TYPE_KIB + FIELD_KIB * object.fields.len(), 0),
            Body::Enum(_) => (TYPE_KIB, 0),
            Body::Omitted => return 0,
            _ => return ALIAS_KIB,
        };
        if self.has(Helper::Accessors) {
            methods += one.members.accessors.len() + 3 * one.members.keyed_lists.len();
        }
        if let Some(builder) = one
            .members
            .builder
            .as_ref()
            .filter(|_| self.has(Helper::Builders))
        {
            cost += TYPE_KIB;
            methods += builder.setters.len() + 3;
        }
        if self.has(Helper::Schemars) {
            methods += 3;
        }
        cost + METHOD_KIB * methods
    }

    fn has(&self, helper: Helper) -> bool {
        !self.left_out.contains(&helper)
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
        let one = json!({"type": "object", "properties": {"a": {"type": "string"}}});
        let fields = Map::from_iter((0..100).map(|n| (format!("f{n}"), one.clone())));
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
        let model = codegen::model(&catalog, &Options::default(), Product::Crate, &mut report);
        report.finish().unwrap();
        Models([(None, model)].into())
    }

    #[test]
    fn a_larger_crate_has_fewer_helpers_documented_and_at_last_a_warning() {
        let config = Config::for_crate("a", &["crds"], "out", Options::default()).unwrap();
        for (structs, expected, warns) in [
            (5500, "accessors kube schemars validate conditions", false),
            (13_000, "kube validate conditions", true),
        ] {
            let models = with_structs(structs);
            let documented = Documented::choose(&models);
            assert_eq!(Vec::from_iter(documented.features()).join(" "), expected);
            assert_eq!(documented.warning(&config.crates[0]).is_some(), warns);
        }
    }
}
