//! The accessors that find an item of a list by its keys.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::Scope;
use super::{fields, summary};
use crate::codegen::markdown::code;
use crate::codegen::model::{
    Access, BuiltIn, Field, Key, KeyType, KeyedList, Presence, Scalar, Type, TypeId,
};
use crate::codegen::render::doc_attributes;
use crate::codegen::render::syntax::literal;

/// An impl for each list, since the tokens of thousands at once take gigabytes.
pub(super) fn methods(scope: &Scope<'_>, owner: TypeId) -> impl Iterator<Item = TokenStream> {
    let definition = &scope.model[owner];
    definition
        .members
        .keyed_lists
        .iter()
        .filter_map(move |list| {
            let field = &definition.body.as_struct()?.fields[list.field];
            let (name, methods) = (scope.named(owner), of_list(scope, owner, field, list));
            Some(quote!(impl #name { #methods }))
        })
}

fn of_list(scope: &Scope<'_>, owner: TypeId, field: &Field, keyed: &KeyedList) -> TokenStream {
    let Type::List(item) = field.ty.non_null() else {
        return TokenStream::new();
    };
    let KeyedList {
        keys,
        get,
        entry,
        remove,
        find,
        ..
    } = keyed;
    let parts: Vec<KeyCode> = keys.iter().map(|key| key_code(scope, key)).collect();
    let all = |part: fn(&KeyCode) -> &TokenStream| Vec::from_iter(parts.iter().map(part));
    let (parameters, borrowed) = (all(|key| &key.parameter), all(|key| &key.borrowed));
    let (conversions, arguments) = (all(|key| &key.conversion), all(|key| &key.argument));
    let (tests, assignments) = (all(|key| &key.test), all(|key| &key.assignment));
    let (parameters, conversions) = (quote!(#(#parameters),*), quote!(#(#conversions)*));
    let found = quote!(self.#find(#(#arguments),*));

    let [list, push] = [Access::List, Access::Push].map(|access| {
        let accessors = &scope.model[owner].members.accessors;
        let mut siblings =
            accessors[accessors.partition_point(|method| method.field < keyed.field)..].iter();
        let sibling =
            siblings.find(|method| (method.field, method.action) == (keyed.field, access));
        sibling.map(|method| &method.name)
    });
    let (ty, filled) = (scope.ty(item), fields::filled(field));
    let (option, error) = (
        scope.get(External::Option),
        scope.get(External::UndefinedField),
    );
    let result = scope.get(External::Result);
    let summary = summary::of_field(scope.model, owner, keyed.field);
    let (owner, wire) = (scope.model[owner].name.as_str(), literal(&field.wire));
    let wires = Vec::from_iter(keys.iter().map(|key| code(&key.wire))).join(" and ");
    let item = format!("the item of {} with this {wires}", code(&field.wire));
    let [get_docs, entry_docs, remove_docs] = [
        format!("Gives {item}, or an error if there is none."),
        format!("Gives {item} to change, and first appends one if there is none."),
        format!("Takes out {item}, if there is one."),
    ]
    .map(|action| doc_attributes(&[&action, "", &summary]));
    quote! {
        #get_docs
        #[inline]
        pub fn #get(&self, #parameters) -> #result<&#ty, #error> {
            #conversions
            let index = #found.ok_or(#error::new(#owner, #wire).by_key())?;
            Ok(&self.#list()[index])
        }

        #entry_docs
        #[inline]
        pub fn #entry(&mut self, #parameters) -> &mut #ty {
            #conversions
            if let Some(index) = #found {
                return &mut self.#filled[index];
            }
            let item = self.#push();
            #(#assignments)*
            item
        }

        #remove_docs
        #[inline]
        pub fn #remove(&mut self, #parameters) -> #option<#ty> {
            #conversions
            let index = #found?;
            Some(self.#filled.remove(index))
        }

        #[inline]
        fn #find(&self, #(#borrowed),*) -> #option<usize> {
            self.#list().iter().position(|item| #(#tests)&&*)
        }
    }
}

/// What one key adds to each part of the methods.
struct KeyCode {
    parameter: TokenStream,
    /// A statement that gives the parameter the key's own type.
    conversion: TokenStream,
    /// What the search is given, and its parameter for that.
    argument: TokenStream,
    borrowed: TokenStream,
    /// Whether `item` has this key.
    test: TokenStream,
    assignment: TokenStream,
}

fn key_code(scope: &Scope<'_>, key: &Key) -> KeyCode {
    let (name, field) = (&key.parameter, &key.field);
    let ty = match key.ty {
        KeyType::Bool => scope.ty(&Type::Bool),
        KeyType::I32 => scope.ty(&Type::I32),
        KeyType::I64 => scope.ty(&Type::I64),
        KeyType::F64 => scope.ty(&Type::F64),
        KeyType::Text => syn::parse_quote!(&str),
        KeyType::IntOrString => scope.ty(&Type::IntOrString),
        KeyType::NarrowIntOrString => scope.ty(&Type::BuiltIn(BuiltIn::INT_OR_STRING)),
    };
    let value = match key.ty {
        KeyType::Text => quote!(#name.into()),
        _ => quote!(#name),
    };
    let value = scope.present(key.presence, value);
    let plain = KeyCode {
        parameter: quote!(#name: #ty),
        conversion: TokenStream::new(),
        argument: quote!(#name),
        borrowed: quote!(#name: #ty),
        test: test(key, &ty),
        assignment: quote!(item.#field = #value;),
    };
    if !is_int_or_string(key) {
        return plain;
    }
    let into = scope.get(External::Into);
    KeyCode {
        parameter: quote!(#name: impl #into<#ty>),
        conversion: quote!(let #name = #name.into();),
        argument: quote!(&#name),
        borrowed: quote!(#name: &#ty),
        ..plain
    }
}

fn is_int_or_string(key: &Key) -> bool {
    matches!(key.ty, KeyType::IntOrString | KeyType::NarrowIntOrString)
}

fn test(key: &Key, ty: &syn::Type) -> TokenStream {
    let (name, field) = (&key.parameter, &key.field);
    let wanted = match key.ty {
        _ if is_int_or_string(key) => quote!(*#name),
        _ => quote!(#name),
    };
    let optional = match (key.presence, key.ty) {
        (Presence::Optional, _) => quote!(item.#field.as_ref()),
        (Presence::Nullable, _) => quote!(item.#field.as_option()),
        (_, KeyType::Text) => return quote!(item.#field.as_str() == #wanted),
        _ => return quote!(item.#field == #wanted),
    };
    let is_equal = match key.ty {
        KeyType::Text => quote!(|key| key.as_str() == #name),
        _ if is_int_or_string(key) => quote!(|key| key == #name),
        _ => quote!(|key| *key == #name),
    };
    let default = match &key.default {
        None => return quote!(#optional.is_some_and(#is_equal)),
        Some(Scalar::Bool(true)) => return quote!(#optional.map_or(#name, #is_equal)),
        Some(Scalar::Bool(false)) => return quote!(#optional.map_or(!#name, #is_equal)),
        Some(Scalar::Text(text)) if text.is_empty() && key.ty == KeyType::Text => {
            return quote!(#optional.map_or(#name.is_empty(), #is_equal));
        }
        Some(Scalar::Number(number)) => {
            let number = number.to_string().parse::<TokenStream>().ok();
            quote!(#number)
        }
        Some(Scalar::Text(text)) => {
            let text = literal(text);
            quote!(#text)
        }
    };
    let default = match &key.default {
        _ if !is_int_or_string(key) => default,
        Some(Scalar::Number(_)) => quote!(#ty::Int(#default)),
        _ => quote!(#ty::String(#default.into())),
    };
    quote!(#optional.map_or(#wanted == #default, #is_equal))
}
