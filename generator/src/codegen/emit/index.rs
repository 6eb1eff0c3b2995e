//! The modules that only hold others: the root, each group and each version.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::code::ident;
use super::{Block, Context, Source, any_resource};
use crate::codegen::markdown::code;
use crate::codegen::model::{Module, Role};
use crate::codegen::naming;
use crate::options::Product;
use crate::read::catalog::priority;

pub(super) fn emit(cx: &Context<'_>) -> Vec<Source> {
    let mut versions: BTreeMap<&[String], Vec<&Module>> = BTreeMap::new();
    for module in &cx.model.modules {
        if matches!(module.role, Role::Resource(_) | Role::Component) {
            versions.entry(&module.path[..2]).or_default().push(module);
        }
    }
    let mut sources = BTreeMap::from([(&[][..], root(cx))]);
    for (path, members) in versions {
        let group = match members[0].group.as_str() {
            "" => "core",
            group => group,
        };
        let (group, version) = (code(group), code(&members[0].version));
        sources.insert(
            &path[..1],
            index(&path[..1], format!("The API group {group}."), Vec::new()),
        );
        let docs = format!("Version {version} of {group}.");
        sources.insert(
            path,
            index(path, docs, vec![Block::Code(re_exports(cx, &members))]),
        );
    }
    for definition in &cx.model.definitions {
        let path = &definition.path[..2];
        sources.entry(path).or_insert_with(|| Source {
            is_public: false,
            attributes: quote!(#[allow(dead_code)]),
            ..index(path, "The group's schemas, as JSON.".to_owned(), Vec::new())
        });
    }
    sources.into_values().collect()
}

fn index(path: &[String], docs: String, blocks: Vec<Block>) -> Source {
    Source {
        path: path.to_vec(),
        docs: vec![docs],
        is_public: true,
        attributes: TokenStream::new(),
        blocks,
    }
}

/// Each resource under its Rust name, and under its kind where that is spelt otherwise.
fn re_exports(cx: &Context<'_>, members: &[&Module]) -> TokenStream {
    let mut names: BTreeSet<&str> = members
        .iter()
        .map(|module| &*module.types[0].name)
        .collect();
    let mut statements = TokenStream::new();
    for module in members {
        let (cfg, file, name) = (
            cx.cfg(&module.gate),
            ident(&module.path[2]),
            ident(&module.types[0].name),
        );
        statements.extend(quote!(#cfg pub use self::#file::#name;));
        if naming::is_type_name(&module.subject) && names.insert(&module.subject) {
            let kind = ident(&module.subject);
            statements.extend(quote!(#cfg pub use self::#file::#name as #kind;));
        }
    }
    statements
}

fn root(cx: &Context<'_>) -> Source {
    let module = ident(any_resource::MODULE);
    let exports = match cx.product {
        Product::Crate => quote! {
            pub use crdsmith_runtime::{self as runtime, IntOrString, Nullable};
            pub use self::#module::AnyResource;
        },
        Product::Module => {
            let flat = flat_paths(cx);
            quote! {
                #[allow(unused_imports, ambiguous_glob_reexports)]
                pub use self::{#module::AnyResource #(, #flat::*)*};
            }
        }
    };
    Source {
        docs: Vec::new(),
        ..index(&[], String::new(), vec![Block::Code(exports)])
    }
}

/// A lone module also has each kind's types at its top, in the preferred served version.
fn flat_paths(cx: &Context<'_>) -> Vec<TokenStream> {
    let mut resources: Vec<_> = cx.model.resources().collect();
    resources.sort_by_key(|(_, module, resource)| {
        (
            &module.group,
            &module.subject,
            !resource.is_served,
            priority(&module.version),
        )
    });
    resources.dedup_by_key(|(_, module, _)| (&module.group, &module.subject));
    let path = |module: &Module| {
        let segments = module.path.iter().map(|segment| ident(segment));
        quote!(#(#segments)::*)
    };
    resources
        .iter()
        .map(|(_, module, _)| path(module))
        .collect()
}
