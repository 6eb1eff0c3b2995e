//! A string enum, which keeps the values that it does not know.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Code;
use super::docs;
use super::external::External;
use super::scope::Scope;
use crate::codegen::markdown::code;
use crate::codegen::model::{Enum, TypeDef};

pub(super) fn emit(
    scope: &Scope<'_>,
    definition: &TypeDef,
    choice: &Enum,
    docs: &TokenStream,
) -> Vec<TokenStream> {
    let name = &definition.name;
    let wires: Vec<&str> = choice
        .variants
        .iter()
        .map(|variant| &*variant.wire)
        .collect();
    let variants: Vec<_> = choice
        .variants
        .iter()
        .map(|variant| &variant.name)
        .collect();
    let attributes = wires.iter().map(|&wire| {
        let docs = docs::line(&code(&format!("{wire:?}")));
        let default = (wire == &*choice.default).then(|| quote!(#[default]));
        quote!(#docs #default)
    });
    let derives_default = wires.contains(&&*choice.default);
    let default = derives_default.then(|| quote!(Default,));
    let derives = definition
        .derives
        .iter()
        .filter(|path| !matches!(path.as_str(), "Eq" | "Hash"));
    let derives = derives.map(|path| Code::new(path.to_string()));
    let [string, from, fmt] =
        [External::String, External::From, External::fmt].map(|item| scope.get(item));
    let [node, output, input, outcome] = [
        External::Node,
        External::Output,
        External::Input,
        External::Outcome,
    ]
    .map(|item| scope.get(item));
    let [from_str, infallible] =
        [External::FromStr, External::Infallible].map(|item| scope.get(item));
    let parsed = scope.generic(External::Result, &format!("Self, {infallible}"));

    let mut items = vec![
        quote! {
            #docs
            #[derive(Clone, Debug, #default PartialEq, Eq, Hash #(, #derives)*)]
            #[non_exhaustive]
            pub enum #name {
                #(#attributes #variants,)*
                #[doc = " A value that the schema did not list, kept as it came."]
                Unrecognized(#string),
            }
        },
        quote! {
            impl #name {
                #[doc = " The value on the wire."]
                #[inline]
                pub fn as_str(&self) -> &str {
                    match self {
                        #(Self::#variants => #wires,)*
                        Self::Unrecognized(text) => text,
                    }
                }
            }
        },
        quote! {
            impl #from<&str> for #name {
                fn from(text: &str) -> Self {
                    match text {
                        #(#wires => Self::#variants,)*
                        _ => Self::Unrecognized(text.to_owned()),
                    }
                }
            }
        },
        quote! {
            impl #from_str for #name {
                type Err = #infallible;

                #[inline]
                fn from_str(text: &str) -> #parsed {
                    Ok(text.into())
                }
            }
        },
        quote! {
            impl #fmt::Display for #name {
                #[inline]
                fn fmt(&self, f: &mut #fmt::Formatter<'_>) -> #fmt::Result {
                    f.pad(self.as_str())
                }
            }
        },
    ];
    if !derives_default {
        let (default, text) = (scope.get(External::Default), &*choice.default);
        let text = if text.is_empty() {
            quote!(#string::new())
        } else {
            quote!(#text.to_owned())
        };
        items.push(quote! {
            impl #default for #name {
                fn default() -> Self {
                    Self::Unrecognized(#text)
                }
            }
        });
    }
    let write = match definition.members.delegated.eq {
        true => quote!(out.member(self.as_str(), !matches!(self, Self::Unrecognized(_)))),
        false => quote!(out.text(self.as_str())),
    };
    items.push(quote! {
        impl #node for #name {
            fn write(&self, out: #output<'_>) {
                #write;
            }

            fn read(&mut self, input: #input<'_>) -> #outcome {
                input.text(self)
            }
        }
    });
    items
}
