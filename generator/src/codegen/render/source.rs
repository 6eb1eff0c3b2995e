//! A module as an emitter gives it: its docs, its declaration and its printed items.

use proc_macro2::TokenStream;
use quote::{ToTokens, TokenStreamExt, quote};

use super::print::{Block, print};
use super::syntax;
use crate::codegen::model::{Feature, Gate, Ident, ModulePath};
use crate::diagnostic::Diagnostic;

/// One Rust module, without the declarations of its children.
pub(in crate::codegen) struct Source {
    pub path: ModulePath,
    /// Lines of Markdown.
    pub docs: Vec<String>,
    pub declaration: Declaration,
    /// A blank line goes between blocks.
    pub blocks: Vec<Block>,
}

/// What stands before `mod`.
#[derive(Default)]
pub(crate) struct Declaration {
    pub is_public: bool,
    pub gate: Gate,
    pub allowed_lint: Option<Lint>,
    /// The code of a deprecated type uses that type.
    pub allows_deprecated: bool,
    /// The root's own attribute does not keep rustfmt out of the other files.
    pub skips_rustfmt: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Lint {
    DeadCode,
    MatchSingleBinding,
}

impl Declaration {
    pub fn public(gate: Gate) -> Self {
        Self {
            is_public: true,
            gate,
            ..Self::default()
        }
    }

    pub fn private_allowing(lint: Lint) -> Self {
        Self {
            allowed_lint: Some(lint),
            ..Self::default()
        }
    }

    /// The declaration of a module that has a file of its own.
    pub fn print(&self, name: &Ident) -> Result<String, Diagnostic> {
        let (gate, head) = (&self.gate, self.head(name));
        print(quote!(#gate #head;)).map_err(|error| invalid(name, &error))
    }

    /// Everything up to the module's name, except its gate.
    pub(super) fn head(&self, name: &Ident) -> TokenStream {
        let skip = self.skips_rustfmt.then(|| quote!(#[rustfmt::skip]));
        let lint = self.allowed_lint.map(|lint| match lint {
            Lint::DeadCode => quote!(#[allow(dead_code)]),
            Lint::MatchSingleBinding => quote!(#[allow(clippy::match_single_binding)]),
        });
        let deprecated = self.allows_deprecated.then(|| quote!(#[allow(deprecated)]));
        let visibility = self.is_public.then(|| quote!(pub));
        quote!(#skip #lint #deprecated #visibility mod #name)
    }
}

pub(super) fn invalid(module: &dyn std::fmt::Display, error: &syn::Error) -> Diagnostic {
    Diagnostic::error(format!("generated invalid code for {module}: {error}"))
        .with_hint("this is a bug in crdsmith; please report it with the schema")
}

/// The `///` comment of some lines of Markdown.
pub(in crate::codegen) fn doc_attributes(lines: &[impl AsRef<str>]) -> TokenStream {
    let attributes = syntax::docs(lines);
    quote!(#(#attributes)*)
}

/// The same as a `//!` comment.
pub(super) fn inner_doc_attributes(lines: &[String]) -> TokenStream {
    let lines = syntax::docs(lines).into_iter().map(|line| line.meta);
    quote!(#(#![#lines])*)
}

/// Its `cfg` attribute, or nothing.
impl ToTokens for Gate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (combinator, features) = match self {
            Self::Always => return,
            Self::All(features) => (quote!(all), features),
            Self::Any(features) => (quote!(any), features),
        };
        tokens.extend(
            match &Vec::from_iter(features.iter().map(Feature::as_str))[..] {
                [only] => quote!(#[cfg(feature = #only)]),
                names => quote!(#[cfg(#combinator(#(feature = #names),*))]),
            },
        );
    }
}

impl ToTokens for Ident {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(syntax::ident(self.as_str()));
    }
}
