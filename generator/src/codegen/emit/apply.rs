//! What an apply twin has beyond its fields: the conversion from the full type, and `extract`.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::Scope;
use super::tokens::only_in;
use crate::codegen::model::{BuiltIn, Field, Impl, Presence, Role, Type, TypeId};
use crate::codegen::render::syntax::literal;
use crate::codegen::render::{Block, print};

/// A twin has the name of its full type, so the impls reach those through the alias `full`.
pub(super) fn import_of_full_types(scope: &Scope<'_>, module: usize) -> Option<TokenStream> {
    let modules = &scope.model.modules;
    let Role::Apply { of } = modules[module].role else {
        return None;
    };
    let has_twin = modules[module].types.iter().any(|ty| ty.body.is_defined());
    let path = scope.module(&modules[of].path);
    has_twin.then(|| quote!(use #path as full;))
}

/// Nothing, unless the struct is a twin.
pub(super) fn impls(scope: &Scope<'_>, twin: TypeId) -> Vec<Block> {
    let mut blocks = Vec::new();
    for item in &scope.model[twin].members.impls {
        match *item {
            Impl::FromFull(full) => blocks.extend(conversion(scope, twin, full).map(print)),
            Impl::FromBuiltIn(ty) => blocks.extend(conversion_of_built_in(scope, twin, ty)),
            Impl::Extract(full) => {
                blocks.extend(
                    extraction(scope, twin, full)
                        .into_iter()
                        .flatten()
                        .map(print),
                );
            }
            _ => {}
        }
    }
    blocks
}

fn conversion(scope: &Scope<'_>, twin: TypeId, original: TypeId) -> Option<TokenStream> {
    let model = scope.model;
    let (to, from) = (
        model[twin].body.as_struct()?,
        model[original].body.as_struct()?,
    );
    let fields = from.fields.iter().zip(&to.fields).map(|(from, to)| {
        let (name, value) = (&to.name, field(scope, from, to));
        quote!(#name: #value)
    });
    let rest = from.rest.iter().zip(&to.rest).map(|(from, to)| {
        let maps = [from, to].map(|rest| Type::Map(Box::new(rest.values.clone())));
        let name = &to.name;
        let value = convert(scope, &maps[0], &maps[1], quote!(full.#name));
        quote!(#name: #value)
    });
    let remembered = to.remembered.iter().map(|name| quote!(#name: full.#name));
    let hidden = model.hidden_field.iter().map(|name| quote!(#name: ()));
    let fields = fields.chain(rest).chain(remembered).chain(hidden);
    let (name, full, from) = (
        scope.named(twin),
        &model[original].name,
        scope.get(External::From),
    );
    Some(quote! {
        impl #from<full::#full> for #name {
            #[inline]
            fn from(full: full::#full) -> Self {
                Self { #(#fields),* }
            }
        }
    })
}

/// Neither type is imported, since an import would need the versions too.
fn conversion_of_built_in(scope: &Scope<'_>, twin: TypeId, full: BuiltIn) -> Option<Block> {
    let versions = scope.model.tables.versions(full)?;
    let (name, marker) = (&scope.model[twin].name, scope.marker(&scope.model.tables));
    let [from, twin_of, remote] =
        [External::From, External::twin_of, External::Remote].map(|item| scope.get(item));
    let conversion = quote! {
        impl #from<#full> for super::#name {
            #[inline]
            fn from(full: #full) -> Self {
                #twin_of(&#remote(#marker, &full))
            }
        }
    };
    Some(only_in(versions, print(conversion)))
}

fn field(scope: &Scope<'_>, from: &Field, to: &Field) -> TokenStream {
    let name = &from.name;
    let value = quote!(full.#name);
    match (from.presence, &from.ty) {
        // The API server refuses to apply an object that has them.
        (Presence::Implied, Type::ObjectMeta) => {
            let meta = scope.get(External::ObjectMeta);
            quote!(#meta { managed_fields: None, ..#value })
        }
        (Presence::Required, Type::OrNull(inner)) => {
            let (nullable, value) = (
                scope.get(External::Nullable),
                map(scope, inner, &to.ty, value),
            );
            quote!(#value.map_or(#nullable::Null, #nullable::Value))
        }
        (Presence::Required | Presence::Implied, ty) => {
            let value = convert(scope, ty, &to.ty, value);
            quote!(Some(#value))
        }
        (Presence::Optional | Presence::Nullable, ty) => map(scope, ty, &to.ty, value),
    }
}

/// Whether the twin's field holds the very type of the full one's.
fn is_reused(scope: &Scope<'_>, from: &Type, to: &Type) -> bool {
    let identity = |ty: &Type| {
        let resolved = ty.named().map(|id| scope.model.resolve(id));
        (resolved, matches!(ty, Type::Boxed(_)))
    };
    identity(from) == identity(to)
}

/// Converts what an `Option` or a `Nullable` holds.
fn map(scope: &Scope<'_>, from: &Type, to: &Type, value: TokenStream) -> TokenStream {
    if is_reused(scope, from, to) {
        return value;
    }
    let function = converter(scope, from, to);
    quote!(#value.map(#function))
}

/// A function that converts a value which the twin does not reuse.
fn converter(scope: &Scope<'_>, from: &Type, to: &Type) -> TokenStream {
    match (from, to) {
        (Type::Named(_) | Type::BuiltIn(_), Type::Named(_)) => {
            let into = scope.get(External::Into);
            quote!(#into::into)
        }
        (_, Type::Boxed(inner)) if is_reused(scope, from, inner) => {
            let boxed = scope.get(External::Box);
            quote!(#boxed::new)
        }
        _ => {
            let converted = convert(scope, from, to, quote!(value));
            quote!(|value| #converted)
        }
    }
}

fn convert(scope: &Scope<'_>, from: &Type, to: &Type, value: TokenStream) -> TokenStream {
    let boxed = |value| {
        let boxed = scope.get(External::Box);
        quote!(#boxed::new(#value))
    };
    match (from, to) {
        _ if is_reused(scope, from, to) => value,
        (Type::List(from), Type::List(to)) => {
            let function = converter(scope, from, to);
            quote!(#value.into_iter().map(#function).collect())
        }
        (Type::Map(from), Type::Map(to)) => {
            let entry = convert(scope, from, to, quote!(value));
            quote!(#value.into_iter().map(|(key, value)| (key, #entry)).collect())
        }
        (Type::OrNull(from), Type::OrNull(to)) => map(scope, from, to, value),
        (Type::Boxed(_), _) => boxed(quote!((*#value).into())),
        (_, Type::Boxed(to)) => boxed(convert(scope, from, to, value)),
        _ => quote!(#value.into()),
    }
}

fn extraction(scope: &Scope<'_>, twin: TypeId, original: TypeId) -> Option<[TokenStream; 2]> {
    let (name, full) = (scope.named(twin), &scope.model[original].name);
    let result = scope.get(External::Result);
    let result = quote!(#result<Self, crdsmith_runtime::serde_json::Error>);
    let schema = scope.model[original].root_schema?;
    let json = scope.embedded_json(schema.definition);
    let version = literal(&scope.model.modules[original.module].version);
    let remembered = scope.model[twin].body.as_struct()?.remembered.as_ref()?;
    let extractor = scope.get(External::Extractor);
    let extractor = quote!(static EXTRACTOR: #extractor = #extractor::new(#json, #version););
    let methods = quote! {
        impl #name {
            /// The fields of `object` that `manager` has applied. It fails if `managedFields` were dropped.
            #[inline]
            pub fn extract(object: &full::#full, manager: &str) -> #result {
                EXTRACTOR.extract(object, manager, None)
            }

            /// The same for the status subresource. The twin knows the object's generation, and does not send it.
            #[inline]
            pub fn extract_status(object: &full::#full, manager: &str) -> #result {
                let mut twin: Self = EXTRACTOR.extract(object, manager, Some("status"))?;
                twin.metadata.generation = object.metadata.generation;
                twin.#remembered.leave_out_generation(object.metadata.generation);
                Ok(twin)
            }
        }
    };
    Some([extractor, methods])
}
