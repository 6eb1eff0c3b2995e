//! Applies the user's replacements, unions, derives and renames. All match the names before any rename.

mod defaults;
mod derive;
mod fit;
mod rename;
mod rename_field;
mod replace;
mod replace_field;
mod site;
mod unions;

use std::fmt::Display;

use crate::codegen::model::{Body, Field, Model, TypeId};
use crate::diagnostic::{Diagnostic, nearest};
use crate::read::glob::Glob;

pub(super) use defaults::check_defaults;
pub(super) use derive::derive;
pub(super) use fit::check_fit;
pub(super) use rename::rename;
pub(super) use replace::replace;
pub(super) use unions::declare_unions;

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

/// Whether the part of a key after its dot matches a field's wire name or its Rust name.
pub(crate) fn names_field(glob: &Glob, field: &Field) -> bool {
    glob.matches(&field.wire) || glob.matches(field.name.as_str())
}

/// The hint for a glob that matches none of these wire names.
fn field_hint<'a>(glob: &str, wires: impl IntoIterator<Item = &'a str>) -> String {
    let meant = nearest(&glob.replace('*', ""), wires);
    match meant.filter(|meant| meant.contains('.') == glob.contains('.')) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "name the struct that has the field, a dot, and the field".to_owned(),
    }
}

/// Two entries of `key` disagree about one type or field.
fn conflict(key: &str, name: &str, first: &dyn Display, second: &dyn Display) -> Diagnostic {
    Diagnostic::error(format!(
        "`{key}` gives both `{first}` and `{second}` for `{name}`"
    ))
    .with_hint("narrow one of the globs")
}
