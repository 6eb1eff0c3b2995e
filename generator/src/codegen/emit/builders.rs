//! A builder for each struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::fields;
use super::re_exports::{self, ReExport};
use super::scope::{Context, Scope};
use crate::codegen::model::{Builder, Field, Ident, Method, Passing, Setting, Struct, Type, TypeId};
use crate::codegen::render::{Block, Declaration, Source, doc_attributes, print, print_macro_call};
use crate::options::Helper;
use crate::read::catalog;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    if !model.has(Helper::Builders) {
        return None;
    }
    let builder_of = |id: TypeId| Some((id, model[id].members.builder.as_ref()?));
    let builders: Vec<_> = model.ids_in(module).filter_map(builder_of).collect();
    let names = builders.iter().map(|(_, builder)| builder.name.as_str());
    let path = model.modules[module].path_of(Helper::Builders);
    let scope = Scope::new(context, path, names).with_glob_of(module);
    let (mut blocks, mut aliases) = (Vec::new(), Vec::new());
    for (id, builder) in builders {
        if let Some(object) = model[id].body.as_struct() {
            blocks.push(call(&scope, id, object, builder));
        } else if let Some((target, original)) = builder_of(model.resolve(id)) {
            aliases.push(ReExport {
                module: scope.module(&model.modules[target.module].path_of(Helper::Builders)),
                there: original.name.clone(),
                here: &builder.name,
            });
        }
    }
    blocks.extend(re_exports::statements(aliases).map(print));
    let docs = vec!["The builders that `builder()` gives.".to_owned()];
    Some(scope.finish(docs, Declaration::public(model.gate_of(Helper::Builders)), blocks))
}

fn call(scope: &Scope<'_>, owner: TypeId, object: &Struct, builder: &Builder) -> Block {
    let entries = builder.setters.chunk_by(|a, b| a.field == b.field).map(|methods| {
        let (position, field) = (methods[0].field, &object.fields[methods[0].field]);
        let entry = fields::macro_entry(&fields::summary(scope.model, owner, position), field);
        let calls = methods.iter().map(|method| setter(scope, owner, field, method));
        quote!(#entry #(#calls)*)
    });
    let rest = builder.insert_other.iter().zip(&object.rest).map(|(method, rest)| {
        let docs = doc_attributes(&["Every other field, by its wire name."]);
        let (name, arguments) = (&rest.name, taking_value(scope, &rest.values, method));
        quote!(#docs #name: Rest().insert_other #arguments)
    });
    let entries = entries.chain(rest);
    let (owner, name, to_builder) = (&scope.model[owner].name, &builder.name, &builder.to_builder);
    let body = quote!(#[builder(#name, #to_builder)] #owner { #(#entries),* });
    print_macro_call(quote!(crdsmith_runtime::builder), body)
}

fn setter(scope: &Scope<'_>, owner: TypeId, field: &Field, method: &Method<Setting>) -> TokenStream {
    let (name, whole) = (&method.name, field.ty.non_null());
    let element = match whole {
        Type::List(element) | Type::Map(element) => element,
        _ => whole,
    };
    let (form, arguments) = match method.action {
        Setting::Name => (quote!(set_name), quote!((#name))),
        Setting::Namespace => (quote!(set_namespace), quote!((#name))),
        Setting::Label => (quote!(insert_label), quote!((#name))),
        Setting::Annotation => (quote!(insert_annotation), quote!((#name))),
        Setting::Owner => {
            let resource = scope.model.resource_of(owner.module);
            match resource.map(|(_, resource)| resource.scope) {
                Some(catalog::Scope::Cluster) => (quote!(add_owner), quote!((#name, Cluster))),
                _ => (quote!(add_owner), quote!((#name, Namespaced))),
            }
        }
        Setting::MergeMetadata => (quote!(merge), taking_value(scope, whole, name)),
        Setting::SetNull => (quote!(set_null), quote!((#name))),
        Setting::Set if matches!(field.ty, Type::OrNull(_)) => {
            (quote!(set_option), taking_value(scope, &field.ty, name))
        }
        Setting::Set => (quote!(set), taking_value(scope, whole, name)),
        Setting::Add => (quote!(add), taking_value(scope, element, name)),
        Setting::Insert => (quote!(insert), taking_value(scope, element, name)),
        Setting::Build => (quote!(build), taking_closure(scope, element, name)),
        Setting::BuildAndAdd => (quote!(build_and_add), taking_closure(scope, element, name)),
        Setting::BuildAndInsert => (quote!(build_and_insert), taking_closure(scope, element, name)),
    };
    quote!(.#form #arguments)
}

/// The type and the arguments for a method that takes a value.
fn taking_value(scope: &Scope<'_>, ty: &Type, name: &Ident) -> TokenStream {
    let value = scope.ty(ty.unboxed());
    let [boxed, into] = [External::Box, External::Into].map(|item| scope.get(item));
    match scope.model.passing(ty) {
        Passing::AsItIs => quote!(::<#value>(#name)),
        Passing::Unboxed => quote!(::<#value>(#name, #boxed::new)),
        Passing::Converted => quote!(::<impl #into<#value>>(#name, #into::into)),
    }
}

/// The same for a method that takes a closure, which builds a struct.
fn taking_closure(scope: &Scope<'_>, ty: &Type, name: &Ident) -> TokenStream {
    let model = scope.model;
    let types = ty.held().and_then(|id| {
        let module = model.modules[id.module].path_of(Helper::Builders);
        let builder = scope.item(&module, &model[id].members.builder.as_ref()?.name);
        let value = scope.named(id);
        Some(quote!(#value, #builder))
    });
    let boxed = matches!(ty, Type::Boxed(_)).then(|| scope.get(External::Box)).into_iter();
    quote!(::<#types>(#name #(, #boxed::new)*))
}
