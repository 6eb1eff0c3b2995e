//! Gives each version of a kind, and each named schema that needs one, a module with its types.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::other_versions::OtherVersions;
use super::own_type::has_own_type;
use super::schemas::Schemas;
use super::types::{Root, Target};
use super::{collections, recursion};
use crate::codegen::model::{
    Choices, Definition, Gate, Ident, Kept, Model, Module, Resource, Role, RootSchema, SubjectKey,
    Tables, TypeId,
};
use crate::codegen::naming::{self, Subject};
use crate::diagnostic::Report;
use crate::options::{Helper, Options, Product};
use crate::read::catalog::{Catalog, Kind, Version};
use crate::read::json::Json;
use crate::read::schema::Schema;

/// What a module is made from.
struct Unit<'a> {
    subject: Subject<'a>,
    schema: &'a Schema,
    root_schema: Option<RootSchema>,
    prunes_nothing: bool,
    resource: Option<(&'a Kind, &'a Version, usize)>,
}

/// The modules of a catalog, before they have names. Those of resources come first.
#[derive(Default)]
struct Plan<'a> {
    units: Vec<Unit<'a>>,
    /// Each schema to embed, with the first module that needs it.
    embedded: Vec<(Json, usize)>,
    targets: HashMap<&'a str, Target<'a>>,
}

pub(super) fn lower<'a>(
    catalog: &'a Catalog,
    options: &Options,
    choices: &Choices,
    product: Product,
    report: &mut Report,
) -> (Model, Schemas<'a>) {
    let helpers = options.helpers_for(product);
    let mut plan = Plan::default();
    let embeds_components = helpers.contains(&Helper::Schemars);
    // The warning that an embedded schema was shortened matters only to the helpers that read the schema.
    let report = if embeds_components || helpers.contains(&Helper::Validate) {
        report
    } else {
        &mut Report::default()
    };
    plan.add_kinds(catalog, report);
    let resources = plan.units.len();
    plan.add_components(catalog, embeds_components, report);
    let Plan {
        units,
        embedded,
        targets,
    } = plan;

    let subjects = Vec::from_iter(units.iter().map(|unit| unit.subject));
    let kept = kept_for_each(&subjects, choices);
    let locations = naming::locations(&subjects, &kept);
    let variants = naming::resource_variants(&locations[..resources], &kept);
    let other_versions = Vec::from_iter(units.iter().map(|unit| match unit.resource {
        Some((kind, version, _)) => OtherVersions::of(kind, version),
        None => OtherVersions::default(),
    }));
    let module = |(position, unit): (usize, &Unit<'_>)| {
        let root = Root {
            module: position,
            name: &locations[position].root_type,
            schema: unit.schema,
            root_schema: unit.root_schema,
            is_resource: unit.resource.is_some(),
            is_from_crd: unit
                .resource
                .is_some_and(|(_, version, _)| version.component.is_none()),
            prunes_nothing: unit.prunes_nothing,
            other_versions: &other_versions[position],
            kept: &kept[position],
        };
        Module {
            group: unit.subject.group.to_owned(),
            version: unit.subject.version.to_owned(),
            subject: unit.subject.name.to_owned(),
            role: unit
                .resource
                .map_or(Role::Component, |(kind, version, definition)| {
                    Role::Resource(resource(kind, version, definition, &variants[position]))
                }),
            path: locations[position].path(),
            gate: Gate::Always,
            types: root.lower(&targets, options),
            kept: kept[position].clone(),
        }
    };
    let paths = naming::definitions(embedded.iter().map(|(_, owner)| &locations[*owner]));
    let definition = |((json, owner), path)| Definition {
        json,
        path,
        gate: Gate::Always,
        owner,
    };
    let mut model = Model {
        product,
        helpers,
        hidden_field: (options.non_exhaustive).then(|| Ident::new(naming::HIDDEN_FIELD)),
        modules: units.par_iter().enumerate().map(module).collect(),
        definitions: embedded.into_iter().zip(paths).map(definition).collect(),
        versions: Vec::new(),
        kind_aliases: BTreeMap::new(),
        flattened: Vec::new(),
        features: Vec::new(),
        metadata_tables: Tables::default(),
        tables: Tables::default(),
        near_misses: Vec::new(),
        lacked_fields: Vec::new(),
    };
    if !targets.is_empty() {
        recursion::break_cycles(&mut model);
    }
    let roots = units.iter().map(|unit| unit.schema).collect();
    (
        model,
        Schemas {
            catalog,
            roots,
            other_versions,
        },
    )
}

