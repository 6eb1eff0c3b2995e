//! Prints tokens as formatted Rust, and joins modules into files or into one text.

mod tree;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ImplItem, Item};

use super::model::{Feature, Gate, ModulePath};
use crate::diagnostic::Diagnostic;

pub(crate) use tree::Tree;

/// Formatted items, or why their tokens did not parse.
pub(super) type Block = syn::Result<String>;

/// One Rust module, without the declarations of its children.
pub(super) struct Source {
    pub path: ModulePath,
    /// Lines of Markdown.
    pub docs: Vec<String>,
    pub declaration: Declaration,
    /// A blank line goes between blocks.
    pub blocks: Vec<Block>,
}

/// What stands before `mod`.
#[derive(Default)]
pub(super) struct Declaration {
    pub is_public: bool,
    pub gate: Gate,
    pub allowed_lint: Option<&'static str>,
}

impl Declaration {
    pub fn public(gate: Gate) -> Self {
        Self {
            is_public: true,
            gate,
            allowed_lint: None,
        }
    }

    pub fn private_allowing(lint: &'static str) -> Self {
        Self {
            allowed_lint: Some(lint),
            ..Self::default()
        }
    }
}

/// Print each item as soon as it is made: the tokens of a large kind take many times the memory of its text.
pub(super) fn print(tokens: TokenStream) -> Block {
    let mut file: syn::File = syn::parse2(tokens)?;
    for item in &mut file.items {
        if let Item::Impl(block) = item {
            block.items = spaced(std::mem::take(&mut block.items));
        }
    }
    Ok(prettyplease::unparse(&file))
}

/// Tokens carry no blank lines, but prettyplease prints one for an empty member.
fn spaced(members: Vec<ImplItem>) -> Vec<ImplItem> {
    let mut spaced = Vec::with_capacity(members.len() * 2);
    for member in members {
        let stands_apart = match &member {
            ImplItem::Const(constant) => !constant.attrs.is_empty(),
            _ => matches!(member, ImplItem::Fn(_)),
        };
        if stands_apart && !spaced.is_empty() {
            spaced.push(ImplItem::Verbatim(TokenStream::new()));
        }
        spaced.push(member);
    }
    spaced
}

pub(super) fn cfg(gate: &Gate) -> TokenStream {
    let (combinator, features) = match gate {
        Gate::Always => return TokenStream::new(),
        Gate::All(features) => (quote!(all), features),
        Gate::Any(features) => (quote!(any), features),
    };
    match &Vec::from_iter(features.iter().map(Feature::as_str))[..] {
        [only] => quote!(#[cfg(feature = #only)]),
        names => quote!(#[cfg(#combinator(#(feature = #names),*))]),
    }
}

fn invalid(module: &ModulePath, error: &syn::Error) -> Diagnostic {
    Diagnostic::error(format!("generated invalid code for {module}: {error}"))
        .with_hint("this is a bug in crdsmith; please report it with the schema")
}
