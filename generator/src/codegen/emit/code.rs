//! Paths, types and literals as they are spelt, for use in text and in tokens alike.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, TokenStreamExt};

use crate::codegen::model::{Ident, is_keyword};

/// A path or a type.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(Cow<'static, str>);

impl Code {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self(text.into())
    }

    pub fn qualified(module: &str, name: &str) -> Self {
        Self::new([module, "::", name].concat())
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

impl From<&Ident> for Code {
    fn from(name: &Ident) -> Self {
        Self::new(name.to_string())
    }
}

impl ToTokens for Ident {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let new = if is_keyword(self.as_str()) {
            proc_macro2::Ident::new_raw
        } else {
            proc_macro2::Ident::new
        };
        tokens.append(new(self.as_str(), Span::call_site()));
    }
}

/// A string literal. It is in ASCII, so that it does not depend on the compiler's Unicode tables.
pub(super) fn literal(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return ["\"", text, "\""].concat();
    }
    format!("\"{}\"", text.escape_default())
}
