//! The module that defines a kind's types.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::code::{Code, ident};
use super::scope::{Scope, is_reserved, use_tree};
use super::{Block, Context, Source, apply, docs, enums, resource, structs};
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Body, Module, Role, Shapeless, Type, TypeDef, TypeId};

pub(super) fn emit(cx: &Context<'_>, position: usize) -> Source {
    let module = &cx.model.modules[position];
    let names = module.types.iter().map(|one| one.name.clone());
    let shapeless = shapeless(module);
    let names = names.chain(shapeless.iter().map(|one| one.name.clone()));
    let scope = Scope::new(cx, module.path.clone(), names);
    let mut blocks = Vec::new();
    let mut aliases = Vec::new();
    for (index, definition) in module.types.iter().enumerate() {
        let id = TypeId {
            module: position,
            index,
        };
        match &definition.body {
            Body::Struct(object) => {
                blocks.push(Block::Verbatim(structs::emit(
                    &scope,
                    id,
                    object,
                    &type_docs(&scope, id),
                )));
                if object.is_resource {
                    blocks.extend(resource::emit(&scope, id, object).into_iter().map(cx.print));
                }
                if let Role::Apply { of } = module.role {
                    let original = TypeId { module: of, index };
                    blocks.extend(apply::emit(&scope, id, original).into_iter().map(cx.print));
                }
            }
            Body::Enum(choice) => {
                let docs = docs::attributes(&type_docs(&scope, id));
                blocks.extend(
                    enums::emit(&scope, definition, choice, &docs)
                        .into_iter()
                        .map(cx.print),
                );
                blocks.push(Block::Verbatim(structs::serde_impls(
                    &scope,
                    &definition.name,
                )));
            }
            Body::Replaced(path) => blocks.push((cx.print)(replacement(definition, path))),
            Body::Alias(target) => {
                let from = &cx.model.modules[target.module].path;
                aliases.push((
                    from.clone(),
                    cx.model[*target].name.clone(),
                    definition.name.clone(),
                ));
            }
            Body::Omitted => {}
        }
    }
    blocks.extend(
        shapeless
            .iter()
            .map(|one| (cx.print)(map_alias(&scope, one))),
    );
    blocks.extend(re_exports(&scope, aliases).into_iter().map(cx.print));
    let is_shared = matches!(module.role, Role::Shared { .. });
    let mut attributes = cx.cfg(&module.gate);
    if is_shared {
        // Which of its helpers' aliases are needed depends on the kinds that are enabled.
        attributes.extend(quote!(#[allow(unused_imports)]));
    }
    Source {
        path: module.path.clone(),
        docs: module_docs(module),
        is_public: !is_shared,
        attributes,
        blocks: scope.finish(blocks),
    }
}

/// One `pub use` for each module, from its path, a name there and the name here.
pub(super) fn re_exports(
    scope: &Scope<'_>,
    aliases: Vec<(Vec<String>, String, String)>,
) -> Vec<TokenStream> {
    let mut by_module: BTreeMap<Vec<String>, Vec<TokenStream>> = BTreeMap::new();
    for (module, there, here) in aliases {
        let (is_renamed, there, here) = (there != here, ident(&there), ident(&here));
        let leaf = if is_renamed {
            quote!(#there as #here)
        } else {
            quote!(#there)
        };
        by_module.entry(module).or_default().push(leaf);
    }
    let statement = |(module, leaves): (Vec<String>, Vec<TokenStream>)| {
        let tree = use_tree(scope.module(&module), leaves.into_iter());
        quote!(pub use #tree;)
    };
    by_module.into_iter().map(statement).collect()
}

/// Nothing refers to these names, so they give way to all others.
fn shapeless(module: &Module) -> Vec<&Shapeless> {
    let Role::Resource(resource) = &module.role else {
        return Vec::new();
    };
    let taken: HashSet<&String> = module.types.iter().map(|one| &one.name).collect();
    let is_free = |one: &&Shapeless| !taken.contains(&one.name) && !is_reserved(&one.name);
    resource.shapeless.iter().filter(is_free).collect()
}

fn map_alias(scope: &Scope<'_>, object: &Shapeless) -> TokenStream {
    let docs = docs::attributes(&["An object whose schema declares no fields.".to_owned()]);
    let (name, map) = (ident(&object.name), scope.map_of(&Type::Json));
    quote!(#docs pub type #name = #map;)
}

fn replacement(definition: &TypeDef, path: &str) -> TokenStream {
    let docs = docs::attributes(&docs::lines(&definition.docs));
    let (name, path) = (ident(&definition.name), Code::new(path.to_owned()));
    quote!(#docs pub type #name = #path;)
}

fn type_docs(scope: &Scope<'_>, id: TypeId) -> Vec<String> {
    let (module, definition) = (&scope.cx.model.modules[id.module], &scope.cx.model[id]);
    let mut lines = match (&module.role, &definition.docs.description) {
        (Role::Apply { .. }, _) => vec![format!(
            "[`super::{}`] with every field optional.",
            definition.name
        )],
        (_, Some(_)) => Vec::new(),
        (_, None) if definition.path.0.is_empty() => {
            vec![format!("The {} type.", code(&module.subject))]
        }
        (_, None) => vec![format!(
            "The value of {}.",
            code(&definition.path.to_string())
        )],
    };
    docs::append(&mut lines, docs::lines(&definition.docs));
    if id.index == 0 {
        docs::append(&mut lines, version_notes(module));
    }
    lines
}

fn module_docs(module: &Module) -> Vec<String> {
    let subject = code(&module.subject);
    let mut lines = vec![match &module.role {
        Role::Resource(resource) => {
            format!("The kind {subject} of {}.", code(&resource.api_version))
        }
        Role::Component => format!("The schema {subject}."),
        Role::Shared { kinds } => format!(
            "The shapes that these kinds have in common: {}.",
            kinds.join(", ")
        ),
        Role::Apply { .. } => {
            "Twins for server-side apply, which send only the fields that were set.".to_owned()
        }
    }];
    docs::append(&mut lines, version_notes(module));
    lines
}

fn version_notes(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    let Role::Resource(resource) = &module.role else {
        return lines;
    };
    if !resource.is_served {
        lines.push(
            "**This version is not served:** the API server answers no request for it.".to_owned(),
        );
    }
    if resource.is_deprecated {
        docs::append(&mut lines, ["**This version is deprecated.**".to_owned()]);
        docs::append(
            &mut lines,
            resource
                .deprecation_warning
                .iter()
                .flat_map(|text| paragraphs(text)),
        );
    }
    lines
}
