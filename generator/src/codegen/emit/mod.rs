//! Turns the model into tokens, one Rust module at a time. It makes no typing decision.

mod accessors;
mod any_resource;
mod apply;
mod builders;
mod code;
mod definition;
mod docs;
mod enums;
mod index;
mod resource;
mod schemars;
mod scope;
mod structs;
mod types;

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::model::{Gate, Model, Role};
use crate::options::{Helper, Product};

/// What every emitter reads.
pub(crate) struct Context<'a> {
    pub model: &'a Model,
    pub product: Product,
    pub helpers: &'a BTreeSet<Helper>,
    pub non_exhaustive: bool,
    /// Prints an item at once. The tokens of a large kind take many times the memory of its text.
    pub print: fn(TokenStream) -> Block,
}

/// One Rust module, without the declarations of its children.
pub(crate) struct Source {
    pub path: Vec<String>,
    /// Lines of Markdown.
    pub docs: Vec<String>,
    pub is_public: bool,
    /// Those of its declaration.
    pub attributes: TokenStream,
    /// A blank line goes between blocks.
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Code(TokenStream),
    /// Code that is already formatted.
    Verbatim(String),
    /// Tokens that did not parse.
    Invalid(syn::Error),
}

/// A piece of work that needs no other. Tokens cannot cross threads, so each is rendered where it runs.
#[derive(Clone, Copy)]
pub(crate) enum Job {
    Index,
    Module(usize),
    Definition(usize),
}

impl Context<'_> {
    pub fn jobs(&self) -> Vec<Job> {
        let modules = (0..self.model.modules.len()).map(Job::Module);
        let definitions = (0..self.model.definitions.len()).map(Job::Definition);
        modules.chain(definitions).chain([Job::Index]).collect()
    }

    pub fn run(&self, job: Job, deliver: &mut dyn FnMut(Source)) {
        match job {
            Job::Index => {
                index::emit(self).into_iter().for_each(&mut *deliver);
                deliver(any_resource::emit(self));
                deliver(object_meta());
            }
            Job::Definition(position) => deliver(definition::emit(self, position)),
            Job::Module(position) => {
                deliver(types::emit(self, position));
                let is_twin = matches!(self.model.modules[position].role, Role::Apply { .. });
                if self.has(Helper::Accessors) {
                    accessors::emit(self, position).map(&mut *deliver);
                }
                if self.has(Helper::Builders) {
                    deliver(builders::emit(self, position));
                }
                if self.has(Helper::Schemars) && !is_twin {
                    schemars::emit(self, position).map(deliver);
                }
            }
        }
    }

    fn has(&self, helper: Helper) -> bool {
        self.helpers.contains(&helper)
    }

    fn cfg(&self, gate: &Gate) -> TokenStream {
        let (combinator, features) = match gate {
            _ if self.product == Product::Module => return TokenStream::new(),
            Gate::Always => return TokenStream::new(),
            Gate::All(features) => (quote!(all), features),
            Gate::Any(features) => (quote!(any), features),
        };
        match features.first() {
            Some(only) if features.len() == 1 => quote!(#[cfg(feature = #only)]),
            _ => quote!(#[cfg(#combinator(#(feature = #features),*))]),
        }
    }

    fn helper_cfg(&self, helper: Helper) -> TokenStream {
        self.cfg(&helper_gate(helper))
    }

    /// A helper's module, inside the module of its types.
    fn helper_source(
        &self,
        position: usize,
        helper: Helper,
        docs: &str,
        blocks: Vec<Block>,
    ) -> Source {
        Source {
            path: self.helper_path(position, helper),
            docs: vec![docs.to_owned()],
            is_public: false,
            attributes: self.helper_cfg(helper),
            blocks,
        }
    }

    fn helper_path(&self, position: usize, helper: Helper) -> Vec<String> {
        [
            &self.model.modules[position].path[..],
            &[helper.feature().to_owned()],
        ]
        .concat()
    }
}

pub(crate) fn helper_gate(helper: Helper) -> Gate {
    Gate::All([helper.feature().to_owned()].into())
}

const OBJECT_META: &str = "object_meta";

fn object_meta() -> Source {
    Source {
        path: vec![OBJECT_META.to_owned()],
        docs: vec!["Reads and writes k8s-openapi's `ObjectMeta` by the same tables as the generated types.".to_owned()],
        is_public: false,
        attributes: quote!(#[allow(dead_code)]),
        blocks: vec![Block::Verbatim(include_str!("../../../templates/object_meta.rs").to_owned())],
    }
}
