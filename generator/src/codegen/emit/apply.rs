//! What an apply twin has beyond its fields: the conversion from the full type, and `extract`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::definition;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Presence, RootSchema, Type, TypeId};

pub(super) fn conversion(scope: &Scope<'_>, twin: TypeId, original: TypeId) -> Option<String> {
    let model = scope.model;
    let (to, from) = (
        model[twin].body.as_struct()?,
        model[original].body.as_struct()?,
    );
    let fields = from.fields.iter().zip(&to.fields);
    let fields = fields.map(|(from, to)| (&to.name, field(scope, from, to)));
    let rest = from.rest.iter().zip(&to.rest).map(|(from, to)| {
        let maps = [from, to].map(|rest| Type::Map(Box::new(rest.values.clone())));
        (
            &to.name,
            convert(scope, &maps[0], &maps[1], &format!("full.{}", to.name)),
        )
    });
    let lines = fields.chain(rest);
    let lines =
        String::from_iter(lines.map(|(name, value)| format!("            {name}: {value},\n")));
    let (name, full) = (scope.named(twin), scope.named(original));
    let from = scope.generic(External::From, &full);
    Some(format!(
        "\
impl {from} for {name} {{
    #[inline]
    fn from(full: {full}) -> Self {{
        Self {{
{lines}        }}
    }}
}}
"
    ))
}

fn field(scope: &Scope<'_>, from: &Field, to: &Field) -> String {
    let value = format!("full.{}", from.name);
    match (from.presence, &from.ty) {
        // The API server refuses to apply an object that has them.
        (Presence::Implied, Type::ObjectMeta) => {
            let meta = scope.get(External::ObjectMeta);
            format!("{meta} {{ managed_fields: None, ..{value} }}")
        }
        (Presence::Required, Type::OrNull(inner)) => {
            let (nullable, value) = (
                scope.get(External::Nullable),
                map(scope, inner, &to.ty, &value),
            );
            format!("{value}.map_or({nullable}::Null, {nullable}::Value)")
        }
        (Presence::Required | Presence::Implied, ty) => {
            format!("Some({})", convert(scope, ty, &to.ty, &value))
        }
        (Presence::Optional | Presence::Nullable, ty) => map(scope, ty, &to.ty, &value),
    }
}

fn is_reused(scope: &Scope<'_>, from: &Type, to: &Type) -> bool {
    let essence = |ty: &Type| {
        let resolved = ty.named().map(|id| scope.model.resolve(id));
        (resolved, matches!(ty, Type::Boxed(_)))
    };
    essence(from) == essence(to)
}

/// Converts what an `Option` or a `Nullable` holds.
fn map(scope: &Scope<'_>, from: &Type, to: &Type, value: &str) -> String {
    match to {
        _ if is_reused(scope, from, to) => value.to_owned(),
        Type::Boxed(inner) if is_reused(scope, from, inner) => {
            format!("{value}.map({}::new)", scope.get(External::Box))
        }
        _ => format!("{value}.map(|value| {})", convert(scope, from, to, "value")),
    }
}

fn convert(scope: &Scope<'_>, from: &Type, to: &Type, value: &str) -> String {
    match (from, to) {
        _ if is_reused(scope, from, to) => value.to_owned(),
        (Type::List(from), Type::List(to)) => {
            let item = convert(scope, from, to, "item");
            format!("{value}.into_iter().map(|item| {item}).collect()")
        }
        (Type::Map(from), Type::Map(to)) => {
            let entry = convert(scope, from, to, "value");
            format!("{value}.into_iter().map(|(key, value)| (key, {entry})).collect()")
        }
        (Type::OrNull(from), Type::OrNull(to)) => map(scope, from, to, value),
        (Type::Boxed(_), _) => format!("{}::new((*{value}).into())", scope.get(External::Box)),
        (_, Type::Boxed(to)) => {
            format!(
                "{}::new({})",
                scope.get(External::Box),
                convert(scope, from, to, value)
            )
        }
        _ => format!("{value}.into()"),
    }
}

pub(super) fn extraction(
    scope: &Scope<'_>,
    twin: TypeId,
    original: TypeId,
    schema: Option<RootSchema>,
) -> Vec<TokenStream> {
    let (name, full) = (scope.named(twin), scope.named(original));
    let result = scope.generic(
        External::Result,
        "Self, crdsmith_runtime::serde_json::Error",
    );
    let (extractor, extract) = match schema.and_then(|it| Some((it.definition, it.version?))) {
        Some((position, version)) => {
            let json = definition::path(scope, position);
            let version = Literal::usize_unsuffixed(version);
            let extractor = quote! {
                static EXTRACTOR: crdsmith_runtime::codegen::Extractor =
                    crdsmith_runtime::codegen::Extractor::new(#json, #version);
            };
            let extract = match scope.model.tables.all[..] {
                [] => quote!(EXTRACTOR.extract),
                _ => quote!(EXTRACTOR.extract_with_companions),
            };
            (Some(extractor), extract)
        }
        None => (None, quote!(crdsmith_runtime::managed::extract)),
    };
    let methods = quote! {
        impl #name {
            #[doc = " The fields of `object` that `manager` has applied, according to `managedFields`."]
            #[inline]
            pub fn extract(object: &#full, manager: &str) -> #result {
                #extract(object, manager, None)
            }

            #[doc = " The same for what it has applied to the status subresource."]
            #[inline]
            pub fn extract_status(object: &#full, manager: &str) -> #result {
                #extract(object, manager, Some("status"))
            }
        }
    };
    extractor.into_iter().chain([methods]).collect()
}
