//! Joins printed modules into a crate's files, or into one text.

use std::collections::BTreeMap;

use super::{Declaration, Source, cfg, indented, invalid, print};
use crate::codegen::model::{Ident, ModulePath};
use crate::diagnostic::Diagnostic;

/// What schemas can provoke, such as a setter called `from_port` or a ragged list in a description.
const ALLOWED_LINTS: &str = "allow(
    clippy::doc_lazy_continuation,
    clippy::doc_overindented_list_items,
    clippy::len_without_is_empty,
    clippy::misnamed_getters,
    clippy::module_inception,
    clippy::should_implement_trait,
    clippy::too_many_arguments,
    clippy::type_complexity,
    clippy::wrong_self_convention
)";

/// In a user's crate, lints that spare exported items also apply.
const ALLOWED_IN_A_MODULE: &str = "#[allow(dead_code, unused_imports, clippy::all)]\n";

const SKIP_RUSTFMT: &str = "#[rustfmt::skip]\n";

/// A module as text, without its children.
struct Rendered {
    docs: Vec<String>,
    /// As it stands in the parent's file.
    declared: String,
    /// The same with an opening brace, for one text, which has no gates.
    opened: String,
    body: String,
}

/// Modules by their paths.
#[derive(Default)]
pub(crate) struct Tree(BTreeMap<ModulePath, Rendered>);

impl Tree {
    pub(in crate::codegen) fn of(source: Source) -> Result<Self, Diagnostic> {
        let Source {
            path,
            docs,
            declaration,
            blocks,
        } = source;
        let Declaration {
            is_public,
            gate,
            allowed_lint,
        } = declaration;
        let (mut declared, mut opened) = (String::new(), String::new());
        if let Some(name) = path.name() {
            let allowance = allowed_lint.map(|lint| format!("#[allow({lint})]\n"));
            let visibility = if is_public { "pub " } else { "" };
            let head = format!("{}{visibility}mod {name}", allowance.unwrap_or_default());
            let printed = syn::parse_str(&format!("{}{head};", cfg(&gate))).and_then(print);
            declared = printed.map_err(|error| invalid(&path, &error))?;
            opened = format!("{head} {{\n");
        }
        let blocks: Result<Vec<String>, _> = blocks.into_iter().collect();
        let body = blocks.map_err(|error| invalid(&path, &error))?.join("\n");
        Ok(Self(
            [(
                path,
                Rendered {
                    docs,
                    declared,
                    opened,
                    body,
                },
            )]
            .into(),
        ))
    }

    pub(in crate::codegen) fn joined(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// A crate's files, by their paths below `src`. `root_docs` are lines of Markdown.
    pub fn into_files(
        self,
        root_docs: &[String],
        recursion_limit: Option<usize>,
    ) -> Vec<(String, String)> {
        let mut declarations: BTreeMap<ModulePath, String> = BTreeMap::new();
        for (path, module) in self.0.iter().filter(|(path, _)| path.name().is_some()) {
            // The root's own attribute does not keep rustfmt out of the other files.
            let skip = if path.segments().len() == 1 {
                SKIP_RUSTFMT
            } else {
                ""
            };
            declarations
                .entry(path.parent())
                .or_default()
                .extend([skip, &module.declared]);
        }
        let file = |(path, module): (ModulePath, Rendered)| {
            let (name, head) = if path == ModulePath::ROOT {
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
                (
                    Vec::from_iter(path.segments().iter().map(Ident::as_str)).join("/"),
                    comment("//!", &module.docs),
                )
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
            if let Some((_, parent)) = path.segments().split_last() {
                close_modules(&mut text, depth, parent.len());
                let lints = if parent.is_empty() {
                    [SKIP_RUSTFMT, ALLOWED_IN_A_MODULE].concat()
                } else {
                    String::new()
                };
                let head = [comment("///", &module.docs), lints, module.opened].concat();
                if !text.ends_with("{\n") {
                    text.push('\n');
                }
                text += &indented(&head, parent.len());
            }
            depth = path.segments().len();
            text += &indented(&module.body, depth);
        }
        close_modules(&mut text, depth, 0);
        text
    }
}

fn comment(marker: &str, lines: &[String]) -> String {
    let line =
        |line: &String| format!("{marker}{}{line}\n", if line.is_empty() { "" } else { " " });
    lines.iter().map(line).collect()
}

fn close_modules(text: &mut String, from_depth: usize, to_depth: usize) {
    for depth in (to_depth..from_depth).rev() {
        text.push_str(&indented("}\n", depth));
    }
}
