//! Spells out the model as Rust, with one small module for each output. It decides nothing.

mod accessors;
mod any_resource;
mod apply;
mod builders;
mod built_in;
mod code;
mod conditions;
mod definition;
mod docs;
mod enums;
mod external;
mod fields;
mod index;
mod keyed_lists;
mod lending;
mod macros;
mod resource;
mod schemars;
mod scope;
mod structs;
mod types;

use rayon::prelude::*;

use super::model::{Ident, Model, ModulePath};
use super::naming;
use super::render::{Block, Declaration, Source, Tree};
use crate::diagnostic::Diagnostic;
use crate::options::Helper;

/// Tokens cannot cross threads, so each module is printed where it is made.
pub(crate) fn code(model: &Model) -> Result<Tree, Diagnostic> {
    let emitters = [
        types::emit,
        accessors::emit,
        builders::emit,
        conditions::emit,
        schemars::emit,
    ];
    let modules = (0..model.modules.len()).into_par_iter().flat_map(|module| {
        emitters
            .into_par_iter()
            .filter_map(move |emit| emit(model, module))
    });
    let definitions = model.definitions.par_iter().map(definition::emit);
    let mut others = index::emit(model);
    others.extend([
        any_resource::emit(model),
        macros::emit(model),
        object_meta(),
    ]);
    others.extend(built_in::emit(model));
    let sources = modules.chain(definitions).chain(others);
    sources
        .map(Tree::of)
        .try_reduce(Tree::default, |left, right| Ok(left.joined(right)))
}

/// A helper's private module, inside the module of its types.
fn helper_source(
    model: &Model,
    module: usize,
    helper: Helper,
    docs: &str,
    blocks: Vec<Block>,
) -> Source {
    Source {
        path: model.modules[module].path_of(helper),
        docs: vec![docs.to_owned()],
        declaration: Declaration {
            gate: model.gate_of(helper),
            ..Declaration::default()
        },
        blocks,
    }
}

fn at_the_root(name: &str) -> ModulePath {
    ModulePath::ROOT.child(Ident::new(name))
}

fn object_meta() -> Source {
    Source {
        path: at_the_root(naming::OBJECT_META),
        docs: vec!["Reads and writes k8s-openapi's `ObjectMeta` by the same tables as the generated types.".to_owned()],
        declaration: Declaration::private_allowing("dead_code"),
        blocks: vec![Ok(include_str!("../../../templates/object_meta.rs").to_owned())],
    }
}
