//! The module that defines a kind's types.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{code, paragraphs};
use super::scope::{Scope, ident, use_tree};
use super::{Block, Context, Source, apply, docs, enums, resource, structs};
use crate::model::{Body, Module, Role, TypeDef, TypeId};

pub(super) fn emit(cx: &Context<'_>, position: usize) -> Source {
    let module = &cx.model.modules[position];
    let names = module.types.iter().map(|one| one.name.clone());
    let scope = Scope::new(cx, module.path.clone(), names);
    let mut items = Vec::new();
    let mut aliases = Vec::new();
    for (index, definition) in module.types.iter().enumerate() {
        let id = TypeId {
            module: position,
            index,
        };
        match &definition.body {
            Body::Struct(object) => {
                items.extend(structs::emit(&scope, id, object, &type_docs(&scope, id)));
                if object.is_resource {
                    items.extend(resource::emit(&scope, id, object));
                }
                if let Role::Apply { of } = module.role {
                    items.extend(apply::emit(&scope, id, TypeId { module: of, index }));
                }
            }
            Body::Enum(choice) => items.extend(enums::emit(
                &scope,
                definition,
                choice,
                &type_docs(&scope, id),
            )),
            Body::Replaced(path) => items.push(replacement(definition, path)),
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
    items.extend(re_exports(&scope, aliases));
    Source {
        path: module.path.clone(),
        docs: module_docs(module),
        is_public: !matches!(module.role, Role::Shared { .. }),
        attributes: cx.cfg(&module.gate),
        blocks: scope.finish(items.into_iter().map(Block::Code).collect()),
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

fn replacement(definition: &TypeDef, path: &str) -> TokenStream {
    let docs = docs::attributes(&docs::lines(&definition.docs));
    let (name, path) = (ident(&definition.name), user_path(path));
    quote!(#docs pub type #name = #path;)
}

/// `lower::overrides` has checked that it parses.
pub(super) fn user_path(path: &str) -> TokenStream {
    path.parse().unwrap_or_default()
}

fn type_docs(scope: &Scope<'_>, id: TypeId) -> TokenStream {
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
    docs::attributes(&lines)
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

/// The serde impls, which are the same for every type.
pub(super) fn serde_impls(scope: &Scope<'_>, name: &TokenStream) -> [TokenStream; 2] {
    let [serialize_trait, serializer, serialize, result] =
        ["Serialize", "Serializer", "serialize", "Result"].map(|name| scope.get(name));
    let [deserialize_trait, deserializer, deserialize] =
        ["Deserialize", "Deserializer", "deserialize"].map(|name| scope.get(name));
    [
        quote! {
            impl #serialize_trait for #name {
                fn serialize<S: #serializer>(&self, to: S) -> #result<S::Ok, S::Error> {
                    #serialize(self, to)
                }
            }
        },
        quote! {
            impl<'de> #deserialize_trait<'de> for #name {
                fn deserialize<D: #deserializer<'de>>(from: D) -> #result<Self, D::Error> {
                    #deserialize(from)
                }
            }
        },
    ]
}
