//! Formats tokens with prettyplease.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ImplItem, Item, Stmt, parse_quote};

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

pub(in crate::codegen) fn print_item(item: Item) -> String {
    prettyplease::unparse(&syn::File {
        shebang: None,
        frontmatter: None,
        attrs: Vec::new(),
        items: vec![item],
    })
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

/// Prints a call of one of the runtime's macros. prettyplease runs a macro's tokens together, so the body is printed as
/// that of a function, whose first line then gives way to the macro's name.
pub(in crate::codegen) fn print_macro_call(name: &str, body: Vec<Stmt>) -> String {
    let mut function: syn::ItemFn = parse_quote!(
        fn body() {}
    );
    function.block.stmts = body;
    let mut text = print_item(Item::Fn(function));
    text.replace_range(.."fn body()".len(), &format!("crdsmith_runtime::{name}!"));
    text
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
