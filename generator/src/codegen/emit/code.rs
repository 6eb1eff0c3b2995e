//! Paths and types as they are spelt, for use in text and in tokens alike.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;

use crate::codegen::naming;

/// A path or a type.
#[derive(Clone)]
pub(super) struct Code(Cow<'static, str>);

impl Code {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self(text.into())
    }

    /// Raw identifiers are made of any keywords in `module`.
    pub fn path(module: &str) -> Self {
        Self::new(
            module
                .split("::")
                .map(escaped)
                .collect::<Vec<_>>()
                .join("::"),
        )
    }

    pub fn qualified(module: &str, name: &str) -> Self {
        Self::path(&format!("{module}::{name}"))
    }

    pub fn with_arguments(&self, arguments: &str) -> Self {
        Self::new([self, "<", arguments, ">"].concat())
    }
}

impl Deref for Code {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl ToTokens for Code {
    /// Text that is no tokens leaves a gap, which `render` reports.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.parse::<TokenStream>());
    }
}

pub(super) fn escaped(name: &str) -> Cow<'_, str> {
    if naming::is_keyword(name) {
        return format!("r#{name}").into();
    }
    name.into()
}

pub(super) fn ident(name: &str) -> Ident {
    if naming::is_keyword(name) {
        return Ident::new_raw(name, Span::call_site());
    }
    Ident::new(name, Span::call_site())
}
