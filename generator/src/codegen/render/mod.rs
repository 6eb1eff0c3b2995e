//! Prints tokens as formatted Rust, and joins modules into files or into one text.

mod tree;

use proc_macro2::TokenStream;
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
        if matches!(member, ImplItem::Fn(_)) && !spaced.is_empty() {
            spaced.push(ImplItem::Verbatim(TokenStream::new()));
        }
        spaced.push(member);
    }
    spaced
}

/// The attribute with its line break, or nothing.
pub(super) fn cfg(gate: &Gate) -> String {
    let (combinator, features) = match gate {
        Gate::Always => return String::new(),
        Gate::All(features) => ("all", features),
        Gate::Any(features) => ("any", features),
    };
    let test = |feature: &Feature| format!("feature = {:?}", feature.as_str());
    match &Vec::from_iter(features.iter().map(test))[..] {
        [only] => format!("#[cfg({only})]\n"),
        tests => format!("#[cfg({combinator}({}))]\n", tests.join(", ")),
    }
}

/// No generated literal spans lines, so indenting changes none.
pub(super) fn indented(lines: &str, depth: usize) -> String {
    let margin = "    ".repeat(depth);
    let lines = lines.split_inclusive('\n');
    String::from_iter(lines.flat_map(|line| [if line == "\n" { "" } else { &margin }, line]))
}

fn invalid(module: &ModulePath, error: &syn::Error) -> Diagnostic {
    Diagnostic::error(format!("generated invalid code for {module}: {error}"))
        .with_hint("this is a bug in crdsmith; please report it with the schema")
}
