//! What an apply twin has beyond its fields: the conversion from the full type, and `extract`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::code::Code;
use super::external::External;
use super::scope::Scope;
use super::{built_in, definition};
use crate::codegen::model::{BuiltIn, Field, Presence, Type, TypeId};
use crate::codegen::render::{Block, print};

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
    let remembered = to
        .remembered
        .iter()
        .map(|name| (name, format!("full.{name}")));
    let lines = fields.chain(rest).chain(remembered);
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

pub(super) fn conversion_of_built_in(
    scope: &Scope<'_>,
    twin: TypeId,
    ty: BuiltIn,
) -> Option<Block> {
    let versions = scope.model.tables.versions(ty)?;
    // An import would need the versions too.
    let full = Code::new(ty.to_string());
    let (name, from, marker) = (
        scope.named(twin),
        scope.generic(External::From, &full),
        scope.marker(),
    );
    let [twin_of, via] = [External::twin_of, External::Via].map(|item| scope.get(item));
    let conversion = print(quote! {
        impl #from for #name {
            #[inline]
            fn from(full: #full) -> Self {
                #twin_of(&#via(#marker, &full))
            }
        }
    });
    Some(conversion.map(|text| built_in::only_in(versions, text)))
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
) -> Option<[TokenStream; 2]> {
    let (name, full) = (scope.named(twin), scope.named(original));
    let result = scope.generic(
        External::Result,
        "Self, crdsmith_runtime::serde_json::Error",
    );
    let schema = scope.model[original].root_schema?;
    let json = definition::path(scope, schema.definition);
    let version = Literal::usize_unsuffixed(schema.version?);
    let remembered = scope.model[twin].body.as_struct()?.remembered.as_ref()?;
    let extractor = quote! {
        static EXTRACTOR: crdsmith_runtime::codegen::Extractor =
            crdsmith_runtime::codegen::Extractor::new(#json, #version);
    };
    let methods = quote! {
        impl #name {
            #[doc = " The fields of `object` that `manager` has applied. It fails if `managedFields` were dropped."]
            #[inline]
            pub fn extract(object: &#full, manager: &str) -> #result {
                EXTRACTOR.extract(object, manager, None)
            }

            #[doc = " The same for the status subresource. The twin knows the object's generation, and does not send it."]
            #[inline]
            pub fn extract_status(object: &#full, manager: &str) -> #result {
                let mut twin: Self = EXTRACTOR.extract(object, manager, Some("status"))?;
                twin.metadata.generation = object.metadata.generation;
                twin.#remembered.leave_out_generation(object.metadata.generation);
                Ok(twin)
            }
        }
    };
    Some([extractor, methods])
}
