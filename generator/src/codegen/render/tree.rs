//! Joins printed modules into a crate's files, or into one text.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::print::{Block, indented, opening, print};
use super::source::{Declaration, Source, doc_attributes, inner_doc_attributes, invalid};
use crate::codegen::model::{Ident, ModulePath};
use crate::codegen::naming;
use crate::diagnostic::Diagnostic;

/// A module as text, without its children.
struct Module {
    docs: Vec<String>,
    declaration: Declaration,
    body: String,
}

/// Modules by their paths.
#[derive(Default)]
pub(crate) struct Tree(BTreeMap<ModulePath, Module>);

impl Tree {
    pub(in crate::codegen) fn of(source: Source) -> Result<Self, Diagnostic> {
        let blocks: syn::Result<Vec<String>> = source.blocks.into_iter().collect();
        let module = Module {
            docs: source.docs,
            declaration: Declaration {
                skips_rustfmt: source.path.segments().len() == 1,
                ..source.declaration
            },
            body: (blocks.map_err(|error| invalid(&source.path, &error))?).join("\n"),
        };
        Ok(Self([(source.path, module)].into()))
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
    ) -> Result<Vec<(String, String)>, Diagnostic> {
        let mut declarations: BTreeMap<ModulePath, String> = BTreeMap::new();
        for (path, module) in &self.0 {
            if let Some(name) = path.name() {
                *declarations.entry(path.parent()).or_default() +=
                    &module.declaration.print(name)?;
            }
        }
        let file = |(path, module): (ModulePath, Module)| {
            let (name, docs, attributes) = match path.segments() {
                [] => (
                    "lib".to_owned(),
                    root_docs,
                    root_attributes(recursion_limit),
                ),
                segments => {
                    let name = Vec::from_iter(segments.iter().map(Ident::as_str)).join("/");
                    (name, &module.docs[..], TokenStream::new())
                }
            };
            let print = |tokens| print(tokens).map_err(|error| invalid(&path, &error));
            let parts = [
                print(inner_doc_attributes(docs))?,
                print(attributes)?,
                declarations.remove(&path).unwrap_or_default(),
                module.body,
            ];
            let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
            Ok((format!("{name}.rs"), parts.join("\n")))
        };
        self.0.into_iter().map(file).collect()
    }

    /// One text with no inner attribute, which `include!` would refuse.
    pub fn into_text(self, header: &str) -> Result<String, Diagnostic> {
        let text = self
            .nested()
            .map_err(|error| invalid(&"the module", &error))?;
        Ok(header.to_owned() + &text)
    }

    /// The text cannot know its place in a crate, so each module imports the top from its parent.
    fn nested(&self) -> Block {
        let root = Ident::new(naming::ROOT_ALIAS);
        let import = print(quote!(use super::#root;))?;
        let (mut text, mut depth) = (String::new(), 0);
        for (path, module) in &self.0 {
            if let Some((name, parent)) = path.segments().split_last() {
                close_modules(&mut text, depth, parent.len());
                // In a user's crate, the lints that spare exported items apply too.
                let lints = (parent.is_empty())
                    .then(|| quote!(#[allow(dead_code, unused_imports, clippy::all)]));
                let (docs, head) = (doc_attributes(&module.docs), module.declaration.head(name));
                let head = opening(quote!(#docs #lints #head {}))? + &indented(&import, 1);
                text.extend(["\n", &indented(&head, parent.len())]);
                text.extend((!module.body.is_empty()).then_some("\n"));
            }
            depth = path.segments().len();
            text += &indented(&module.body, depth);
        }
        close_modules(&mut text, depth, 0);
        let top_modules = self.0.keys().filter_map(|path| match path.segments() {
            [name] => Some(name),
            _ => None,
        });
        let alias = print(quote! {
            #[doc = " The modules above, for the code inside them."]
            #[rustfmt::skip]
            #[allow(unused_imports)]
            mod #root {
                pub(super) use super::{#(#top_modules),*};
            }
        })?;
        Ok(text + "\n" + &alias)
    }
}

/// The lints are those that schemas can provoke, as by a setter called `from_port` or a ragged list in a description.
fn root_attributes(recursion_limit: Option<usize>) -> TokenStream {
    let limit = recursion_limit.map(|limit| limit.to_string()).into_iter();
    quote! {
        #![cfg_attr(rustfmt, rustfmt::skip)]
        #![forbid(unsafe_code)]
        #(#![recursion_limit = #limit])*
        #![allow(
            clippy::doc_lazy_continuation,
            clippy::doc_overindented_list_items,
            clippy::len_without_is_empty,
            clippy::misnamed_getters,
            clippy::module_inception,
            clippy::should_implement_trait,
            clippy::too_many_arguments,
            clippy::type_complexity,
            clippy::wrong_self_convention,
        )]
    }
}

fn close_modules(text: &mut String, from_depth: usize, to_depth: usize) {
    for depth in (to_depth..from_depth).rev() {
        text.push_str(&indented("}\n", depth));
    }
}
