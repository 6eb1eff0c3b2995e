//! Getters that chain with `?`, and their twins that make way for a write.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Code;
use super::external::External;
use super::scope::Scope;
use super::{docs, fields, helper_source, keyed_lists};
use crate::codegen::markdown::code;
use crate::codegen::model::{Access, Field, Ident, Method, Model, Struct, Type, TypeId};
use crate::codegen::render::{Block, Source, print};
use crate::options::Helper;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    let scope =
        Scope::new(model, model.modules[module].path_of(Helper::Accessors), []).below(module);
    let impls = model.ids_in(module).filter_map(|id| accessors(&scope, id));
    let impls: Vec<Block> = impls.map(print).collect();
    let docs = "Accessors for optional fields and lists.";
    (!impls.is_empty())
        .then(|| helper_source(model, module, Helper::Accessors, docs, scope.finish(impls)))
}

fn accessors(scope: &Scope<'_>, owner: TypeId) -> Option<TokenStream> {
    let definition = &scope.model[owner];
    let all = &definition.members.accessors;
    let object = definition.body.as_struct().filter(|_| !all.is_empty())?;
    let mut methods = TokenStream::new();
    for siblings in all.chunk_by(|left, right| left.field == right.field) {
        let field = &object.fields[siblings[0].field];
        let accessed = Accessed {
            scope,
            owner,
            field,
            siblings,
        };
        methods.extend(siblings.iter().map(|method| accessed.method(method)));
        let mut keyed = definition.members.keyed_lists.iter();
        let keyed = keyed.find(|list| list.field == siblings[0].field);
        methods.extend(keyed.map(|list| keyed_lists::methods(&accessed, list)));
    }
    let name = scope.named(owner);
    Some(quote!(impl #name { #methods }))
}

pub(super) struct Accessed<'a> {
    pub scope: &'a Scope<'a>,
    owner: TypeId,
    pub field: &'a Field,
    /// The field's methods.
    siblings: &'a [Method<Access>],
}

impl Accessed<'_> {
    fn method(&self, method: &Method<Access>) -> TokenStream {
        let (scope, name, field) = (self.scope, &method.name, &self.field.name);
        let wire = code(&self.field.wire);
        let lent = match (method.action, self.field.ty.non_null()) {
            (Access::List | Access::At | Access::Push, Type::List(item)) => item,
            (_, whole) => whole,
        };
        let ty = match lent {
            Type::Boxed(id) => scope.named(*id),
            _ => scope.ty(lent),
        };
        let (docs, signature, body) = match method.action {
            Access::Get => {
                let (value, undefined, result) = (
                    fields::value(self.field),
                    self.undefined(),
                    self.result_of(&ty),
                );
                (
                    format!("{wire}, if it is set."),
                    quote!((&self) -> #result),
                    quote!(#value.ok_or(#undefined)),
                )
            }
            Access::GetMut => {
                let bound = self.default_bound(lent);
                let fill = match self.blank(lent) {
                    Some(blank) => quote!(get_or_insert_with(|| #blank)),
                    None => quote!(get_or_insert_default()),
                };
                (
                    format!("{wire}, first set to its type's default if need be."),
                    quote!((&mut self) -> &mut #ty #bound),
                    quote!(self.#field.#fill),
                )
            }
            Access::List => (
                format!("The items of {wire}; none if it is not set."),
                quote!((&self) -> &[#ty]),
                self.slice(),
            ),
            Access::At => {
                let list = self.sibling(Access::List);
                let (undefined, result) = (self.undefined(), self.result_of(&ty));
                (
                    format!("An item of {wire}, if there is one at `index`."),
                    quote!((&self, index: usize) -> #result),
                    quote!(self.#list().get(index).ok_or(#undefined.at(index))),
                )
            }
            Access::Push => {
                let (bound, list) = (self.default_bound(lent), fields::filled(self.field));
                let default = || Code::qualified(&scope.get(External::Default), "default()");
                let item = self.blank(lent).unwrap_or_else(default);
                (
                    format!("Appends a default item to {wire}, and lends it out."),
                    quote!((&mut self) -> &mut #ty #bound),
                    quote!(self.#list.push_mut(#item)),
                )
            }
        };
        let docs = docs::line(&docs);
        quote!(#docs #[inline] pub fn #name #signature { #body })
    }

    /// The name of another of the field's methods.
    pub fn sibling(&self, access: Access) -> Option<&Ident> {
        let method = self.siblings.iter().find(|one| one.action == access);
        method.map(|one| &one.name)
    }

    fn slice(&self) -> TokenStream {
        let (name, value) = (&self.field.name, fields::value(self.field));
        if self.field.may_be_unset() {
            return quote!(#value.map_or(&[], |list| list));
        }
        quote!(&self.#name)
    }

    pub fn undefined(&self) -> TokenStream {
        let (owner, wire) = (
            self.scope.model[self.owner].name.as_str(),
            &*self.field.wire,
        );
        let error = self.scope.get(External::UndefinedField);
        quote!(#error::new(#owner, #wire))
    }

    pub fn result_of(&self, ty: &Code) -> Code {
        let error = self.scope.get(External::UndefinedField);
        self.scope
            .generic(External::Result, &format!("&{ty}, {error}"))
    }

    /// A replacement may have no `Default`. With `for<…>`, rustc checks that only where it is called.
    pub fn default_bound(&self, ty: &Type) -> Option<TokenStream> {
        self.scope.model.is_users(ty).then(|| {
            let ty = ty
                .held()
                .map_or_else(|| self.scope.ty(ty), |id| self.scope.named(id));
            let default = self.scope.get(External::Default);
            quote!(where for<'call> #ty: #default)
        })
    }

    /// What stands in for the default of a type of k8s-openapi that has none.
    fn blank(&self, ty: &Type) -> Option<Code> {
        let &Type::BuiltIn(ty) = ty else {
            return None;
        };
        let mut forms = self.scope.model.tables.structs(ty);
        (!forms.all(Struct::has_default_in_k8s_openapi)).then(|| self.scope.blank())
    }
}