fn kept_for_each(subjects: &[Subject<'_>], choices: &Choices) -> Vec<Kept> {
    let mut counts: HashMap<SubjectKey, usize> = HashMap::new();
    let kept = |subject: &Subject<'_>| {
        let key = |repeat| SubjectKey::new(subject.group, subject.version, subject.name, repeat);
        let count = counts.entry(key(0)).or_default();
        *count += 1;
        choices.of(key(*count - 1))
    };
    subjects.iter().map(kept).collect()
}

impl<'a> Plan<'a> {
    fn add_kinds(&mut self, catalog: &'a Catalog, report: &mut Report) {
        for (kind, crd) in catalog.kinds.iter().zip(catalog.crds(report)) {
            let definition = self.embed(crd, self.units.len());
            for (position, version) in kind.versions.iter().enumerate() {
                if let Some(key) = &version.component {
                    self.targets.insert(key, self.next_target(&version.schema));
                }
                self.units.push(Unit {
                    subject: Subject {
                        group: &kind.group,
                        version: &version.name,
                        name: &kind.name,
                    },
                    schema: &version.schema,
                    root_schema: Some(RootSchema {
                        definition,
                        version: Some(position),
                    }),
                    prunes_nothing: version.prunes_nothing,
                    resource: Some((kind, version, definition)),
                });
            }
        }
    }

    /// `embeds` is true with the helper `schemars`, which alone reads the schemas that are not resources.
    fn add_components(&mut self, catalog: &'a Catalog, embeds: bool, report: &mut Report) {
        let names_elements = collections::would_grow_too_much(catalog);
        let (first, mut roots) = (self.units.len(), Vec::new());
        for component in &catalog.components {
            let (key, whole) = (&*component.key, &component.schema);
            let innermost = collections::layers(whole).last();
            let schema = innermost.filter(|_| names_elements).unwrap_or(whole);
            // k8s-openapi has this very type, and kube needs it.
            if component.is_object_meta() {
                self.targets.insert(key, Target::ObjectMeta);
            } else if !has_own_type(schema) {
                self.targets.insert(key, Target::Inline(whole));
            } else {
                self.targets.insert(key, self.next_target(whole));
                roots.push((schema, &component.origin));
                self.units.push(Unit {
                    subject: Subject {
                        group: &component.group,
                        version: &component.version,
                        name: &component.name,
                    },
                    schema,
                    root_schema: None,
                    prunes_nothing: collections::layers(whole)
                        .any(|layer| layer.preserves_unknown && !has_own_type(layer)),
                    resource: None,
                });
            }
        }
        if embeds {
            for (owner, json) in (first..).zip(catalog.inlined(&roots, report)) {
                self.units[owner].root_schema = Some(RootSchema {
                    definition: self.embed(json, owner),
                    version: None,
                });
            }
        }
    }

    fn embed(&mut self, json: Json, owner: usize) -> usize {
        self.embedded.push((json, owner));
        self.embedded.len() - 1
    }

    /// For the unit that is added next.
    fn next_target(&self, schema: &'a Schema) -> Target<'a> {
        Target::Type(TypeId::root_of(self.units.len()), schema)
    }
}

fn resource(kind: &Kind, version: &Version, definition: usize, variant: &Ident) -> Resource {
    let names = kind
        .crd
        .as_ref()
        .and_then(|crd| crd.get("spec")?.get("names"));
    let list_kind = names.and_then(|names| names.text("listKind"));
    let short_names = names.into_iter().flat_map(|names| names.list("shortNames"));
    Resource {
        api_version: kind.api_version(version),
        list_kind: list_kind.map_or_else(|| format!("{}List", kind.name), str::to_owned),
        plural: kind.route_of(version).plural.clone(),
        short_names: short_names
            .filter_map(Json::as_str)
            .map(str::to_owned)
            .collect(),
        scope: kind.route_of(version).scope,
        is_served: version.is_served,
        is_deprecated: version.is_deprecated,
        deprecation_warning: version.deprecation_warning.clone(),
        has_crd: kind.crd.is_some(),
        is_converted_by_server: kind.is_converted_by_server(),
        definition,
        feature: None,
        variant: variant.clone(),
    }
}
