//! The code by which the helpers reach a field, whether or not it may be unset.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, FieldValue};

use crate::codegen::model::{Field, Presence, Struct, Type};
use crate::codegen::render::syntax;

/// An expression of type `Option<&T>`, for a field of `self`.
pub(super) fn value(field: &Field) -> TokenStream {
    let name = &field.name;
    match (field.presence, field.may_be_unset()) {
        (Presence::Nullable, _) => quote!(self.#name.as_option()),
        (_, true) => quote!(self.#name.as_ref()),
        (_, false) => quote!(Some(&self.#name)),
    }
}

/// The tokens after `self.` that reach the value to change: `x`, or `x.get_or_insert_default()`.
pub(super) fn filled(field: &Field) -> TokenStream {
    let name = &field.name;
    let fill = field
        .may_be_unset()
        .then(|| quote!(.get_or_insert_default()));
    quote!(#name #fill)
}

/// A field in a call of a macro such as `accessors!`. `calls` chains the methods to its holder and wire name.
pub(super) fn macro_entry(
    summary: &str,
    field: &Field,
    on_set: Option<Expr>,
    calls: impl FnOnce(Expr) -> Expr,
) -> FieldValue {
    let chain = calls(holder(field, on_set));
    syntax::field_value(syntax::docs(&[summary]), &field.name, chain)
}

/// What the methods that set a field call first.
pub(super) fn on_set(object: &Struct, field: &Field) -> Option<Expr> {
    object.is_in_union(field).then(|| syntax::name("choose"))
}

/// Such as `Option("wire")`.
pub(super) fn holder(field: &Field, on_set: Option<Expr>) -> Expr {
    let holder = match (field.presence, &field.ty) {
        (Presence::Nullable, _) => "Nullable",
        (Presence::Optional, _) | (_, Type::OrNull(_)) => "Option",
        _ => "Plain",
    };
    syntax::call(
        holder,
        [syntax::string(&field.wire)].into_iter().chain(on_set),
    )
}
