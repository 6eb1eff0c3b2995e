//! The private module beside a kind's types, with the impls that need no feature.

use super::scope::{Context, Scope};
use super::{apply, nodes, resource};
use crate::codegen::model::{Body, Ident};
use crate::codegen::naming;
use crate::codegen::render::{Declaration, Source, print};

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    let path = model.modules[module].path.child(Ident::new(naming::IMPLS));
    let scope = Scope::new(context, path, []).with_glob_of(module);
    let mut blocks = Vec::from_iter(apply::import_of_full_types(&scope, module).map(print));
    for id in model.ids_in(module) {
        match &model[id].body {
            Body::Struct(object) => {
                blocks.extend(resource::impls(&scope, id, object).into_iter().map(print));
                blocks.push(Ok(nodes::of_struct(&scope, id, object)));
                blocks.extend(apply::impls(&scope, id));
            }
            Body::Enum(choice) => blocks.push(nodes::of_enum(&model[id].name, choice)),
            _ => {}
        }
    }
    let docs =
        vec!["The impls of the types, with the wire name of each field and variant.".to_owned()];
    (!blocks.is_empty()).then(|| scope.finish(docs, Declaration::default(), blocks))
}
