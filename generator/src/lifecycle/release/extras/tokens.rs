//! Normalises Rust tokens, and drops those that cannot matter to the users of an item.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

/// Attributes that cannot stop a user's code from compiling.
const HARMLESS: [&str; 12] = [
    "allow",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "inline",
    "must_use",
    "rustfmt",
    "track_caller",
    "warn",
];

/// Locks hold hashes of these, so the spelling must not change.
pub(super) type Tokens = Vec<String>;

pub(super) fn of(syntax: impl ToTokens) -> Tokens {
    let mut tokens = Tokens::new();
    add(syntax.into_token_stream(), &mut tokens);
    tokens
}

fn add(stream: TokenStream, tokens: &mut Tokens) {
    for token in stream {
        let TokenTree::Group(group) = token else {
            tokens.push(token.to_string());
            continue;
        };
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
        };
        let start = tokens.len();
        tokens.push(open.to_owned());
        add(group.stream(), tokens);
        if let Some(attribute) = harmless_attribute(tokens, start) {
            tokens.truncate(attribute);
            continue;
        }
        // rustfmt adds a last comma when it breaks a line. In parentheses it can make a tuple.
        tokens.pop_if(|last| last == "," && open != "(");
        tokens.push(close.to_owned());
    }
}

/// If the group at `start` is the brackets of a harmless attribute, the position of its `#`.
fn harmless_attribute(tokens: &[String], start: usize) -> Option<usize> {
    let (before, group) = tokens.split_at(start);
    let marks = match before {
        [.., hash, bang] if hash == "#" && bang == "!" => 2,
        [.., hash] if hash == "#" => 1,
        _ => return None,
    };
    let is_harmless = group[0] == "[" && HARMLESS.contains(&group.get(1)?.as_str());
    is_harmless.then(|| start - marks)
}

pub(super) fn of_attributes(attributes: &[syn::Attribute]) -> Tokens {
    attributes.iter().flat_map(of).collect()
}

pub(super) fn are_for_tests(attributes: &[syn::Attribute]) -> bool {
    let is_for_tests = |attribute: &syn::Attribute| of(&attribute.meta).concat() == "cfg(test)";
    attributes.iter().any(is_for_tests)
}

/// Takes out the names of the parameters, which callers cannot depend on.
pub(super) fn anonymize(signature: &mut syn::Signature) {
    signature.inputs.pop_punct();
    for input in &mut signature.inputs {
        match input {
            syn::FnArg::Typed(typed) => *typed.pat = syn::parse_quote!(_),
            receiver if of(&*receiver) == ["mut", "self"] => *receiver = syn::parse_quote!(self),
            _ => {}
        }
    }
}
