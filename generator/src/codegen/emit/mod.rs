//! Writes the model as Rust, with one small module for each output. It decides nothing.

mod accessors;
mod any_resource;
mod apply;
mod builders;
mod conditions;
mod defaults;
mod docs;
mod embedded;
mod external;
mod fields;
mod headings;
mod impls;
mod index;
mod keyed_lists;
mod kube;
mod nodes;
mod re_exports;
mod remote;
mod resource;
mod schemars;
mod scope;
mod shared;
mod summary;
mod tokens;
mod types;
mod unions;
mod validate;

use rayon::prelude::*;

use super::model::{Model, ModulePath};
use super::render::Tree;
use crate::diagnostic::Diagnostic;
use scope::Context;

/// `root` is the module of the crate that holds the code: the crate's own root, or a channel.
pub(crate) fn code(model: &Model, root: &ModulePath) -> Result<Tree, Diagnostic> {
    let context = Context { model, root };
    let emitters = [
        types::emit,
        impls::emit,
        accessors::emit,
        builders::emit,
        unions::emit,
        conditions::emit,
        kube::emit,
        schemars::emit,
        validate::emit,
    ];
    // Tokens cannot cross threads, so each module is printed where it is made.
    let modules = (0..model.modules.len()).into_par_iter().flat_map(|module| {
        emitters
            .into_par_iter()
            .filter_map(move |emit| emit(context, module))
    });
    let definitions = model.definitions.par_iter().map(embedded::emit);
    let mut others = index::emit(context);
    others.push(any_resource::emit(context));
    others.extend(shared::emit(context));
    others.extend(remote::emit(context));
    let sources = modules.chain(definitions).chain(others);
    sources
        .map(Tree::of)
        .try_reduce(Tree::default, |left, right| Ok(left.joined(right)))
}
