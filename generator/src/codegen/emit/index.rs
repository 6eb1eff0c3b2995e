//! The modules that only hold others: the root, each group and each version.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Context;
use crate::codegen::markdown::code;
use crate::codegen::model::{Export, Gate, Ident, Model, ModulePath};
use crate::codegen::naming;
use crate::codegen::render::{Declaration, Lint, Source, print};
use crate::options::Product;

pub(super) fn emit(context: Context<'_>) -> Vec<Source> {
    let model = context.model;
    let allows_deprecated = model.has_deprecated();
    let mut sources = vec![index(ModulePath::ROOT, None, Some(root_exports(model)))];
    for version in &model.versions {
        let group = code(if version.group.is_empty() {
            "core"
        } else {
            &version.group
        });
        let exports = version.exports.iter().map(|item| export(model, item));
        let docs = format!("Version {} of {group}.", code(&version.version));
        let group_docs = format!("The API group {group}.");
        let mut group = index(version.path.parent(), Some(group_docs), None);
        // The root does not allow it, so that hand-written modules still get the warning.
        group.declaration.allows_deprecated = allows_deprecated;
        sources.push(group);
        sources.push(index(
            version.path.clone(),
            Some(docs),
            Some(exports.collect()),
        ));
    }
    sources.extend(model.definitions.iter().map(|definition| Source {
        declaration: Declaration::private_allowing(Lint::DeadCode),
        ..index(
            definition.path.parent(),
            Some("The group's schemas, as JSON.".to_owned()),
            None,
        )
    }));
    let distinct = BTreeMap::from_iter(
        sources
            .into_iter()
            .map(|source| (source.path.clone(), source)),
    );
    distinct.into_values().collect()
}

fn index(path: ModulePath, docs: Option<String>, exports: Option<TokenStream>) -> Source {
    Source {
        path,
        docs: Vec::from_iter(docs),
        declaration: Declaration::public(Gate::Always),
        blocks: Vec::from_iter(exports.map(print)),
    }
}

fn export(model: &Model, export: &Export) -> TokenStream {
    let (module, here) = (&model.modules[export.module], &export.name);
    let (file, there) = (module.path.name(), module.root_name());
    let cfg = &module.gate;
    let renaming = (here != there).then(|| quote!(as #here));
    quote!(#cfg pub use self::#file::#there #renaming;)
}

fn root_exports(model: &Model) -> TokenStream {
    let module = Ident::new(naming::ANY_RESOURCE);
    let flattened = model
        .flattened
        .iter()
        .map(|&module| &model.modules[module].path);
    match model.product {
        Product::Crate => quote! {
            pub use crdsmith_runtime::{self as runtime, IntOrString, Nullable};
            pub use self::#module::AnyResource;
        },
        Product::Module => quote! {
            #[allow(unused_imports, ambiguous_glob_reexports)]
            pub use self::{#module::AnyResource #(, #flattened::*)*};
        },
    }
}
