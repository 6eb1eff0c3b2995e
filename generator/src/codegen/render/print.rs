//! Formats tokens with prettyplease.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ImplItem, Item};

/// Formatted items, or why their tokens did not parse.
pub(in crate::codegen) type Block = syn::Result<String>;

/// Print each item as soon as it is made: the tokens of a large kind take many times the memory of its text.
pub(in crate::codegen) fn print(tokens: TokenStream) -> Block {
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

/// Prints `path! { body }`. prettyplease runs a macro's tokens together, so the body is printed as that of a function.
pub(in crate::codegen) fn print_macro_call(path: TokenStream, body: TokenStream) -> Block {
    let function = print(quote!(fn body() { #body }))?;
    let lines = function.split_once('\n').map_or("", |(_, lines)| lines);
    Ok(opening(quote!(#path! {}))? + lines)
}

/// Puts printed items inside `path! { }`.
pub(in crate::codegen) fn wrap_in_macro_call(path: TokenStream, items: Block) -> Block {
    Ok(opening(quote!(#path! {}))? + &indented(&items?, 1) + "}\n")
}

/// Prints an item that ends in `{}`, and leaves the braces open.
pub(super) fn opening(item: TokenStream) -> Block {
    Ok(print(item)?.trim_end_matches(['}', '\n']).to_owned() + "\n")
}

/// No generated literal spans lines, so indenting changes none.
pub(super) fn indented(lines: &str, depth: usize) -> String {
    let margin = "    ".repeat(depth);
    let lines = lines.split_inclusive('\n');
    String::from_iter(lines.flat_map(|line| [if line == "\n" { "" } else { &margin }, line]))
}
