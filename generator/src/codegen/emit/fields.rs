//! Expressions that reach a field's value, whether or not it may be unset.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::model::{Field, Presence};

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
