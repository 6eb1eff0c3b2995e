//! The calls of the runtime's macros that make a type readable and writable.

use std::sync::Arc;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::tokens::literal;
use crate::codegen::model::{
    BuiltIn, Enum, Fact, Field, Ident, IfAbsent, Presence, Struct, Tables, Type, TypeId,
};
use crate::codegen::render::{Block, print_macro_call};

pub(super) fn of_struct(scope: &Scope<'_>, id: TypeId, object: &Struct) -> Block {
    let (model, name) = (scope.model, &scope.model[id].name);
    let delegated = model[id].members.delegated;
    let traits = match (delegated.debug, delegated.eq) {
        (true, true) => quote!(#[traits(Debug, PartialEq)]),
        (true, false) => quote!(#[traits(Debug)]),
        (false, true) => quote!(#[traits(PartialEq)]),
        (false, false) => quote!(),
    };
    let (facts, fields) = (facts(object), fields(scope, &model.tables, object));
    let rest = object.rest.as_ref().map(|rest| {
        let adapter = adapter(scope, &model.tables, &rest.values, Presence::Required);
        let name = &rest.name;
        quote!(#[rest(#name #adapter)])
    });
    let Some(((module, resource), remembered)) =
        model.resource_of(id.module).zip(object.remembered.as_ref())
    else {
        let body = quote!(#traits #facts #rest #name { #fields });
        return print_macro_call(quote!(crdsmith_runtime::impl_struct), body);
    };
    let (api_version, kind) = (literal(&resource.api_version), literal(&module.subject));
    let converted = (resource.is_converted_by_server).then(|| quote!(#[fact(ConvertedByServer)]));
    let body = quote! {
        #[resource(api_version = #api_version, kind = #kind)]
        #[remembered(#remembered)]
        #traits #facts #converted #rest #name { #fields }
    };
    print_macro_call(quote!(crdsmith_runtime::impl_resource), body)
}

/// One of k8s-openapi's structs, which is among `tables`.
pub(super) fn of_remote(scope: &Scope<'_>, tables: &Tables, ty: BuiltIn, object: &Struct) -> Block {
    let (marker, facts, fields) = (scope.marker(tables), facts(object), fields(scope, tables, object));
    let body = quote!(#[marker(#marker)] #facts #ty { #fields });
    print_macro_call(quote!(crdsmith_runtime::impl_remote), body)
}

pub(super) fn of_enum(name: &Ident, choice: &Enum) -> Block {
    let default = (!choice.lists_its_default()).then(|| {
        let text = literal(&choice.default);
        quote!(#[unrecognized_default(#text)])
    });
    let names = choice.variants.iter().map(|variant| &variant.name);
    let wires = choice.variants.iter().map(|variant| literal(&variant.wire));
    let body = quote!(#default enum #name { #(#names = #wires),* });
    print_macro_call(quote!(crdsmith_runtime::impl_enum), body)
}

fn fields(scope: &Scope<'_>, tables: &Tables, object: &Struct) -> TokenStream {
    let fields = object.fields.iter().map(|field| {
        let (name, presence, wire) = (&field.name, presence(field), literal(&field.wire));
        let adapter = adapter(scope, tables, &field.ty, field.presence);
        quote!(#name: #presence(#wire #adapter))
    });
    quote!(#(#fields),*)
}

/// A variant of the runtime's `Presence`.
fn presence(field: &Field) -> TokenStream {
    match (field.if_absent, field.presence) {
        (Some(IfAbsent::Fail), _) => quote!(RequiredByCrd),
        (Some(IfAbsent::FailIfStrict), _) => quote!(RequiredIfStrict),
        (Some(IfAbsent::FailWhereStated), Presence::Optional) => quote!(OptionalUnlessStated),
        (Some(IfAbsent::FailWhereStated), _) => quote!(DefaultedUnlessStated),
        (None, Presence::Required) => quote!(Required),
        (None, Presence::Implied) => quote!(Defaulted),
        (None, Presence::Optional) => quote!(Optional),
        (None, Presence::Nullable) => quote!(Nullable),
    }
}

/// The argument that says how to read and write another crate's type, with the comma before it.
fn adapter(scope: &Scope<'_>, tables: &Tables, ty: &Type, presence: Presence) -> Option<TokenStream> {
    let marker = match ty.innermost() {
        Type::BuiltIn(_) => scope.marker(tables),
        Type::ObjectMeta => scope.marker(&scope.model.metadata_tables),
        leaf if !scope.model.is_users(leaf) => return None,
        _ if presence == Presence::Nullable => return Some(quote!(, NullableBySerde)),
        _ => return Some(quote!(, BySerde)),
    };
    Some(quote!(, Remote(#marker)))
}

fn facts(object: &Struct) -> TokenStream {
    let mut facts = Vec::new();
    for field in &object.fields {
        let keys = field.item_keys();
        if !keys.is_empty() {
            let (wire, keys) = (literal(&field.wire), keys.into_iter().map(literal));
            facts.push(quote!(ListKeys(#wire, &[#(#keys),*])));
        }
        if field.takes_null_for_empty {
            let wire = literal(&field.wire);
            facts.push(quote!(NullIsEmpty(#wire)));
        }
    }
    let path = |names: &[Arc<str>]| Vec::from_iter(names.iter().map(|name| literal(name)));
    facts.extend(object.facts.iter().map(|fact| match fact {
        Fact::Required(names) => {
            let path = path(names);
            quote!(Required(&[#(#path),*]))
        }
        Fact::Undeclared(names) => {
            let path = path(names);
            quote!(Undeclared(&[#(#path),*]))
        }
        Fact::InOtherVersion(wire) => quote!(InOtherVersion(#wire)),
    }));
    if object.rest.as_ref().is_some_and(|rest| !rest.is_declared) {
        facts.push(quote!(KeepsUndeclared));
    }
    quote!(#(#[fact(#facts)])*)
}
