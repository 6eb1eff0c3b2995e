//! Expressions that reach a field's value, whether or not it may be unset.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::model::{Field, Presence, Type};

/// An expression of type `Option<&T>`, for a field of `self`.
pub(super) fn value(field: &Field) -> TokenStream {
    let name = &field.name;
    let is_boxed = matches!(field.ty.non_null(), Type::Boxed(_));
    match (field.presence, field.may_be_unset(), is_boxed) {
        (Presence::Nullable, _, false) => quote!(self.#name.as_option()),
        (Presence::Nullable, _, true) => quote!(self.#name.as_option().map(|boxed| &**boxed)),
        (_, true, false) => quote!(self.#name.as_ref()),
        (_, true, true) => quote!(self.#name.as_deref()),
        (_, false, false) => quote!(Some(&self.#name)),
        (_, false, true) => quote!(Some(&*self.#name)),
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
