//! A group's public module `shared`, which re-exports the items of its private parts.

use std::collections::BTreeMap;

use quote::quote;

use super::headings;
use super::scope::{Context, Scope};
use crate::codegen::model::{Body, Gate, Ident, Model, ModulePath, Role};
use crate::codegen::naming;
use crate::codegen::render::{Declaration, Source, print};
use crate::options::Helper;

/// One public module: that of the types, or of their twins, or of the builders of either.
struct Index<'a> {
    docs: &'static str,
    gate: Gate,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    path: ModulePath,
    gate: &'a Gate,
    /// The helper whose feature the names need, beyond those of the public module.
    helper: Option<Helper>,
    names: Vec<&'a Ident>,
}

pub(super) fn emit(context: Context<'_>) -> Vec<Source> {
    let source = |(path, index): (ModulePath, Index<'_>)| {
        let scope = Scope::new(context, path, []);
        let parts = index.parts.iter().filter(|part| !part.names.is_empty());
        let blocks = parts.map(
            |Part {
                 path,
                 gate,
                 helper,
                 names,
             }| {
                let of_helper = helper.map(|helper| context.model.gate_of(helper));
                let module = scope.private_module(path);
                print(quote!(#gate #of_helper pub use #module::{#(#names),*};))
            },
        );
        let (blocks, declaration) = (blocks.collect(), Declaration::public(index.gate));
        scope.finish(vec![index.docs.to_owned()], declaration, blocks)
    };
    indexes(context.model).into_iter().map(source).collect()
}

fn indexes(model: &Model) -> BTreeMap<ModulePath, Index<'_>> {
    let mut indexes = BTreeMap::new();
    for module in &model.modules {
        let (docs, gate, full) = match module.role {
            Role::Apply { of } => (headings::OF_TWINS, module.gate.clone(), &model.modules[of]),
            _ => (headings::OF_SHARED, Gate::Always, module),
        };
        if !matches!(full.role, Role::Shared { .. }) {
            continue;
        }
        let mut add = |path: ModulePath, docs, gate, helper, names| {
            let parts = Vec::new();
            let index = indexes.entry(naming::public_path(&path).unwrap_or_default());
            let (index, gate) = (index.or_insert(Index { docs, gate, parts }), &full.gate);
            index.parts.push(Part {
                path,
                gate,
                helper,
                names,
            });
        };
        let types = module.types.iter().filter(|ty| ty.body != Body::Omitted);
        add(
            module.path.clone(),
            docs,
            gate.clone(),
            None,
            types.clone().map(|ty| &ty.name).collect(),
        );
        let choices = types.clone().flat_map(|ty| &ty.members.choices);
        let choices = choices.map(|choice| &choice.name).collect();
        add(
            module.path.clone(),
            docs,
            gate,
            Some(Helper::Accessors),
            choices,
        );
        if model.has(Helper::Builders) {
            let builders = types.filter_map(|ty| Some(&ty.members.builder.as_ref()?.name));
            let (path, gate) = (
                module.path_of(Helper::Builders),
                model.gate_of(Helper::Builders),
            );
            add(path, headings::OF_BUILDERS, gate, None, builders.collect());
        }
    }
    indexes
}
