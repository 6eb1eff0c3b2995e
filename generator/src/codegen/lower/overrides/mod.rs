//! Applies the user's replacements, derives and renames. All match the names before any rename.

mod defaults;
mod derive;
mod fit;
mod rename;
mod replace;
mod replace_field;
mod site;

use crate::codegen::model::{Body, Model, TypeId};
use crate::diagnostic::{Diagnostic, nearest};
use crate::read::glob::Glob;

pub(super) use defaults::check_defaults;
pub(super) use derive::derive;
pub(super) use fit::check_fit;
pub(super) use rename::rename;
pub(super) use replace::replace;

/// The structs and enums that a glob matches or, where there is none, the aliases of maps.
///
/// So a glob that was written for structs does not catch the alias of an unrelated field.
fn matching(model: &Model, key: &str, glob: &str) -> Result<Vec<TypeId>, Diagnostic> {
    let pattern = Glob::new(glob);
    let ids = model
        .ids()
        .filter(|&id| pattern.matches(model[id].name.as_str()));
    let (aliases, others): (Vec<_>, Vec<_>) = ids.partition(|&id| model[id].body == Body::MapAlias);
    if let Some(ids) = [others, aliases].into_iter().find(|ids| !ids.is_empty()) {
        return Ok(ids);
    }
    let error = Diagnostic::error(format!("`{key}` names `{glob}`, which matches no type"));
    let names = model.ids().map(|id| model[id].name.as_str());
    Err(match nearest(&glob.replace('*', ""), names) {
        Some(name) => error.with_hint(format!("did you mean `{name}`?")),
        None => error,
    })
}
