//! What the helpers say of a field: how to reach its value, and what it is.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, FieldValue};

use super::docs;
use crate::codegen::model::{Field, Model, Presence, Role, Type, TypeId};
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

/// The way from a struct to the field's value, which is first set to its default if need be.
pub(super) fn filled(field: &Field) -> TokenStream {
    let name = &field.name;
    let fill = field
        .may_be_unset()
        .then(|| quote!(.get_or_insert_default()));
    quote!(#name #fill)
}

/// One line of docs for the methods of a struct's field. A twin's fields have no docs, so it takes the full type's.
pub(super) fn summary(model: &Model, owner: TypeId, position: usize) -> String {
    let module = match model.modules[owner.module].role {
        Role::Apply { of } => of,
        _ => owner.module,
    };
    let object = model[TypeId { module, ..owner }].body.as_struct();
    object.map_or_else(String::new, |object| {
        docs::summary(&object.fields[position])
    })
}

/// A field in a call of `accessors!` or `builder!`. `calls` chains the methods to its holder and wire name.
pub(super) fn macro_entry(
    summary: &str,
    field: &Field,
    calls: impl FnOnce(Expr) -> Expr,
) -> FieldValue {
    let holder = match (field.presence, &field.ty) {
        (Presence::Nullable, _) => "Nullable",
        (Presence::Optional, _) | (_, Type::OrNull(_)) => "Option",
        _ => "Plain",
    };
    let start = syntax::call(holder, [syntax::string(&field.wire)]);
    syntax::field_value(syntax::docs(&[summary]), &field.name, calls(start))
}
