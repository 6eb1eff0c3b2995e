//! Getters that chain with `?`, and the methods that set a field in order to change it.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::{Context, Scope};
use super::tokens::literal;
use super::{fields, keyed_lists};
use crate::codegen::model::{Access, Field, Method, Struct, Type, TypeId};
use crate::codegen::render::{Block, Source, print, print_macro_call};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    let path = model.modules[module].path_of(Helper::Accessors);
    let scope = Scope::new(context, path, []).with_glob_of(module);
    let mut blocks = Vec::new();
    for id in model.ids_in(module) {
        blocks.extend(accessors(&scope, id));
        blocks.extend(keyed_lists::methods(&scope, id).map(print));
    }
    scope.finish_helper(Helper::Accessors, "Accessors for optional fields and lists.", blocks)
}

fn accessors(scope: &Scope<'_>, owner: TypeId) -> Option<Block> {
    let definition = &scope.model[owner];
    let all = &definition.members.accessors;
    let object = definition.body.as_struct().filter(|_| !all.is_empty())?;
    let entries = all.chunk_by(|a, b| a.field == b.field).map(|methods| {
        let (position, field) = (methods[0].field, &object.fields[methods[0].field]);
        let entry = fields::macro_entry(&fields::summary(scope.model, owner, position), field);
        let groups = methods.chunk_by(|a, b| is_of_items(a) == is_of_items(b));
        let calls = groups.map(|methods| call(scope, field, methods));
        quote!(#entry #(#calls)*)
    });
    let name = &definition.name;
    let body = quote!(#name { #(#entries),* });
    Some(print_macro_call(quote!(crdsmith_runtime::accessors), body))
}

fn is_of_items(method: &Method<Access>) -> bool {
    !matches!(method.action, Access::Get | Access::GetMut)
}

/// The call that defines the methods of a whole field, or those of its items.
fn call(scope: &Scope<'_>, field: &Field, methods: &[Method<Access>]) -> TokenStream {
    let (form, ty, default) = match field.ty.non_null() {
        Type::List(item) if is_of_items(&methods[0]) => (quote!(items), &**item, None),
        whole => (quote!(get), whole.unboxed(), field.default.as_deref()),
    };
    let (names, default) = (methods.iter().map(|method| &method.name), default.map(literal).into_iter());
    let tables = &scope.model.tables;
    let empty = match *ty {
        Type::BuiltIn(ty) if !tables.structs(ty).all(Struct::has_default_in_k8s_openapi) => {
            let marker = scope.marker(tables);
            Some(quote!(, remote = #marker))
        }
        _ if scope.model.is_users(ty) => Some(quote!(, requires = Default)),
        _ => None,
    };
    let ty = scope.ty(ty);
    quote!(.#form::<#ty>(#(#names),* #(, default = #default)* #empty))
}
