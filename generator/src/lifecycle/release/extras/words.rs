//! Rust tokens in one spelling, less what cannot matter to the code that uses an item.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

/// Attributes that change no user's code from compiling to failing.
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
pub(super) type Words = Vec<String>;

pub(super) fn of(tokens: impl ToTokens) -> Words {
    let mut words = Words::new();
    add(tokens.into_token_stream(), &mut words);
    words
}

fn add(tokens: TokenStream, words: &mut Words) {
    for token in tokens {
        let TokenTree::Group(group) = token else {
            words.push(token.to_string());
            continue;
        };
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
        };
        let start = words.len();
        words.push(open.to_owned());
        add(group.stream(), words);
        if let Some(attribute) = harmless_attribute(words, start) {
            words.truncate(attribute);
            continue;
        }
        // rustfmt adds a last comma when it breaks a line. In parentheses it can make a tuple.
        words.pop_if(|last| last == "," && open != "(");
        words.push(close.to_owned());
    }
}

/// Where such an attribute begins, if the group at `start` is one's brackets.
fn harmless_attribute(words: &[String], start: usize) -> Option<usize> {
    let (before, group) = words.split_at(start);
    let marks = match before {
        [.., hash, bang] if hash == "#" && bang == "!" => 2,
        [.., hash] if hash == "#" => 1,
        _ => return None,
    };
    let is_harmless = group[0] == "[" && HARMLESS.contains(&group.get(1)?.as_str());
    is_harmless.then(|| start - marks)
}

pub(super) fn of_attributes(attributes: &[syn::Attribute]) -> Words {
    attributes.iter().flat_map(of).collect()
}

pub(super) fn are_for_tests(attributes: &[syn::Attribute]) -> bool {
    let is_for_tests = |attribute: &syn::Attribute| of(&attribute.meta).concat() == "cfg(test)";
    attributes.iter().any(is_for_tests)
}

/// Takes out the names of the parameters, which no caller spells.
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
