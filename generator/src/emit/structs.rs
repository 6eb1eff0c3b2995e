//! A struct, its table of wire names, and the impl that lends out its fields.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::scope::{Scope, ident};
use super::types::{serde_impls, user_path};
use super::{docs, resource};
use crate::model::{Body, Field, Presence, Rest, Struct, Type, TypeId};

pub(super) fn emit(
    scope: &Scope<'_>,
    id: TypeId,
    object: &Struct,
    docs: &TokenStream,
) -> Vec<TokenStream> {
    let definition = &scope.cx.model[id];
    let name = ident(&definition.name).into_token_stream();
    let derives = definition.derives.iter().map(|path| user_path(path));
    let non_exhaustive = scope.cx.non_exhaustive.then(|| quote!(#[non_exhaustive]));
    let fields = object.fields.iter().map(|field| {
        let docs = docs::attributes(&docs::lines(&field.docs));
        let (name, ty) = (ident(&field.name), scope.field_type(field));
        quote!(#docs pub #name: #ty,)
    });
    let rest = object.rest.as_ref().map(|rest| {
        let docs = docs::line("Every other field, by its wire name.");
        let (name, ty) = (ident(&rest.name), scope.map_of(&rest.values));
        quote!(#docs pub #name: #ty,)
    });
    let mut items = vec![
        quote! {
            #docs
            #[derive(Clone, Debug, Default, PartialEq #(, #derives)*)]
            #non_exhaustive
            pub struct #name { #(#fields)* #rest }
        },
        node(scope, id, object, &name),
    ];
    items.extend(serde_impls(scope, &name));
    items
}

#[derive(Clone, Copy)]
enum Access {
    Shared,
    Mutable,
}

fn node(scope: &Scope<'_>, id: TypeId, object: &Struct, name: &TokenStream) -> TokenStream {
    let header = match resource::of(scope.cx.model, id.module).filter(|_| object.is_resource) {
        Some((module, resource)) => vec![
            ("apiVersion", &resource.api_version),
            ("kind", &module.subject),
        ],
        None => Vec::new(),
    };
    let lend_all = |access| {
        let borrow = borrow(access);
        let constants = header.iter().map(|(_, value)| {
            let constant = scope.get("Constant");
            quote!(#borrow #constant(#value))
        });
        let fields = constants.chain(object.fields.iter().map(|field| lend(scope, field, access)));
        match &object.rest {
            None => quote!(object(&Self::SHAPE, #borrow [#(#fields),*])),
            Some(rest) => {
                let rest = lend_rest(scope, rest, access);
                quote!(open_object(&Self::SHAPE, #borrow [#(#fields),*], #rest))
            }
        }
    };
    let (write, read) = (lend_all(Access::Shared), lend_all(Access::Mutable));

    let wires = header
        .iter()
        .map(|(wire, _)| *wire)
        .chain(object.fields.iter().map(|field| &*field.wire));
    let required: Vec<Literal> = (header.len()..)
        .zip(&object.fields)
        .filter(|(_, field)| field.presence == Presence::Required)
        .map(|(position, _)| Literal::usize_unsuffixed(position))
        .collect();
    let required = (!required.is_empty()).then(|| quote!(.required(&[#(#required),*])));
    let keeps = object
        .rest
        .as_ref()
        .filter(|rest| !rest.is_declared)
        .map(|_| quote!(.keeping_undeclared()));
    let [node, shape, output, input, outcome] =
        ["Node", "Shape", "Output", "Input", "Outcome"].map(|name| scope.get(name));
    quote! {
        impl #node for #name {
            const SHAPE: #shape = #shape::new(&[#(#wires),*]) #required #keeps;

            fn write(&self, out: #output<'_>) {
                out.#write;
            }

            fn read(&mut self, input: #input<'_>) -> #outcome {
                input.#read
            }
        }
    }
}

fn borrow(access: Access) -> TokenStream {
    match access {
        Access::Shared => quote!(&),
        Access::Mutable => quote!(&mut),
    }
}

fn lend(scope: &Scope<'_>, field: &Field, access: Access) -> TokenStream {
    let (borrow, name) = (borrow(access), ident(&field.name));
    let stand_in = match (&field.ty, field.presence, access) {
        (ty, _, _) if !is_foreign(scope, ty) => return quote!(#borrow self.#name),
        (_, Presence::Nullable, Access::Shared) => scope.get("NullableForeign"),
        (Type::ObjectMeta, Presence::Required | Presence::Implied | Presence::Optional, _) => {
            scope.meta()
        }
        _ => scope.get("Foreign"),
    };
    quote!(#borrow #stand_in(#borrow self.#name))
}

fn lend_rest(scope: &Scope<'_>, rest: &Rest, access: Access) -> TokenStream {
    let (borrow, name) = (borrow(access), ident(&rest.name));
    if !is_foreign(scope, &rest.values) {
        return quote!(#borrow self.#name);
    }
    let foreign = scope.get("Foreign");
    quote!(#borrow #foreign(#borrow self.#name))
}

/// Whether the type is another crate's, and so known only through serde.
fn is_foreign(scope: &Scope<'_>, ty: &Type) -> bool {
    let model = scope.cx.model;
    match ty.named() {
        Some(id) => matches!(model[model.resolve(id)].body, Body::Replaced(_)),
        None => *ty.innermost() == Type::ObjectMeta,
    }
}
