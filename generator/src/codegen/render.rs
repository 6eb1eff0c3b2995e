//! Prints tokens as formatted Rust, and joins modules into files or into one text.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;

use crate::codegen::emit::{Block, Source};
use crate::codegen::naming;
use crate::diagnostic::Diagnostic;

/// What schemas can provoke, such as a setter called `from_port` or a ragged list in a description.
const ALLOWED_LINTS: &str = "allow(
    clippy::doc_lazy_continuation,
    clippy::doc_overindented_list_items,
    clippy::len_without_is_empty,
    clippy::misnamed_getters,
    clippy::module_inception,
    clippy::should_implement_trait,
    clippy::type_complexity,
    clippy::wrong_self_convention
)";

/// In a user's crate, lints that spare exported items also apply.
const ALLOWED_IN_A_MODULE: &str = "#[allow(dead_code, unused_imports, clippy::all)]\n";

const SKIP_RUSTFMT: &str = "#[rustfmt::skip]\n";

/// A module as text, without its children.
pub(crate) struct Rendered {
    docs: Vec<String>,
    is_public: bool,
    attributes: String,
    body: String,
}

/// Modules by their paths. The root's is empty.
pub(crate) struct Tree(pub BTreeMap<Vec<String>, Rendered>);

pub(crate) fn module(source: Source) -> Result<(Vec<String>, Rendered), Diagnostic> {
    let failed = |error: syn::Error| {
        Diagnostic::error(format!(
            "generated invalid code for {}: {error}",
            source.path.join("::")
        ))
        .with_hint("this is a bug in crdsmith; please report it with the schema")
    };
    let mut body = String::new();
    for block in source.blocks {
        if !body.is_empty() {
            body.push('\n');
        }
        match block {
            Block::Code(tokens) => push_spaced(&mut body, &print(tokens).map_err(failed)?),
            Block::Verbatim(text) => body.push_str(&text),
            Block::Invalid(error) => return Err(failed(error)),
        }
    }
    body.shrink_to_fit();
    let rendered = Rendered {
        docs: source.docs,
        is_public: source.is_public,
        attributes: attributes(source.attributes).map_err(failed)?,
        body,
    };
    Ok((source.path, rendered))
}

pub(crate) fn item(tokens: TokenStream) -> Block {
    print(tokens).map_or_else(Block::Invalid, |printed| {
        let mut text = String::with_capacity(printed.len() + printed.len() / 32);
        push_spaced(&mut text, &printed);
        Block::Verbatim(text)
    })
}

fn print(tokens: TokenStream) -> syn::Result<String> {
    Ok(prettyplease::unparse(&syn::parse2(tokens)?))
}

/// prettyplease prints attributes only on an item.
fn attributes(mut tokens: TokenStream) -> syn::Result<String> {
    const ITEM: &str = "mod item;\n";
    if tokens.is_empty() {
        return Ok(String::new());
    }
    tokens.extend(ITEM.parse::<TokenStream>());
    let mut text = print(tokens)?;
    text.truncate(text.len() - ITEM.len());
    Ok(text)
}

/// Puts back the blank lines between the members of an impl, which tokens do not carry.
fn push_spaced(body: &mut String, printed: &str) {
    let mut ended_member = false;
    for line in printed.split_inclusive('\n') {
        if ended_member
            && ["    fn ", "    ///", "    #["]
                .iter()
                .any(|start| line.starts_with(start))
        {
            body.push('\n');
        }
        ended_member =
            line == "    }\n" || (line.ends_with(";\n") && !line.trim_start().starts_with("///"));
        body.push_str(line);
    }
}

impl Tree {
    /// A crate's files, by their paths below `src`. `root_docs` are lines of Markdown.
    pub fn into_files(
        self,
        root_docs: &[String],
        recursion_limit: Option<usize>,
    ) -> Vec<(String, String)> {
        let mut declarations: BTreeMap<Vec<String>, String> = BTreeMap::new();
        for (path, module) in &self.0 {
            if let Some((name, parent)) = path.split_last() {
                let text = declarations.entry(parent.to_vec()).or_default();
                // The root's own attribute does not keep rustfmt out of the other files.
                let skip = if parent.is_empty() { SKIP_RUSTFMT } else { "" };
                text.extend([skip, &module.declaration(name), ";\n"]);
            }
        }
        let file = |(path, module): (Vec<String>, Rendered)| {
            let (name, head) = if path.is_empty() {
                let limit =
                    recursion_limit.map(|limit| format!("#![recursion_limit = \"{limit}\"]\n"));
                let attributes = format!(
                    "#![cfg_attr(rustfmt, rustfmt::skip)]\n#![forbid(unsafe_code)]\n{}#![{ALLOWED_LINTS}]\n",
                    limit.unwrap_or_default()
                );
                (
                    "lib".to_owned(),
                    [comment("//!", root_docs), attributes].join("\n"),
                )
            } else {
                (path.join("/"), comment("//!", &module.docs))
            };
            let parts = [
                head,
                declarations.remove(&path).unwrap_or_default(),
                module.body,
            ];
            let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            (format!("{name}.rs"), parts.join("\n"))
        };
        self.0.into_iter().map(file).collect()
    }

    /// One text with no inner attribute, which `include!` would refuse.
    pub fn into_text(self, header: &str) -> String {
        let mut text = header.to_owned();
        let mut depth = 0;
        for (path, module) in self.0 {
            if let Some((name, parent)) = path.split_last() {
                close_modules(&mut text, depth, parent.len());
                let lints = if parent.is_empty() {
                    [SKIP_RUSTFMT, ALLOWED_IN_A_MODULE].concat()
                } else {
                    String::new()
                };
                let head = format!(
                    "{}{lints}{} {{\n",
                    comment("///", &module.docs),
                    module.declaration(name)
                );
                if !text.ends_with("{\n") {
                    text.push('\n');
                }
                push_indented(&mut text, &head, parent.len());
            }
            depth = path.len();
            push_indented(&mut text, &module.body, depth);
        }
        close_modules(&mut text, depth, 0);
        text
    }
}

impl Rendered {
    fn declaration(&self, name: &str) -> String {
        let visibility = if self.is_public { "pub " } else { "" };
        let raw = if naming::is_keyword(name) { "r#" } else { "" };
        format!("{}{visibility}mod {raw}{name}", self.attributes)
    }
}

fn comment(marker: &str, lines: &[String]) -> String {
    let line =
        |line: &String| format!("{marker}{}{line}\n", if line.is_empty() { "" } else { " " });
    lines.iter().map(line).collect()
}

fn close_modules(text: &mut String, from_depth: usize, to_depth: usize) {
    for depth in (to_depth..from_depth).rev() {
        push_indented(text, "}\n", depth);
    }
}

/// No generated literal spans lines, so indenting changes none.
fn push_indented(text: &mut String, lines: &str, depth: usize) {
    let margin = "    ".repeat(depth);
    for line in lines.split_inclusive('\n') {
        text.extend([if line == "\n" { "" } else { &margin }, line]);
    }
}
