//! Makes every typing decision: from the catalog's schemas to the model.

pub(crate) mod apply;
mod docs;
pub(crate) mod overrides;
mod recursion;
pub(crate) mod share;
mod types;

use std::collections::HashMap;

use rayon::prelude::*;

use crate::codegen::model::{Definition, Gate, Model, Module, Resource, Role, RootSchema, TypeId};
use crate::options::Options;
use crate::read::catalog::{Catalog, Component, Kind, Version};
use crate::read::json::Json;
use crate::read::schema::{Form, Schema};
use types::Lowering;

/// k8s-openapi has this very type, and kube needs it.
const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// What a `$ref` stands for.
#[derive(Clone, Copy)]
enum Target<'a> {
    Type(TypeId, &'a Schema),
    ObjectMeta,
    /// A scalar or a collection, which needs no name.
    Inline(&'a Schema),
}

/// A module before its types are made.
struct Unit<'a> {
    module: Module,
    schema: &'a Schema,
    root_schema: Option<RootSchema>,
    prunes_nothing: bool,
}

/// `embeds_components` also embeds the schemas that are no resource, which only schemars reads.
pub(crate) fn lower(catalog: &Catalog, options: &Options, embeds_components: bool) -> Model {
    let mut units = Vec::new();
    let mut definitions = Vec::new();
    let mut targets = HashMap::new();
    let mut embed = |json, owner| {
        definitions.push(Definition {
            json,
            path: Vec::new(),
            gate: Gate::Always,
            owner,
        });
        definitions.len() - 1
    };
    for kind in &catalog.kinds {
        let definition = embed(catalog.definition(kind), units.len());
        for (position, version) in kind.versions.iter().enumerate() {
            if let Some(key) = &version.component {
                targets.insert(
                    &**key,
                    Target::Type(TypeId::root_of(units.len()), &version.schema),
                );
            }
            units.push(resource_unit(kind, version, definition, position));
        }
    }
    for component in &catalog.components {
        let target = if &*component.key == OBJECT_META {
            Target::ObjectMeta
        } else if has_own_type(&component.schema) {
            let module = units.len();
            let definition =
                embeds_components.then(|| embed(catalog.inlined(&component.schema), module));
            units.push(component_unit(component, definition));
            Target::Type(TypeId::root_of(module), &component.schema)
        } else {
            Target::Inline(&component.schema)
        };
        targets.insert(&component.key, target);
    }

    let modules = units
        .into_par_iter()
        .enumerate()
        .map(|(position, unit)| Lowering::new(&unit, position, &targets, options).run(unit));
    let modules = modules.collect();
    let mut model = Model {
        modules,
        definitions,
    };
    if !targets.is_empty() {
        recursion::break_cycles(&mut model);
    }
    model
}

fn has_own_type(schema: &Schema) -> bool {
    match &schema.form {
        Form::Object(object) => !object.properties.is_empty() || object.is_embedded_resource,
        Form::StringEnum(_) => true,
        _ => false,
    }
}

fn resource_unit<'a>(
    kind: &Kind,
    version: &'a Version,
    definition: usize,
    position: usize,
) -> Unit<'a> {
    let names = kind
        .crd
        .as_ref()
        .and_then(|crd| crd.get("spec")?.get("names"));
    let list_kind = names.and_then(|names| names.text("listKind"));
    let short_names = names.into_iter().flat_map(|names| names.list("shortNames"));
    let resource = Resource {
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
        definition,
        feature: None,
        variant: String::new(),
        shapeless: Vec::new(),
    };
    Unit {
        module: empty_module(
            &kind.group,
            &version.name,
            &kind.name,
            Role::Resource(resource),
        ),
        schema: &version.schema,
        root_schema: Some(RootSchema {
            definition,
            version: Some(position),
        }),
        prunes_nothing: version.prunes_nothing,
    }
}

fn component_unit(component: &Component, definition: Option<usize>) -> Unit<'_> {
    Unit {
        module: empty_module(
            &component.group,
            &component.version,
            &component.name,
            Role::Component,
        ),
        schema: &component.schema,
        root_schema: definition.map(|definition| RootSchema {
            definition,
            version: None,
        }),
        prunes_nothing: false,
    }
}

fn empty_module(group: &str, version: &str, subject: &str, role: Role) -> Module {
    Module {
        group: group.to_owned(),
        version: version.to_owned(),
        subject: subject.to_owned(),
        role,
        path: Vec::new(),
        gate: Gate::Always,
        types: Vec::new(),
    }
}
