//! Checks on generated code that need no compiler.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use syn::ext::IdentExt;
use syn::{FnArg, Ident, ImplItem, Item, ItemImpl, Pat, Type, UseTree};

/// Hostile text tries to define a function of this name.
pub const INTRUDER: &str = "intruder";

/// The code parses, no scope has a name twice, and no text has become code or markup.
#[track_caller]
pub fn assert_sound(code: &str) {
    let file = syn::parse_file(code).expect("the code parses");
    Names::default().module("crate", &file.items);
    assert!(!has_intruder(code.parse().unwrap()), "text became code");
    let lines: Vec<Option<&str>> = code.lines().map(doc_line).collect();
    for comment in lines.split(Option::is_none).filter(|run| !run.is_empty()) {
        assert_inert(
            &comment
                .iter()
                .flatten()
                .copied()
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
}

fn doc_line(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let text = line.strip_prefix("///").or(line.strip_prefix("//!"))?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

/// No HTML, no image, and no block that rustdoc would run.
#[track_caller]
fn assert_inert(markdown: &str) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    for event in Parser::new_ext(markdown, options) {
        let is_inert = match &event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => false,
            Event::Start(Tag::CodeBlock(kind)) => *kind == CodeBlockKind::Fenced("text".into()),
            _ => true,
        };
        assert!(is_inert, "{event:?} in:\n{markdown}");
    }
}

fn has_intruder(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(name) => name == INTRUDER,
        TokenTree::Group(group) => has_intruder(group.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// Scopes, each with a name that it holds.
#[derive(Default)]
struct Names(BTreeSet<(String, String)>);

impl Names {
    fn declare(&mut self, scope: &str, name: &Ident) {
        let is_new = self.0.insert((scope.to_owned(), name.unraw().to_string()));
        assert!(is_new || name == "_", "{scope} has `{name}` twice");
    }

    fn module(&mut self, path: &str, items: &[Item]) {
        for item in items {
            match item {
                Item::Struct(item) => {
                    self.declare(path, &item.ident);
                    for name in item.fields.iter().filter_map(|field| field.ident.as_ref()) {
                        self.declare(&format!("{path}::{} fields", item.ident), name);
                    }
                }
                Item::Enum(item) => {
                    self.declare(path, &item.ident);
                    for variant in &item.variants {
                        self.declare(&format!("{path}::{}", item.ident), &variant.ident);
                    }
                }
                Item::Type(item) => self.declare(path, &item.ident),
                Item::Trait(item) => self.declare(path, &item.ident),
                Item::Mod(item) => self.declare(path, &item.ident),
                Item::Use(item) => self.imports(path, &item.tree),
                _ => {}
            }
        }
        for item in items {
            match item {
                Item::Impl(block) if block.trait_.is_none() => self.methods(path, block),
                Item::Mod(item) => {
                    let items = item.content.as_ref().map_or(&[][..], |(_, items)| items);
                    self.module(&format!("{path}::{}", item.ident), items);
                }
                _ => {}
            }
        }
    }

    fn imports(&mut self, path: &str, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => self.imports(path, &step.tree),
            UseTree::Name(leaf) => self.declare(path, &leaf.ident),
            UseTree::Rename(leaf) => self.declare(path, &leaf.rename),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.imports(path, tree)),
            UseTree::Glob(_) => {}
        }
    }

    /// A helper's module adds methods to the types of its parent.
    fn methods(&mut self, path: &str, block: &ItemImpl) {
        let Type::Path(ty) = &*block.self_ty else {
            return;
        };
        let name = ty.path.segments.last().unwrap().ident.to_string();
        let is_local =
            ty.path.segments.len() == 1 && self.0.contains(&(path.to_owned(), name.clone()));
        let home = match path.rsplit_once("::") {
            Some((parent, _)) if !is_local => parent,
            _ => path,
        };
        for item in &block.items {
            let ImplItem::Fn(method) = item else { continue };
            let signature = &method.sig;
            self.declare(&format!("{home}::{name}"), &signature.ident);
            for input in &signature.inputs {
                if let FnArg::Typed(input) = input
                    && let Pat::Ident(parameter) = &*input.pat
                {
                    self.declare(
                        &format!("{home}::{name}::{}", signature.ident),
                        &parameter.ident,
                    );
                }
            }
        }
    }
}

#[test]
fn each_kind_of_fault_is_noticed() {
    for code in [
        "struct A {",
        "struct A; enum A {}",
        "struct A { r#a: u8, a: u8 }",
        "struct A; impl A { fn a() {} } mod accessors { impl A { fn a() {} } }",
        "fn intruder() {}",
        "/// <b>\nstruct A;",
        "/// a\n///\n///     b\nstruct A;",
    ] {
        assert!(
            std::panic::catch_unwind(|| assert_sound(code)).is_err(),
            "{code}"
        );
    }
}
