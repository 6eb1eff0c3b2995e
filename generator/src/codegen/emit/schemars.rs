//! `JsonSchema` for each type, cut from the embedded schema so that its constraints stay.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::{Context, Scope};
use super::tokens::literal;
use crate::codegen::model::{Impl, RootSchema, TypeDef};
use crate::codegen::render::{Source, print_macro_call};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let module = &context.model.modules[module];
    let mut by_root: BTreeMap<RootSchema, TokenStream> = BTreeMap::new();
    for ty in &module.types {
        for item in &ty.members.impls {
            if let Impl::JsonSchema(root) = item {
                by_root.entry(*root).or_default().extend(entry(ty));
            }
        }
    }
    let scope = Scope::new(context, module.path_of(Helper::Schemars), []);
    let call = |(root, entries): (RootSchema, TokenStream)| {
        let of_version = |position| format!("/spec/versions/{position}/schema/openAPIV3Schema");
        let pointer = root.version.map(of_version).unwrap_or_default();
        let json = scope.embedded_json(root.definition);
        let body = quote!(document = #json; root = #pointer; #entries);
        print_macro_call(quote!(crdsmith_runtime::json_schemas), body)
    };
    let calls = by_root.into_iter().map(call).collect();
    scope.finish_helper(Helper::Schemars, "Lets the types be embedded in another CRD.", calls)
}

fn entry(ty: &TypeDef) -> TokenStream {
    let (name, pointer) = (&ty.name, ty.path.pointer());
    if ty.body.as_struct().is_some_and(|object| object.is_resource) {
        quote!(#name = Resource;)
    } else if pointer.is_empty() {
        quote!(#name = Root;)
    } else {
        let pointer = literal(&pointer);
        quote!(#name = Below(#pointer);)
    }
}
