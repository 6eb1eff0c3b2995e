//! Prints tokens as formatted Rust, and joins modules into files or into one text.

mod print;
mod source;
pub(super) mod syntax;
mod tree;

pub(super) use print::{Block, print, print_item, print_macro_call, wrap_in_macro_call};
pub(crate) use source::{Declaration, Lint};
pub(super) use source::{Source, doc_attributes};
pub(crate) use tree::Tree;
